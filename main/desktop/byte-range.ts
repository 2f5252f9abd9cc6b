import { open } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { isOrdinaryFile } from '../store/media-place.ts';

/** Answers a request for a file, or for the one range of it that a media element asks for when it seeks. */
export async function respondWithFile(path: string, range: string | null): Promise<Response> {
  if (!isOrdinaryFile(path)) return new Response(null, { status: 404 });
  const file = await open(path);
  const { size } = await file.stat();
  const asked = /^bytes=(\d+)-(\d*)$/.exec(range ?? '');
  const [start, end] = [Number(asked?.[1] ?? 0), Math.min(size - 1, Number(asked?.[2] || Infinity))];
  if (start > end) {
    await file.close();
    return new Response(null, { status: 416, headers: { 'content-range': `bytes */${size}` } });
  }
  const headers = new Headers({ 'accept-ranges': 'bytes', 'content-length': String(end - start + 1) });
  if (asked) headers.set('content-range', `bytes ${start}-${end}/${size}`);
  const body = Readable.toWeb(file.createReadStream({ start, end, highWaterMark: 1 << 18 })) as ReadableStream;
  return new Response(body, { status: asked ? 206 : 200, headers });
}
