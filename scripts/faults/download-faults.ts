import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { MANIFEST } from '#main/models/manifest.ts';
import { castline } from './command.ts';
import { assertExplained } from './command-faults.ts';
import { inspect, machineTracks } from './inspect.ts';
import { noOrphans } from './processes.ts';
import type { Round } from './round.ts';

/** A stand-in for the hub drops each download at a random byte. Nothing of it is kept, and analysis goes on without. */
export async function downloadCut(round: Round): Promise<boolean> {
  let cuts = 0;
  await using hub = createServer((request, response) => {
    const { size } = MANIFEST.find(({ url }) => url?.endsWith(request.url!))!;
    response.writeHead(200, { 'content-length': size });
    response.write(Buffer.alloc(round.below(size)), () => response.destroy());
    cuts++;
  });
  await once(hub.listen(0, '127.0.0.1'), 'listening');
  const HF_ENDPOINT = `http://127.0.0.1:${(hub.address() as AddressInfo).port}`;
  const env = { ...round.env, HF_HUB_OFFLINE: '0', HF_ENDPOINT };
  mkdirSync(round.env.CASTLINE_MODELS);

  assertExplained(await castline(['models', 'download'], { env }).ended, /could not be downloaded/);
  const running = castline(['analyse', round.inputs.talk, '-p', round.project], { env });
  const { status, complaints } = await running.ended;
  await noOrphans(running.pid);
  assert.equal(status, 0);
  assert.match(complaints.join(), /classic/);
  assert.deepEqual(readdirSync(round.env.CASTLINE_MODELS), []);
  inspect(round.project, round.inputs.wholeTracks);
  assert.ok(machineTracks(round.project).some((track) => track.startsWith('talk voices')));
  round.acknowledged++;
  return cuts > 0;
}
