import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

/** Milliseconds in which a process must notice that its parent is gone, on a busy machine too. */
const GRACE = 20_000;
const LOOK_INTERVAL = 50;

/** The living processes of the group that `leader` was started in. */
export function groupOf(leader: number): { pid: number; command: string }[] {
  const lines = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,pgid=,stat=,args='], { encoding: 'utf8' }).split('\n');
  return lines.flatMap((line) => {
    const [pid, group, state, ...words] = line.trim().split(/\s+/);
    return Number(group) === leader && !state.startsWith('Z') ? { pid: Number(pid), command: words.join(' ') } : [];
  });
}

/** Says whether the process was still there. */
export function kill(pid: number): boolean {
  try {
    return process.kill(pid, 'SIGKILL');
  } catch {
    return false;
  }
}

/** Waits for the whole group to end by itself, and gives the milliseconds that it took. */
export async function noOrphans(leader: number): Promise<number> {
  const start = performance.now();
  for (let left = groupOf(leader); left.length > 0; left = groupOf(leader)) {
    if (performance.now() - start > GRACE) {
      for (const { pid } of left) kill(pid);
      throw new Error(`Still running: ${left.map(({ command }) => command).join('; ')}`);
    }
    await sleep(LOOK_INTERVAL);
  }
  return performance.now() - start;
}
