import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { protocol } from 'electron';
import type { BoxKey } from '#app/annotation/box.ts';
import { micros } from '#app/annotation/time.ts';
import { ORIGIN } from '#app/api.ts';
import { respondWithFile } from './byte-range.ts';

const SCHEME = new URL(ORIGIN).protocol.slice(0, -1);
const TYPES: Record<string, string> = {
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.woff2': 'font/woff2',
  '.svg': 'image/svg+xml',
};
const MOST_OFFERED = 8;

/** The page never names a path. It can fetch only the files that main has lately offered it, by their tokens. */
const offered = new Map<string, string>();

export function offerMedia(path: string): string {
  const token = `/media/${randomUUID()}`;
  offered.set(token, path);
  if (offered.size > MOST_OFFERED) offered.delete(offered.keys().next().value!);
  return ORIGIN + token;
}

/** Must be called before Electron is ready. */
export function declareScheme(): void {
  const privileges = { standard: true, secure: true, supportFetchAPI: true, stream: true, codeCache: true };
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges }]);
}

async function page(): Promise<Response> {
  // wavesurfer.js adds one style element, which the nonce lets in.
  const nonce = randomUUID();
  const own = ['script', 'img', 'font', 'media', 'connect'].map((kind) => `${kind}-src 'self'`);
  const closed = ['default-src', 'base-uri', 'form-action'].map((directive) => `${directive} 'none'`);
  const policy = [...closed, ...own, `style-src 'self' 'nonce-${nonce}'`].join('; ');
  const html = (await readFile(join(import.meta.dirname, 'renderer/index.html'), 'utf8')).replace('{{nonce}}', nonce);
  return new Response(html, { headers: { 'content-type': 'text/html', 'content-security-policy': policy } });
}

export function serveWindow(thumbnail: (recordingId: string, view: BoxKey) => Promise<Uint8Array>): void {
  async function respond({ url, headers }: Request): Promise<Response> {
    const { pathname, searchParams } = new URL(url);
    const media = offered.get(pathname);
    if (media) return respondWithFile(media, headers.get('range'));
    if (pathname === '/') return page();
    if (pathname === '/thumbnail') {
      const [time, x, y, width, height] = String(searchParams.get('view')).split(',').map(Number);
      const jpeg = await thumbnail(String(searchParams.get('recording')), { time: micros(time), x, y, width, height });
      return new Response(new Uint8Array(jpeg), { headers: { 'content-type': 'image/jpeg' } });
    }
    const type = /^\/[\w.-]+$/.test(pathname) && TYPES[extname(pathname)];
    if (!type) throw new Error('Not served.');
    return new Response(await readFile(join(import.meta.dirname, 'renderer', pathname)), {
      headers: { 'content-type': type },
    });
  }
  protocol.handle(SCHEME, (request) => respond(request).catch(() => new Response(null, { status: 404 })));
}
