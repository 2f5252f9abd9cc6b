import type { Rows } from '../../signal/rows.ts';

/** The share of a word's chances that comes from what followed it. The rest comes from what followed words like it. */
const OWN_SHARE = 0.2;

/**
 * The chance that each word follows each other, a row for the earlier. The last row and column are the edge of a
 * sentence. Words that share a follower lend each other the rest of theirs, so "b 7" is allowed once "b 2", "c 2" and
 * "c 7" have been seen.
 */
export function fitGrammar(sentences: readonly (readonly number[])[], words: number): Rows {
  const width = words + 1;
  const counts = new Float32Array(width * width);
  for (const sentence of sentences) {
    [words, ...sentence].forEach((word, place) => counts[word * width + (sentence[place] ?? words)]++);
  }
  const forwards = shares({ data: counts, width });
  const backwards = shares({
    data: counts.map((_, at) => counts[(at % width) * width + Math.floor(at / width)]),
    width,
  });
  const lent = product(product(forwards, backwards), forwards);
  return { data: forwards.data.map((own, at) => OWN_SHARE * own + (1 - OWN_SHARE) * lent.data[at]), width };
}

function shares({ data, width }: Rows): Rows {
  const totals = new Float32Array(width);
  data.forEach((count, at) => (totals[Math.floor(at / width)] += count));
  return { data: data.map((count, at) => count && count / totals[Math.floor(at / width)]), width };
}

function product(first: Rows, { data: second, width }: Rows): Rows {
  const data = new Float32Array(second.length);
  first.data.forEach((weight, at) => {
    const [row, inner] = [at - (at % width), (at % width) * width];
    for (let column = 0; column < width; column++) data[row + column] += weight * second[inner + column];
  });
  return { data, width };
}
