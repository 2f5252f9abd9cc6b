import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { Failure } from '#app/failure.ts';
import { cardShape, type Card } from '#app/teaching/card.ts';
import type { Subject } from '#app/teaching/subject.ts';
import { SUBJECTS } from '#app/teaching/subjects.ts';

const FORMAT = 'castline-model';
const VERSION = 1;
export const MOST_MODEL_MEGABYTES = 100;

export interface TaughtModel {
  readonly card: Card;
  readonly subject: Subject;
  readonly parameters: unknown;
}

const heading = z.object({ format: z.literal(FORMAT), version: z.int() });
const body = z.object({ card: cardShape, subjectVersion: z.int(), checksum: z.int(), parameters: z.unknown() });

function packFloats(_key: string, value: unknown): unknown {
  if (!(value instanceof Float32Array)) return value;
  return { float32: Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64') };
}

function unpackFloats(_key: string, value: unknown): unknown {
  const packed = (value as { float32?: unknown } | null)?.float32;
  // Copied, since a Buffer need not start on a multiple of four.
  return typeof packed === 'string' ? new Float32Array(new Uint8Array(Buffer.from(packed, 'base64')).buffer) : value;
}

function checksumOf(parameters: unknown): number {
  return crc32(JSON.stringify(parameters, packFloats) ?? '');
}

export function modelText({ card, subject, parameters }: TaughtModel): string {
  const file = { format: FORMAT, version: VERSION, card, subjectVersion: subject.version };
  const text = `${JSON.stringify({ ...file, checksum: checksumOf(parameters), parameters }, packFloats)}\n`;
  if (Buffer.byteLength(text) <= MOST_MODEL_MEGABYTES * 1e6) return text;
  throw new Failure(`The model would be larger than the limit of ${MOST_MODEL_MEGABYTES} MB: teach fewer labels.`);
}

/** Takes nothing on trust. `file` names the text in a Failure. */
export async function readModel(text: string, file: string): Promise<TaughtModel> {
  const damaged = new Failure(`${file} is damaged or cut off: fetch or teach the model again.`);
  const foreign = new Failure(`${file} is not a model that Castline was taught.`);
  let json: unknown;
  try {
    json = JSON.parse(text, unpackFloats);
  } catch {
    throw text.slice(0, 100).includes(FORMAT) ? damaged : foreign;
  }
  const { data: head } = heading.safeParse(json);
  if (!head) throw foreign;
  const byAnother = (isLater: boolean): Failure =>
    new Failure(
      isLater
        ? `${file} was taught by a later Castline: update this one to use it.`
        : `${file} was taught by an earlier Castline: teach it again.`,
    );
  if (head.version !== VERSION) throw byAnother(head.version > VERSION);
  const { data } = body.safeParse(json);
  if (!data) throw damaged;
  const { card, subjectVersion, checksum } = data;
  if (!Object.hasOwn(SUBJECTS, card.subject)) throw byAnother(true);
  const subject = await SUBJECTS[card.subject]();
  if (subjectVersion !== subject.version) throw byAnother(subjectVersion > subject.version);
  if (checksum !== checksumOf(data.parameters) || card.needs !== subject.needs) throw damaged;
  const checked = subject.shape.safeParse(data.parameters);
  if (!checked.success) throw damaged;
  return { card, subject, parameters: checked.data };
}
