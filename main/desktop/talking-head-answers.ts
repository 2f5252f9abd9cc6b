import { mkdtempSync, rmSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { app, dialog, type BrowserWindow } from 'electron';
import type { Lines } from '#app/analysers/talking-head/comparison.ts';
import { analysedSound } from '#app/annotation/analysed-sound.ts';
import type { Speech } from '../talking-head/speech.ts';
import type { Pupil } from '../teaching/pupil.ts';
import type { HeldModel } from '../teaching/worker.ts';
import type { Desk } from './desk.ts';
import type { Answers } from './gateway.ts';
import { offerMedia } from './protocol.ts';

type WithModel = <Result>(work: (pupil: Pupil, model: HeldModel) => Promise<Result>) => Promise<Result>;

export function talkingHeadAnswers(
  window: BrowserWindow,
  desk: Desk,
  withModel: WithModel,
): Pick<Answers, 'compareHead' | 'saveHeadVideo'> {
  /** Holds the last comparison, and is the user's alone. */
  let folder: string | undefined;
  const clear = (): void => void (folder && rmSync(folder, { recursive: true, force: true }));
  app.on('will-quit', clear);

  function speechOf({ recordingId, ...lines }: Lines, path: string): Speech {
    const media = desk.mediaOf(recordingId);
    const stream = analysedSound(media, desk.project.tracks(recordingId)) ?? 0;
    const sources = desk.project.recordings().flatMap((each) => each.media?.path ?? []);
    return { ...lines, sound: media.sounds.length > 0 ? { media, stream } : undefined, path, sources };
  }

  return {
    compareHead: (lines) =>
      withModel(async (pupil, model) => {
        clear();
        folder = mkdtempSync(join(app.getPath('temp'), 'castline-'));
        const speech = speechOf(lines, join(folder, 'side-by-side.mp4'));
        const trajectories = await pupil.compare(model, speech, desk.mediaOf(lines.recordingId));
        return trajectories && { ...trajectories, url: offerMedia(speech.path) };
      }),

    async saveHeadVideo(lines) {
      const name = `${parse(desk.mediaOf(lines.recordingId).path).name}.synthetic.mp4`;
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        title: 'Save the synthetic video',
        defaultPath: join(dirname(desk.project.path), name),
        filters: [{ name: 'Video', extensions: ['mp4', 'mov', 'mkv'] }],
      });
      return canceled ? null : withModel((pupil, model) => pupil.speak(model, speechOf(lines, filePath)));
    },
  };
}
