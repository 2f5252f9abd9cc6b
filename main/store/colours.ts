/** Gives the lowest colours that are not in use, one at each call. */
export function freshColours(inUse: Iterable<number>): () => number {
  const taken = new Set(inUse);
  let next = 0;
  return () => {
    while (taken.has(next)) next++;
    return next++;
  };
}
