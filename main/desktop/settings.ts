import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import { z } from 'zod';

const Settings = z.object({
  recent: z.array(z.string()).default([]),
  /** The project that was open last time, unless the user closed it. */
  open: z.string().nullable().default(null),
  modelFolder: z.string().nullable().default(null),
  window: z
    .object({ width: z.int(), height: z.int(), maximised: z.boolean() })
    .default({ width: 1400, height: 880, maximised: false }),
});
type Settings = z.infer<typeof Settings>;

const file = (): string => join(app.getPath('userData'), 'settings.json');

/** Nothing here is anyone's work, so a file that is missing or damaged gives the defaults. */
export function readSettings(): Settings {
  try {
    return Settings.parse(JSON.parse(readFileSync(file(), 'utf8')));
  } catch {
    return Settings.parse({});
  }
}

export function writeSettings(changes: Partial<Settings>): void {
  try {
    writeFileSync(file(), JSON.stringify({ ...readSettings(), ...changes }));
  } catch (error) {
    console.error(error);
  }
}
