import { analysedSound } from '#app/annotation/analysed-sound.ts';
import { contentsOf } from '#app/annotation/contents.ts';
import { toSeconds, totalLength } from '#app/annotation/time.ts';
import type { LibraryEntry } from '#app/api.ts';
import { Failure } from '#app/failure.ts';
import { listed } from '#app/formats/choose.ts';
import type { ExampleChoice } from '#app/teaching/examples-table.ts';
import {
  knownOn,
  looksOn,
  NOTHING_KNOWN,
  teachesAnything,
  type LabelLook,
  type Lesson,
  type LessonFile,
} from '#app/teaching/lesson.ts';
import type { Survey } from '#app/teaching/requests.ts';
import type { Subject } from '#app/teaching/subject.ts';
import { tracesIn } from '#app/teaching/traces.ts';
import type { Project } from '../store/project.ts';

interface Gathered {
  readonly files: readonly (LessonFile & { readonly id: string; readonly vocabulary: LabelLook[] })[];
  /** The recordings whose examples cannot be heard or seen. */
  readonly unusable: readonly string[];
  /** Labelled segments that nobody has checked, and that no model proposed. */
  readonly unchecked: number;
}

function gather(project: Project, name: string, takesUnchecked: boolean): Gathered {
  const [files, unusable]: [Gathered['files'][number][], string[]] = [[], []];
  let unchecked = 0;
  for (const { id, media, missing } of project.recordings()) {
    const track = project.tracks(id).find((each) => each.name === name);
    if (!track) continue;
    const contents = contentsOf(project.annotations(id));
    const known = knownOn(contents, track, takesUnchecked);
    unchecked += knownOn(contents, track, true).examples.length - known.examples.length;
    if (!teachesAnything(known)) continue;
    if (!media || missing) unusable.push(id);
    else {
      const stream = analysedSound(media, contents.tracks);
      files.push({ ...known, id, path: media.path, media, stream, vocabulary: looksOn(contents, track) });
    }
  }
  return { files, unusable, unchecked };
}

/** What the tracks of this name have to teach. */
export function survey(project: Project, track: string): Survey {
  const { files, unusable, unchecked } = gather(project, track, false);
  const byLabel = Map.groupBy(
    files.flatMap(({ examples }) => examples),
    ({ label }) => label,
  );
  return {
    labels: Array.from(byLabel, ([text, { length }]) => ({ text, examples: length })),
    backgroundSeconds: toSeconds(totalLength(files.flatMap(({ background }) => background))),
    recordings: files.length,
    unusable,
    unchecked,
  };
}

/** Affect is learnt from every annotator's curves, whatever they are called. */
function gatherCurves(project: Project): Gathered {
  const [files, unusable]: [Gathered['files'][number][], string[]] = [[], []];
  for (const { id, media, missing } of project.recordings()) {
    if (!project.tracks(id).some(({ curve }) => curve?.axis)) continue;
    const contents = contentsOf(project.annotations(id));
    const traces = tracesIn(contents);
    if (traces.length === 0) continue;
    if (!media || missing) unusable.push(id);
    else
      files.push({
        ...NOTHING_KNOWN,
        traces,
        id,
        path: media.path,
        media,
        stream: analysedSound(media, contents.tracks),
        vocabulary: [],
      });
  }
  return { files, unusable, unchecked: 0 };
}

export function lessonInProject(project: Project, { needs, learns }: Subject, choice: ExampleChoice): Lesson {
  const track = learns === 'affect' && choice.track === undefined ? null : chooseTrack(project, choice);
  const {
    files: all,
    unusable,
    unchecked,
  } = learns === 'affect' ? gatherCurves(project) : gather(project, track!, choice.unchecked ?? false);
  if (unchecked > 0 && unusable.length === 0 && all.every(({ examples }) => examples.length === 0)) {
    throw new Failure(`No segment of “${track}” in ${project.path} is checked: check some, or teach with --unchecked.`);
  }
  const files = all.filter(({ media }) => (needs === 'sound' ? media!.sounds.length > 0 : media!.picture));
  const lacking = [...unusable, ...all.filter((file) => !files.includes(file)).map(({ id }) => id)];
  const fullest = files.toSorted((first, second) => second.examples.length - first.examples.length).at(0);
  const cause = `The ${needs} of ${listed(lacking)} is missing`;
  if (lacking.length > 0 && files.length === 0) throw new Failure(`${cause}, so there is nothing to learn from.`);
  const notes = lacking.length > 0 ? [`${cause}, so the examples there are left out.`] : [];
  return { track, vocabulary: fullest?.vocabulary ?? [], files, notes };
}

/** The one that is named, or else the only one that has examples. */
function chooseTrack(project: Project, { track, unchecked }: ExampleChoice): string {
  const recordings = project.recordings();
  const names = new Set(recordings.flatMap(({ id }) => project.tracks(id).map(({ name }) => name)));
  if (names.size === 0) throw new Failure(`${project.path} has no tracks to learn from.`);
  if (track !== undefined && names.has(track)) return track;
  if (track !== undefined) throw new Failure(`${project.path} has no track named "${track}", only ${listed(names)}.`);
  const withExamples = ({ id }: LibraryEntry): string[] => {
    const contents = contentsOf(project.annotations(id));
    return contents.tracks.flatMap((each) => (knownOn(contents, each, unchecked).examples.length > 0 ? each.name : []));
  };
  const fit = new Set(recordings.flatMap(withExamples));
  const choices = fit.size > 0 ? fit : names;
  if (choices.size === 1) return [...choices][0];
  throw new Failure(`${project.path} has several tracks: choose among ${listed(choices)} with --track.`);
}
