import { ByteBuffer } from 'flatbuffers';

export interface TfliteTensor {
  readonly name: string;
  readonly shape: readonly number[];
  /** The values of a constant. Empty for a tensor that is computed. */
  readonly bytes: Uint8Array;
}

export interface TfliteOperator {
  /** A `BuiltinOperator` of the TFLite schema. */
  readonly code: number;
  readonly inputs: readonly TfliteTensor[];
  readonly output: TfliteTensor;
  /** Reads an option by its place in the operator's table of the schema. */
  readonly options: Pick<Table, 'byte' | 'integer'>;
}

export interface TfliteGraph {
  readonly inputs: readonly TfliteTensor[];
  readonly outputs: readonly TfliteTensor[];
  readonly operators: readonly TfliteOperator[];
}

/** The places of fields in the tables of the TFLite schema. */
const MODEL = { operatorCodes: 1, subgraphs: 2, buffers: 4 };
const SUBGRAPH = { tensors: 0, inputs: 1, outputs: 2, operators: 3 };
const TENSOR = { shape: 0, buffer: 2, name: 3 };
const OPERATOR = { codeIndex: 0, inputs: 1, outputs: 2, options: 4 };
const OPERATOR_CODE = { builtin: 0 };
const BUFFER = { data: 0 };

export function readTflite(bytes: Uint8Array): TfliteGraph {
  const file = new ByteBuffer(bytes);
  const model = new Table(file, file.__indirect(0));
  const codes = model.tables(MODEL.operatorCodes).map((code) => code.byte(OPERATOR_CODE.builtin));
  const buffers = model.tables(MODEL.buffers);
  const [graph] = model.tables(MODEL.subgraphs);
  const tensors = graph.tables(SUBGRAPH.tensors).map((tensor) => ({
    name: tensor.text(TENSOR.name),
    shape: tensor.integers(TENSOR.shape),
    bytes: buffers[tensor.integer(TENSOR.buffer)].bytes(BUFFER.data),
  }));
  const tensorsAt = (table: Table, field: number): TfliteTensor[] => table.integers(field).map((at) => tensors[at]);
  return {
    inputs: tensorsAt(graph, SUBGRAPH.inputs),
    outputs: tensorsAt(graph, SUBGRAPH.outputs),
    operators: graph.tables(SUBGRAPH.operators).map((operator) => ({
      code: codes[operator.integer(OPERATOR.codeIndex)],
      inputs: tensorsAt(operator, OPERATOR.inputs),
      output: tensorsAt(operator, OPERATOR.outputs)[0],
      options: operator.table(OPERATOR.options) ?? { byte: () => 0, integer: () => 0 },
    })),
  };
}

/** A FlatBuffers table. A field that was left out reads as zero or empty. */
class Table {
  readonly #file: ByteBuffer;
  readonly #start: number;

  constructor(file: ByteBuffer, start: number) {
    this.#file = file;
    this.#start = start;
  }

  byte(field: number): number {
    return this.#read(field, (at) => this.#file.readInt8(at)) ?? 0;
  }

  integer(field: number): number {
    return this.#read(field, (at) => this.#file.readInt32(at)) ?? 0;
  }

  text(field: number): string {
    return this.#read(field, (at) => this.#file.__string(at) as string) ?? '';
  }

  table(field: number): Table | undefined {
    return this.#read(field, (at) => this.#tableAt(at));
  }

  bytes(field: number): Uint8Array {
    const { start, length } = this.#vector(field);
    return new Uint8Array(this.#file.bytes().subarray(start, start + length));
  }

  integers(field: number): number[] {
    return this.#words(field).map((at) => this.#file.readInt32(at));
  }

  tables(field: number): Table[] {
    return this.#words(field).map((at) => this.#tableAt(at));
  }

  #tableAt(pointer: number): Table {
    return new Table(this.#file, this.#file.__indirect(pointer));
  }

  #words(field: number): number[] {
    const { start, length } = this.#vector(field);
    return Array.from({ length }, (_, index) => start + 4 * index);
  }

  #vector(field: number): { start: number; length: number } {
    const vector = this.#read(field, (at) => ({ start: this.#file.__vector(at), length: this.#file.__vector_len(at) }));
    return vector ?? { start: 0, length: 0 };
  }

  #read<Value>(field: number, read: (position: number) => Value): Value | undefined {
    const offset = this.#file.__offset(this.#start, 4 + 2 * field);
    return offset ? read(this.#start + offset) : undefined;
  }
}
