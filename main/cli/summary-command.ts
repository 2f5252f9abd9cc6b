import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Weights } from '#app/analysers/saliency/curves.ts';
import { parseTime } from '#app/annotation/timecode.ts';

function ratio(text: string): number {
  const value = text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (value > 0 && value <= 1) return value;
  throw new InvalidArgumentError('It must be above 0 and at most 1, as in 0.3 or 30%.');
}

function length(text: string): number {
  const time = parseTime(text);
  if (time !== null && time > 0) return time;
  throw new InvalidArgumentError('It must be a time above zero, as in 90 or 1:30.');
}

function weights(text: string): Weights {
  const values = text.split(',').map((part) => (part.trim() === '' ? NaN : Number(part)));
  const greatest = Math.max(...values);
  if (values.length !== 3 || !(Math.min(...values) >= 0 && greatest > 0 && greatest < Infinity)) {
    throw new InvalidArgumentError('It must be three numbers, for sound, picture and text, not all zero, as in 1,1,2.');
  }
  const [audio, visual, words] = values.map((value) => value / greatest);
  return { audio, visual, text: words };
}

export function weightsOption(): Option {
  const help = 'how much sound, picture and text count in saliency (default: 1,1,1)';
  return new Option('--weights <audio,visual,text>', help).argParser(weights);
}

export function addSummaryCommand(program: Command, count: (text: string) => number): void {
  program
    .command('summarise')
    .alias('summarize')
    .description('cut a recording down to its most salient parts')
    .argument('<media>', 'a sound or video file')
    .requiredOption('-o, --output <file>', 'a video (.mp4, .mov, .mkv), its sound (.wav, .flac, .m4a), or an .edl')
    .addOption(new Option('--ratio <share>', 'the share to keep (default: 0.3)').argParser(ratio).conflicts('length'))
    .option('--length <time>', 'how long to make it, as in 90 or 1:30', length)
    .option('--subtitles <file>', 'its text (default: subtitles of the same name, or inside the recording)')
    .option('--edl <file>', 'also write the cuts as an edit decision list')
    .addOption(weightsOption())
    .option('--cut-anywhere', 'cut by saliency alone, even inside words')
    .option('--sound-stream <number>', 'which of several sound streams to use, from 1', count)
    .action(async (media, options) => (await import('./summarise.ts')).summarise(media, options));
}
