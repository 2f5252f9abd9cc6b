import { useEffect, useState, type ReactNode } from 'react';
import { labelOf } from '#app/annotation/contents.ts';
import type { Track } from '#app/annotation/track.ts';
import { messageOf } from '#app/failure.ts';
import { listed } from '#app/formats/choose.ts';
import type { Card } from '#app/teaching/card.ts';
import type { Survey } from '#app/teaching/requests.ts';
import { request } from '../bridge.ts';
import { naturalOrder } from '../controls/columns.ts';
import { Choices, Dialog, showDialog } from '../controls/Dialog.tsx';
import { Swatch } from '../controls/Swatch.tsx';
import { useWorkspace } from '../editing/workspace.ts';
import { useLibrary } from '../library/library-state.ts';
import { notify } from '../shell/notices.ts';
import { showModel } from './ModelDialog.tsx';
import { PronunciationsField } from './PronunciationsField.tsx';
import { useTeaching } from './teaching-state.ts';
import { counted, hasMaterial, teach } from './teaching.ts';
import './teaching.css';

/** A transcript has thousands. */
const MOST_LABELS = 40;

interface Option {
  /** The subject's name. */
  readonly value: string;
  readonly text: string;
  readonly detail: string;
  readonly needs: Card['needs'];
  readonly suits: (track: Track) => boolean;
}

const OPTIONS: readonly Option[] = [
  { value: 'sounds', text: 'Sounds', detail: 'what is heard', needs: 'sound', suits: ({ curve }) => !curve },
  { value: 'scenes', text: 'Scenes', detail: 'what is seen', needs: 'picture', suits: ({ curve }) => !curve },
  { value: 'words', text: 'Words', detail: 'what is said', needs: 'sound', suits: ({ curve }) => !curve },
  {
    value: 'affect',
    text: 'Affect',
    detail: 'valence and arousal',
    needs: 'sound',
    suits: ({ curve }) => !!curve?.axis,
  },
  {
    value: 'talking-head',
    text: 'Talking head',
    detail: 'how the mouth moves',
    needs: 'picture',
    suits: ({ curve }) => !curve,
  },
];

/** Teaching that has been done from this track before starts again at once, if `isAgain`. */
export function askToTeach(track: Track, isAgain: boolean = false): void {
  const [{ recording }, { project }, { card }] = [
    useWorkspace.getState(),
    useLibrary.getState(),
    useTeaching.getState(),
  ];
  const among = recording?.media && !recording.missing ? [recording] : project!.recordings;
  const options = OPTIONS.filter(({ needs, suits }) => suits(track) && among.some((each) => hasMaterial(each, needs)));
  if (options.length === 0) return notify(`Nothing can be taught from “${track.name}” with the media at hand.`);
  const before = options.find(({ value }) => card?.track === track.name && card.subject === value);
  const isSeen = ['shots', 'faces', 'costumes'].includes(track.role);
  const named = options.find(({ value }) => value === track.name.toLowerCase());
  const likeliest = before ?? named ?? options.find(({ needs }) => isSeen && needs === 'picture') ?? options[0];
  showDialog((close) => (
    <TeachDialog track={track} options={options} initial={likeliest.value} starts={isAgain && !!before} close={close} />
  ));
}

interface TeachDialogProps {
  readonly track: Track;
  readonly options: readonly Option[];
  readonly initial: string;
  readonly starts: boolean;
  readonly close: () => void;
}

function TeachDialog({ track, options, initial, starts, close }: TeachDialogProps): ReactNode {
  const activity = useTeaching((teaching) => teaching.activity);
  const [survey, setSurvey] = useState<Survey | null>(null);
  const [failure, setFailure] = useState('');
  const [chosen, setChosen] = useState(initial);
  const isWords = ['words', 'talking-head'].includes(chosen);
  const fail = (error: unknown): void => setFailure(messageOf(error));
  const start = (subject: string): void =>
    void teach(subject, track.name).then((learnt) => learnt && showModel(learnt), fail);
  useEffect(() => {
    request('surveyTrack', track.name).then(setSurvey, fail);
    if (starts) start(initial);
    // oxlint-disable-next-line react/exhaustive-deps -- once, as the dialog opens
  }, []);
  const submit = (form: FormData): false => {
    setFailure('');
    if (!activity) start(String(form.get('subject') ?? initial));
    return false;
  };
  const cancel = (): void => {
    void request('cancelTeaching');
    close();
  };
  return (
    <Dialog
      title={`Teach from “${track.name}”`}
      className="teaching"
      onClose={cancel}
      onSubmit={submit}
      isBusy={!!activity}
    >
      {options.length > 1 && (
        <Choices legend="Learn" name="subject" options={options} initial={initial} onChange={setChosen} />
      )}
      {track.curve ? (
        <p className="muted">
          It learns the annotators’ mean from the sound, wherever both valence and arousal are rated in the project.
          Hidden curves are left out.
        </p>
      ) : (
        <Examples track={track} survey={survey} isWords={isWords} />
      )}
      {isWords && <PronunciationsField />}
      {failure && (
        <p className="flaw" role="alert">
          {failure}
        </p>
      )}
      <footer>
        {activity && (
          <span className="working spring muted">
            <progress value={activity.share} aria-label="Teaching" /> {activity.name}
          </span>
        )}
        <button type="button" className="plain" onClick={cancel}>
          Cancel
        </button>
        <button className="primary" aria-disabled={!!activity} data-first>
          Teach
        </button>
      </footer>
    </Dialog>
  );
}

function Examples({ track, survey, isWords }: { track: Track; survey: Survey | null; isWords: boolean }): ReactNode {
  const contents = useWorkspace((workspace) => workspace.contents);
  if (!survey) return <p className="examples muted">Counting the examples…</p>;
  const { backgroundSeconds, recordings, unusable, unchecked } = survey;
  const labels = survey.labels.toSorted((one, other) => naturalOrder(one.text, other.text));
  return (
    <div className="examples">
      <h3>
        Examples{' '}
        <span className="muted">
          checked segments of “{track.name}”{recordings > 1 && ` in ${recordings} recordings`}
        </span>
      </h3>
      <ul aria-label="Examples" tabIndex={0}>
        {labels.slice(0, MOST_LABELS).map(({ text, examples }) => (
          <li key={text}>
            <Swatch label={labelOf(contents, track.id, text)} />
            <span className="clipped spring">{text}</span> {examples}
          </li>
        ))}
        {labels.length > MOST_LABELS && <li className="muted">And {labels.length - MOST_LABELS} more labels</li>}
        {labels.length === 0 && <li className="muted">None yet. Label a few of each kind.</li>}
        <li>
          <span className="swatch hatched" />
          <span className="spring">Marked as empty</span> {backgroundSeconds.toFixed(backgroundSeconds < 10 ? 1 : 0)} s
        </li>
      </ul>
      <p className="muted">
        {isWords
          ? 'Label every word of a sentence, one to a segment. The time just before and after is taken for a pause.'
          : 'Other time is not taken for background. To show the model what to pass over, mark a stretch and choose Teach › Mark the stretch as empty.'}
      </p>
      {unchecked > 0 && <p className="muted">{counted(unchecked, 'unchecked segment')} will not be used.</p>}
      {unusable.length > 0 && <p className="flaw">The media of {listed(unusable, 3)} are missing.</p>}
    </div>
  );
}
