import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError, Option } from 'commander';
import { OPERATORS } from '#app/analysers/links/fusion.ts';
import { Failure } from '#app/failure.ts';
import manifest from '../../package.json' with { type: 'json' };
import { TRACK_NAMES } from '../jobs/analysers.ts';
import { addScoringCommands, seconds } from './scoring-commands.ts';
import { addTeachingCommands } from './teaching-commands.ts';
import { addSummaryCommand, weightsOption } from './summary-command.ts';

const workerPath = fileURLToPath(new URL('worker.js', import.meta.url));

function trackNames(list: string): string[] {
  const names = list.split(',').map((name) => name.trim().toLowerCase());
  if (names.every((name) => TRACK_NAMES.includes(name))) return names;
  throw new InvalidArgumentError(`Choose from ${TRACK_NAMES.join(', ')}.`);
}

function count(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number, 1 or more.');
}

// Each command's code is loaded when it runs, so that none waits for another's native modules.
const program = new Command('castline')
  .description('Find who speaks and who is seen in audio and video.')
  .version(manifest.version);

program
  .command('analyse')
  .alias('analyze')
  .description('add recordings to a project, and find their voices, shots, faces, costumes and people')
  .argument('<media...>', 'sound or video files, or folders of them')
  .requiredOption('-p, --project <file>', 'the project, which is created if need be')
  .option('--only <tracks>', `make only these, separated by commas: ${TRACK_NAMES.join(', ')}`, trackNames)
  .option('--again', 'also redo what the project already has')
  .option('--speakers <number>', 'how many people speak (default: found)', count)
  .option('--sound-stream <number>', 'which of several sound streams to analyse, from 1', count)
  .option('--cores <number>', 'how many cores to use, where other work shares the machine (default: all)', count)
  .addOption(
    new Option('--voice-engine <engine>', '(default: neural if its models can be had)').choices(['neural', 'classic']),
  )
  .option('--transcript <track>', 'for saliency, the track that holds the words (default: the subtitles)')
  .addOption(weightsOption())
  .action(async (media, options) => (await import('./analyse.ts')).analyse(media, options, workerPath));

program
  .command('import')
  .description('add the tracks of annotation files to a project, beside those that it has')
  .argument('<files...>', 'RTTM, CSV, EAF, TextGrid, SRT, WebVTT or other annotation files')
  .requiredOption('-p, --project <file>', 'the project, which is created if need be')
  .option('--recording <id>', 'the recording to import into; from a file of several, the one to take')
  .option('--track <name>', 'what to call the track; from a file of several, the one to take')
  .option('--format <name>', 'the format, where the extension does not give it')
  .option('--speaker-tiers <names...>', 'make one voices track of these tiers, each of which is one speaker')
  .action(async (files, options) => (await import('./import.ts')).importFiles(files, options));

program
  .command('export')
  .description('write tracks or links to an annotation file')
  .argument('<project>')
  .requiredOption('-o, --output <file>', 'the file to write; its extension gives the format')
  .option('--recording <id>', 'only this recording')
  .option('--track <name>', 'only this track, or "links" (default: all, or the voices if the format holds one)')
  .option('--format <name>', 'the format, where the extension does not give it: label-studio, ava, mot or clips')
  .option('--checked', 'only what a person has checked, with a UEM of that time beside it')
  .action(async (project, options) => (await import('./export.ts')).exportProject(project, options));

program
  .command('convert')
  .description('write an annotation file again in another format')
  .argument('<in>')
  .argument('<out>', 'its extension gives the format')
  .option('--recording <id>', 'only this recording; from a file of one, what to call it')
  .option('--track <name>', 'only this track; from a file of one, what to call it')
  .option('--from <name>', 'the format to read, where the extension does not give it')
  .option('--format <name>', 'the format to write, where the extension does not give it')
  .option('--speaker-tiers <names...>', 'make one voices track of these tiers, each of which is one speaker')
  .action(async (input, output, options) => (await import('./convert.ts')).convert(input, output, options));

program
  .command('associate')
  .description('say which voice goes with which face, from two annotation files')
  .argument('<voices>', 'who is heard when')
  .argument('<faces>', 'who is seen when')
  .addOption(new Option('--operator <name>', 'how shares are fused').choices(Object.keys(OPERATORS)).default('product'))
  .option('--row-maximum', 'link as published: each voice to the greatest value in its row of the fusion')
  .option('--recording <id>', 'the recording to take from a file that holds several')
  .option('--json', 'print the labels, the fusion matrix and the links as JSON')
  .action(async (voices, faces, options) => (await import('./associate.ts')).associateFiles(voices, faces, options));

addScoringCommands(program);
addTeachingCommands(program);
addSummaryCommand(program, count);

program
  .command('extract')
  .description('cut out of a video whatever is seen to make its sound, and print when each source is active')
  .argument('<media>')
  .requiredOption('-o, --output <file>', 'the cut-out video with its sound: .mp4, .mov or .mkv')
  .option('--mask <file>', 'also write the mask, as a lossless grey .mkv')
  .option('--from <seconds>', 'where to start (default: the start)', seconds)
  .option('--to <seconds>', 'where to stop (default: the end)', seconds)
  .option('--source <number>', 'keep only this one of the sources that are printed', count)
  .option('--sound-stream <number>', 'which of several sound streams to follow, from 1', count)
  .action(async (media, options) => (await import('./extract.ts')).extract(media, options));

program
  .command('models')
  .description('list the models, and where they are looked for')
  .action(async () => (await import('./models.ts')).list())
  .command('download')
  .description('fetch the models that are missing')
  .action(async () => (await import('./models.ts')).download());

// A reader such as `head` may leave early, which is no reason to stop.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});
// Under launch.js, end when it does.
process.on('disconnect', () => process.exit(1));
process.channel?.unref();

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof Failure)) throw error;
  console.error(error.message);
  process.exitCode ||= 1;
}
