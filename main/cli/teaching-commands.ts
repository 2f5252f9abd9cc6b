import { fileURLToPath } from 'node:url';
import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
import { USES } from '#app/teaching/subject.ts';
import { SUBJECTS } from '#app/teaching/subjects.ts';

const workerPath = fileURLToPath(new URL('teaching-worker.js', import.meta.url));

function seed(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number, of up to nine digits.');
}

function trackName(text: string): string {
  if (text.trim() !== '') return text.trim();
  throw new InvalidArgumentError('A track needs a name.');
}

export function addTeachingCommands(program: Command): void {
  program
    .command('teach')
    .description('learn from examples, say how well that went, and save the model')
    .addArgument(new Argument('<subject>').choices(Object.keys(SUBJECTS)))
    .argument('<examples>', 'a project, or a CSV of media,begin,end,label (for affect, valence,arousal as the label)')
    .requiredOption('-o, --output <model>', 'the model file to write')
    .option('--track <name>', 'the track to learn from, where there are several', trackName)
    .option('--unchecked', 'also learn from segments that nobody has checked, such as imported ones')
    .option('--complete', 'the files are labelled throughout: take all other time in them for background')
    .option('--pronunciations <file>', 'for words and a talking head: your own, a word and its phones on each line')
    .option('--seed <number>', 'for the random numbers (default: 1)', seed)
    .option('--json', 'print the report as JSON')
    .action(async (subject, examples, options) =>
      (await import('./teach.ts')).teach({ subject, examples, ...options }, workerPath),
    );

  program
    .command('apply')
    .description('label recordings with a taught model')
    .argument('<model>', 'a file that `teach` or the window saved')
    .argument('<media...>', 'sound or video files, still images for scenes, or folders of them')
    .addOption(
      new Option('-p, --project <file>', 'propose in this project, which is created if need be').conflicts('output'),
    )
    .option('-o, --output <file>', 'write this file; its extension gives the format')
    .option('--whole', 'give one answer for each file')
    .addOption(new Option('--use <senses>', 'for words: what to read them from (default: both)').choices(USES))
    .addOption(
      new Option('--transcript <file>', 'for words: time this text and its phones, by the sound').conflicts([
        'whole',
        'use',
      ]),
    )
    .option('--pronunciations <file>', 'for a transcript: your own, a word and its phones on each line')
    .option('--track <name>', 'what to call the track (default: the one that was taught from)', trackName)
    .addOption(new Option('--format <name>', 'the format, where the extension does not give it').conflicts('project'))
    .action(async (model, media, options) => (await import('./apply.ts')).apply(model, media, options, workerPath));

  program
    .command('speak')
    .description('make a video, marked as synthetic, in which a talking head says timed words or phones')
    .argument('<model>', 'a talking head that `teach` or the window saved')
    .argument('<words>', 'a CSV of begin,end,label, or any other annotation file')
    .requiredOption('-o, --output <video>', 'the .mp4, .mov or .mkv file to write')
    .option('--audio <file>', 'the sound to give it (default: none)')
    .option('--track <name>', 'the track to say, where there are several', trackName)
    .option('--pronunciations <file>', 'your own, a word and its phones on each line')
    .action(async (model, words, options) => (await import('./speak.ts')).speak(model, words, options, workerPath));
}
