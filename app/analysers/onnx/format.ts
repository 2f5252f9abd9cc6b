import protobuf from 'protobufjs';

/** The parts of ONNX that Castline reads or writes. Every other field passes through untouched. */
const SCHEMA = `
  syntax = "proto2";
  message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated OperatorSet opsetImport = 8; }
  message OperatorSet { optional string domain = 1; optional int64 version = 2; }
  message Graph {
    repeated Node node = 1; optional string name = 2; repeated Initializer initializer = 5;
    repeated Value input = 11; repeated Value output = 12; repeated Value valueInfo = 13;
  }
  message Node {
    repeated string input = 1; repeated string output = 2; optional string name = 3; optional string opType = 4;
    repeated Attribute attribute = 5;
  }
  message Attribute {
    optional string name = 1; optional float f = 2; optional int64 i = 3; optional string s = 4;
    repeated int64 ints = 8; optional int32 type = 20;
  }
  message Initializer {
    repeated int64 dims = 1; optional int32 dataType = 2; repeated float floatData = 4 [packed = true];
    optional string name = 8; optional bytes rawData = 9;
  }
  message Value { optional string name = 1; optional ValueType type = 2; }
  message ValueType { optional TensorType tensorType = 1; }
  message TensorType { optional int32 elemType = 1; optional Shape shape = 2; }
  message Shape { repeated Dimension dim = 1; }
  message Dimension { optional int64 dimValue = 1; optional string dimParam = 2; }
`;
const ModelMessage = protobuf.parse(SCHEMA).root.lookupType('Model');

/** Written as a number and read as a `Long`, which `Number()` converts. */
type Int64 = number | protobuf.Long;

export interface OnnxModel {
  irVersion: Int64;
  opsetImport: { domain?: string; version: Int64 }[];
  graph: Graph;
}

export interface Graph {
  name: string;
  /** Each node comes after those that it reads from. */
  node: GraphNode[];
  initializer: Initializer[];
  input: Value[];
  output: Value[];
  valueInfo: Value[];
}

export interface GraphNode {
  opType: string;
  name?: string;
  input: string[];
  output: string[];
  attribute: Attribute[];
}

export interface Attribute {
  name: string;
  type: number;
  f?: number;
  i?: Int64;
  s?: string;
  ints?: readonly Int64[];
}

export interface Initializer {
  name: string;
  dims: readonly Int64[];
  dataType: number;
  floatData?: readonly number[];
  rawData?: Uint8Array;
}

export interface Value {
  name: string;
  type: { tensorType: { elemType: number; shape?: { dim: { dimValue?: Int64; dimParam?: string }[] } } };
}

export const ELEMENT_TYPE = { float: 1, uint8: 2, int8: 3, int32: 6, int64: 7 } as const;
export const ATTRIBUTE_TYPE = { int: 2, string: 3, ints: 7 } as const;

export function readOnnx(bytes: Uint8Array): OnnxModel {
  const reader = protobuf.Reader.create(bytes);
  reader.discardUnknown = false;
  return ModelMessage.decode(reader) as unknown as OnnxModel;
}

export function writeOnnx(model: OnnxModel): Uint8Array {
  return ModelMessage.encode(model).finish();
}

/** Declares a tensor of floats. A size given as a name is free; with no sizes, so is the rank. */
export function floatValue(name: string, dims?: readonly (number | string)[]): Value {
  const dim = dims?.map((size) => (typeof size === 'string' ? { dimParam: size } : { dimValue: size }));
  return { name, type: { tensorType: { elemType: ELEMENT_TYPE.float, shape: dim && { dim } } } };
}
