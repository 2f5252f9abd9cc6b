export interface Search {
  readonly text: string;
  readonly matchCase: boolean;
  readonly wholeLabel: boolean;
}

/** The text is taken literally, and an accent is found whether it is stored as one character or two. */
function patternOf({ text, matchCase, wholeLabel }: Search, flags: string): RegExp {
  const literal = (form: string): string => text.normalize(form).replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  const either = `(?:${literal('NFC')}|${literal('NFD')})`;
  return new RegExp(wholeLabel ? `^${either}$` : either, `u${matchCase ? '' : 'i'}${flags}`);
}

export function matcher(search: Search): (text: string) => boolean {
  const pattern = patternOf(search, '');
  return (text) => pattern.test(text);
}

export function replacer(search: Search, replacement: string): (text: string) => string {
  const pattern = patternOf(search, 'g');
  return (text) => (search.text === '' ? text : text.replace(pattern, () => replacement));
}
