import type { Container } from './container.ts';

const SYNC_BYTE = 0x47;
/** From a transport packet's sync byte to its end, without and with error correction. */
const PACKET_BYTES = [188, 204];
const LONGEST_OGG_PAGE = 65_307;
/** Where a page's header has its flags and its count of segments, and where the table of their lengths begins. */
const [FLAGS_AT, COUNT_AT, TABLE_AT] = [5, 26, 27];
const LAST_PAGE = 4;
const RIFF_HEADER = 8;
/** A program that writes WAV to a pipe states a size within this many bytes of the largest that it can. */
const [UNKNOWN_SIZES, UNKNOWN_SLACK] = [[2 ** 31, 2 ** 32], 2 ** 16] as const;

/** Whether a file was cut off, in the formats whose length FFmpeg measures from what is there. */
export function endsAbruptly(container: Container): boolean {
  if (container.name === 'mpegts') {
    const tail = container.peek(-Math.max(...PACKET_BYTES));
    return PACKET_BYTES.every((bytes) => tail.at(-bytes) !== SYNC_BYTE);
  }
  if (container.name === 'wav') {
    const head = container.peek(RIFF_HEADER);
    const stated = head.toString('latin1', 0, 4) === 'RIFF' ? head.readUInt32LE(4) : 0;
    return stated > container.size && UNKNOWN_SIZES.every((size) => Math.abs(stated - size) > UNKNOWN_SLACK);
  }
  return container.name === 'ogg' && !endsOggStream(container.peek(-LONGEST_OGG_PAGE));
}

function endsOggStream(tail: Buffer): boolean {
  const page = tail.subarray(tail.lastIndexOf('OggS'));
  const lengths = page.subarray(TABLE_AT, TABLE_AT + page[COUNT_AT]);
  const size = lengths.reduce((sum, length) => sum + length, TABLE_AT + page[COUNT_AT]);
  return (page[FLAGS_AT] & LAST_PAGE) !== 0 && size <= page.length;
}
