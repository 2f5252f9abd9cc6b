/** What a spreadsheet would run. It gets an apostrophe, and so does text that already looks as if it had. */
const FORMULA = /^'*[=+\-@\t\r＝＋－＠]/;
/** A label such as -1 runs nothing, and a script must get it back as it was given. */
const SIGNED_NUMBER = /^[+-]\d+(\.\d+)?$/;

export function guarded(cell: string): string {
  return FORMULA.test(cell) && !SIGNED_NUMBER.test(cell) ? `'${cell}` : cell;
}

export function unguarded(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
