/** The phones that share each target of the lips. All others leave them open and slack. */
const LIPS = ['B M P', 'F V', 'AO OW OY UH UW W', 'CH JH SH ZH R ER', 'IY Y EY S Z', 'AA AE AW AY'];
/** The phones in which the glottis is open. In all others it vibrates. */
const GLOTTIS = ['CH F HH K P S SH T TH'];

/** Beside the tongue, whose place in the word says which phone is being made. */
export const ARTICULATORS = [LIPS, GLOTTIS].map((targets) => ({
  /** The last is that of a pause. */
  targets: targets.length + 2,
  targetOf: (phone: string | null): number =>
    phone === null ? targets.length + 1 : 1 + targets.findIndex((phones) => phones.split(' ').includes(phone)),
}));

/** The states of a word that tongue, lips and glottis may be in at once. One may be a target ahead or behind. */
export function articulations(phones: readonly string[]): number[][] {
  return phones.flatMap((phone, tongue) => {
    const together = [tongue, tongue, tongue];
    const apart = ARTICULATORS.flatMap(({ targetOf }, articulator) =>
      [tongue - 1, tongue + 1]
        .filter((state) => state in phones && targetOf(phones[state]) !== targetOf(phone))
        .map((state) => together.with(articulator + 1, state)),
    );
    return [together, ...apart];
  });
}
