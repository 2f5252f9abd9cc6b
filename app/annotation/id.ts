/** Names a track, segment, label, link or person, in any project. */
export type Id = number;

// Each process counts up from its own random point among 2^52, so the window and the command line need not ask the
// store for ids, and the rows of one track stay neighbours in its index.
let last = Math.floor(Math.random() * 2 ** 52);

export function newId(): Id {
  return ++last;
}
