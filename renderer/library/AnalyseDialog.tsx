import { request } from '../bridge.ts';
import { Choices, Dialog, DialogButtons, showDialog } from '../controls/Dialog.tsx';
import { usePlayer } from '../player/player-state.ts';
import { useLibrary } from './library-state.ts';

const SCOPES = [
  { value: '', text: 'Voices, faces and who is who' },
  { value: 'voices', text: 'Voices only' },
  { value: 'faces,costumes,shots', text: 'Faces, costumes and shots only' },
  { value: 'saliency', text: 'Saliency, for a storyboard and a summary' },
];
const ENGINES = [
  { value: '', text: 'Neural', detail: 'More accurate. Downloads its models once.' },
  { value: 'classic', text: 'Classic', detail: 'Needs no model and no network.' },
];
const USUAL_STREAM = { value: '', text: 'As before', detail: 'The first stream, in a new recording.' };

/** The sound streams that all of these recordings have, under the first one's titles. */
function streamsOf(recordingIds: readonly string[]): { value: string; text: string; detail: string }[] {
  const wanted = new Set(recordingIds);
  const all = useLibrary.getState().project!.recordings.flatMap(({ id, media }) => (wanted.has(id) && media) || []);
  return all[0].sounds
    .filter((_, index) => all.every(({ sounds }) => index < sounds.length))
    .map(({ title }, index) => ({ value: `${index + 1}`, text: `Stream ${index + 1}`, detail: title }));
}

export function askToAnalyse(recordingIds: readonly string[]): void {
  const { listening } = usePlayer.getState();
  const heard = recordingIds.length === 1 && listening?.recordingId === recordingIds[0] ? listening.stream : null;
  const streams = streamsOf(recordingIds);
  const start = (form: FormData): void => {
    const [only, speakers] = [String(form.get('only')), Number(form.get('speakers'))];
    void request('analyse', recordingIds, {
      again: form.has('again'),
      ...(only && { only: only.split(',') }),
      ...(speakers > 0 && { speakers }),
      ...(form.get('stream') && { soundStream: Number(form.get('stream')) }),
      ...(form.get('engine') === 'classic' && { voiceEngine: 'classic' }),
    });
  };
  showDialog((close) => (
    <Dialog
      title={`Analyse ${recordingIds.length > 1 ? `${recordingIds.length} recordings` : recordingIds[0]}`}
      onClose={close}
      onSubmit={start}
    >
      <Choices legend="Find" name="only" options={SCOPES} />
      <Choices legend="Voice engine" name="engine" options={ENGINES} />
      {streams.length > 1 && (
        <Choices
          legend="Sound"
          name="stream"
          options={heard === null ? [USUAL_STREAM, ...streams] : streams}
          initial={heard === null ? USUAL_STREAM.value : streams[heard].value}
        />
      )}
      <label className="field">
        <span>Number of speakers</span>
        <input type="number" name="speakers" min={1} step={1} placeholder="Leave empty to have it found" />
      </label>
      <label className="choice">
        <input type="checkbox" name="again" defaultChecked={recordingIds.length === 1} />
        Also redo what has been analysed already
      </label>
      <p className="muted">A track that you have edited is never replaced. The new one goes beside it.</p>
      <DialogButtons verb="Analyse" onCancel={close} />
    </Dialog>
  ));
}
