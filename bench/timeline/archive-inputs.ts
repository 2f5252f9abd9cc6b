import { linkSync } from 'node:fs';
import { join } from 'node:path';
import type { FoundTrack } from '#app/analysers/findings.ts';
import { openProject } from '#main/store/project.ts';
import { kept } from '../kept.ts';
import { longRecording } from './inputs.ts';
import { programme } from './programme.ts';

export const [RECORDINGS, SECONDS] = [1000, 1800];
/** Of the long programme's segments, which gives each recording 2,000. */
const SHARE = 1 / 25;
/** Only the last recording has this label. */
export const RARE_LABEL = 'Žofie';
/** With a threshold, opening a recording also looks through the others for people who were named there. */
const SETTINGS = { sameVoice: 0.5 };

/** A folder with `archive.castline`, whose recordings are links to one file, and a `cache` that knows the first. */
export function archiveInputs(): Promise<string> {
  return kept('timeline-library', async (folder) => {
    const media = await longRecording(folder, SECONDS);
    const tracks = programme(SECONDS, SHARE).map((track) => ({
      ...track,
      origin: { ...track.origin, settings: SETTINGS },
    }));
    const project = openProject(join(folder, 'archive.castline'), { create: true });
    for (let number = 1; number <= RECORDINGS; number++) {
      const path = join(folder, `episode-${number}.mp4`);
      linkSync(media.path, path);
      const fingerprint = number === 1 ? media.fingerprint : `${media.fingerprint}_${number}`;
      const { id } = project.addRecording({ ...media, path, fingerprint });
      project.saveFindings(id, number === RECORDINGS ? tracks.map(withRareLabel) : tracks);
    }
    project.close();
  });
}

function withRareLabel(track: FoundTrack): FoundTrack {
  const segments = track.segments.map((each) => (each.label === 'shot-7' ? { ...each, label: RARE_LABEL } : each));
  return { ...track, segments };
}
