import { type Command, InvalidArgumentError, Option } from 'commander';
import { toSeconds } from '#app/annotation/time.ts';
import { readSeconds } from '#app/formats/format.ts';
import { TOLERANCE } from '#app/scoring/boundaries.ts';

export function seconds(text: string): number {
  const time = readSeconds(text);
  if (time === null) throw new InvalidArgumentError('It must be a number of seconds, 0 or more.');
  return toSeconds(time);
}

function withSharedOptions(command: Command): Command {
  return command
    .option('--uem <file>', 'the stretches to count (default: the span of all sides together)')
    .option('--recording <id>', 'only this recording')
    .option('--track-per-speaker', 'in a file with several tracks or tiers, each is one speaker')
    .option('--json', 'print the figures as JSON');
}

export function addScoringCommands(program: Command): void {
  withSharedOptions(program.command('score'))
    .description("measure a diarization against a reference: DER as NIST's md-eval gives it, JER and more")
    .argument('<reference>', 'an annotation file or a project')
    .argument('<hypothesis>', 'an annotation file or a project')
    .option('--collar <seconds>', 'leave out this much on each side of every reference boundary', seconds, 0)
    .option('--skip-overlap', 'leave out the time in which reference segments overlap')
    .option('--tolerance <seconds>', 'how near two boundaries must be to match', seconds, toSeconds(TOLERANCE))
    .option('--track <name>', 'the track to take from both sides (default: the voices)')
    .option('--reference-track <name>', 'the track to take from the reference')
    .option('--hypothesis-track <name>', 'the track to take from the hypothesis')
    .option('--first-pass', "take the hypothesis, a project, as it was before anyone's corrections")
    .option('--matrix', "add each recording's confusion matrix")
    .action(async (reference, hypothesis, options) =>
      (await import('./score.ts')).printScores(reference, hypothesis, options),
    );

  withSharedOptions(program.command('agree'))
    .description("measure how well annotators agree: Cohen's kappa and Krippendorff's alpha over time")
    .argument('<sources...>', "each annotator's file or project, or one project that has all their tracks")
    .option('--track <name>', "an annotator's track; repeat it for each", (name, earlier: string[] = []) => [
      ...earlier,
      name,
    ])
    .addOption(
      new Option('--match <by>', 'how labels correspond (default: by name, unless they are numbered)').choices([
        'name',
        'time',
      ]),
    )
    .action(async (sources, options) => (await import('./agree.ts')).printAgreement(sources, options));

  program
    .command('merge')
    .description('join projects that were labelled or analysed apart')
    .argument('<projects...>')
    .requiredOption('-o, --output <project>', 'the project to make, or to add to')
    .action(async (projects, { output }) => {
      for (const note of (await import('../store/merge/merge.ts')).mergeProjects(projects, output)) console.error(note);
    });
}
