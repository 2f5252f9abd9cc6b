const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** With a decimal point or comma, and as a spreadsheet or a word processor leaves it. Null if the text is none. */
export function readNumber(typed: string = ''): number | null {
  const text = typed.trim().replace(/^'/, '').replace('−', '-').replace(',', '.');
  return NUMBER.test(text) && Number.isFinite(Number(text)) ? Number(text) : null;
}
