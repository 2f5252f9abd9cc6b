import { extname } from 'node:path';
import { Failure } from '#app/failure.ts';
import type { ExampleChoice } from '#app/teaching/examples-table.ts';
import { grouped } from '#app/teaching/groups.ts';
import type { Lesson } from '#app/teaching/lesson.ts';
import type { Activity } from '#app/teaching/requests.ts';
import type { Subject } from '#app/teaching/subject.ts';
import { SUBJECTS } from '#app/teaching/subjects.ts';
import type { Warn } from '../media/damage.ts';
import { jpegInBase64 } from '../media/jpeg.ts';
import { withProject } from '../store/project.ts';
import type { TaughtModel } from './model-file.ts';
import { lessonInProject } from './project-lesson.ts';
import { sampleSpeech } from './sample-speech.ts';
import { openSources } from './sources.ts';
import { lessonInTable } from './table-lesson.ts';

const USUAL_SEED = 1;

export interface TeachRequest extends ExampleChoice {
  readonly subject: string;
  /** A project or a table. */
  readonly examples: string;
  readonly seed?: number;
  /** The files are labelled throughout. */
  readonly complete?: boolean;
  readonly pronunciations?: string;
}

export async function teach(
  request: TeachRequest,
  tell: (activity: Activity) => void,
  warn: Warn,
): Promise<TaughtModel> {
  if (!Object.hasOwn(SUBJECTS, request.subject)) throw new Failure(`"${request.subject}" cannot be taught.`);
  const subject = await SUBJECTS[request.subject]();
  const { name, needs } = subject;
  const lesson = await readLesson(request, subject);
  lesson.notes.forEach((note) => warn(note));
  const sources = await openSources(lesson.files, {
    needs,
    isComplete: request.complete ?? false,
    progress: (share) => tell({ name: 'Opening the examples', share }),
    warn,
  });
  const { files, grouping } = grouped(sources);
  const { parameters, report } = await subject.teach(files, {
    seed: request.seed ?? USUAL_SEED,
    progress: (share) => tell({ name: 'Teaching', share }),
    speech: sampleSpeech,
    packImage: jpegInBase64,
    pronunciations: request.pronunciations,
  });
  const labels = new Set(report.kind === 'classes' ? report.labels : []);
  const vocabulary = lesson.vocabulary.filter(({ text }) => labels.has(text));
  const track = request.track ?? lesson.track ?? name;
  return { card: { subject: name, needs, track, vocabulary, grouping, report }, subject, parameters };
}

async function readLesson(request: TeachRequest, subject: Subject): Promise<Lesson> {
  const { examples } = request;
  return extname(examples).toLowerCase() === '.castline'
    ? withProject(examples, (project) => lessonInProject(project, subject, request))
    : lessonInTable(examples, subject.learns, request);
}
