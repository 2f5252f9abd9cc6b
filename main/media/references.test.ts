import { readFileSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { encodeJpeg } from './jpeg.ts';
import { image, scratch } from './marks.fixture.ts';
import { preparePlayback } from './playback.ts';
import { probeMedia } from './probe.ts';
import { makeRecording } from './recordings.fixture.ts';

const { at, record } = scratch();
let connections = 0;
const server = createServer((socket) => {
  connections++;
  socket.destroy();
});
await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
afterAll(() => new Promise((closed) => server.close(closed)));
const { port } = server.address() as AddressInfo;

const secret = makeRecording(at('secret.ts'));
const TARGETS = [`http://127.0.0.1:${port}/secret.ts`, secret, pathToFileURL(secret).href, 'secret.ts'];
const DISGUISES = ['.mp4', '.avi', '.wav', '.ts', ''];

/** Had the reference been followed, the file would open, or the server would have been called. */
async function expectRefusal(name: string, bytes: string | Uint8Array, cause: string) {
  writeFileSync(at(name), bytes);
  await expect(probeMedia(at(name))).rejects.toThrow(`${name} ${cause}`);
  await new Promise((turn) => setTimeout(turn, 2));
  expect(connections).toBe(0);
}

const hls = (target: string) => `#EXTM3U\n#EXT-X-TARGETDURATION:4\n#EXTINF:4,\n${target}\n#EXT-X-ENDLIST\n`;
const PLAYLISTS: [kind: string, extension: string, text: (target: string) => string][] = [
  ['an HLS playlist', '.m3u8', hls],
  ['an HLS master playlist', '.m3u8', (target) => `#EXTM3U\n#EXT-X-STREAM-INF:BANDWIDTH=1\n${target}\n`],
  ['a concat script', '.ffconcat', (target) => `ffconcat version 1.0\nfile '${target}'\n`],
  [
    'a DASH manifest',
    '.mpd',
    (target) => `<?xml version="1.0"?>
      <MPD xmlns="urn:mpeg:dash:schema:mpd:2011" profiles="urn:mpeg:dash:profile:isoff-on-demand:2011" type="static"
        mediaPresentationDuration="PT4S"><Period><AdaptationSet mimeType="video/mp2t">
      <Representation id="1" bandwidth="1"><BaseURL>${target}</BaseURL></Representation></AdaptationSet></Period></MPD>`,
  ],
  [
    'an SDP description',
    '.sdp',
    (target) =>
      `v=0\no=- 0 0 IN IP4 127.0.0.1\ns=-\nc=IN IP4 127.0.0.1\nt=0 0\nm=audio ${port} RTP/AVP 0\na=control:${target}\n`,
  ],
];

test.each(PLAYLISTS)('%s is refused as such, under any extension', async (_, own, text) => {
  for (const extension of [own, ...DISGUISES]) {
    for (const target of TARGETS) await expectRefusal(`list${extension}`, text(target), 'is a playlist');
  }
});

test.each(PLAYLISTS)('%s behind a long tag is not followed either', async (_, own, text) => {
  const tag = Buffer.concat([Buffer.from('ID3\x04\0\0\0\0\x20\0'), Buffer.alloc(0x20 << 7)]);
  for (const extension of [own, '.mp3']) {
    for (const target of TARGETS) {
      await expectRefusal(`tagged${extension}`, Buffer.concat([tag, Buffer.from(text(target))]), '');
    }
  }
});

/** A QuickTime movie whose samples lie in another file, which its one data reference names. */
function referenceMovie(source: string, target: string) {
  const whole = readFileSync(source);
  const startOf = (type: string) => whole.lastIndexOf(type) - 4;
  const path = Buffer.from(target.length % 2 ? `${target}\0` : target);
  const record = Buffer.alloc(166);
  record.writeUInt32BE(record.length + path.length + 4);
  record.write('alis', 4);
  // The target is one level from the movie, and then comes its path.
  [1, 1].forEach((levels, index) => record.writeUInt16BE(levels, 142 + 2 * index));
  record.writeUInt32BE((2 << 16) | path.length, 162);
  const alias = Buffer.concat([record, path, Buffer.of(255, 255, 0, 0)]);
  const entry = startOf('dref') + 16;
  const replaced = whole.readUInt32BE(entry);
  for (const start of ['moov', 'trak', 'mdia', 'minf', 'dinf', 'dref'].map(startOf)) {
    whole.writeUInt32BE(whole.readUInt32BE(start) + alias.length - replaced, start);
  }
  const parts = [whole.subarray(0, whole.readUInt32BE(0)), whole.subarray(startOf('moov'), entry)];
  return Buffer.concat([...parts, alias, whole.subarray(entry + replaced)]);
}

test('a reference movie does not lead to the file that holds its samples', async () => {
  const source = makeRecording(at('secret.mov'), { sounds: [] });
  for (const target of [source, '/secret.mov', TARGETS[0]]) {
    for (const extension of ['.mov', ...DISGUISES]) {
      await expectRefusal(`reference${extension}`, referenceMovie(source, target), 'is not a sound');
    }
  }
});

test.each(['frame%d.jpg', 'frame*.jpg', 'frame%d.mp4', 'frame.%d'])(
  '%s is no pattern for other images',
  async (name) => {
    const jpeg = encodeJpeg(image(64, 64));
    for (const number of [0, 1, 2]) writeFileSync(at(name.replace(/%d|\*/, `${number}`)), jpeg);
    if (process.platform === 'win32' && name.includes('*')) return;
    writeFileSync(at(name), encodeJpeg(image(32, 32)));
    expect(await probeMedia(at(name))).toMatchObject({ duration: 1_000_000, picture: { width: 32 } });
  },
);

test('a playlist put in the place of a known recording never reaches the player', async () => {
  const media = await record('known.mp4');
  expect((await preparePlayback(media, 0)).kind).toBe('original');
  writeFileSync(media.path, hls(TARGETS[0]));
  await expect(preparePlayback(media, 0)).rejects.toThrow('known.mp4 is a playlist');
});
