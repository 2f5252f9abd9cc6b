/** What a spreadsheet would run. It gets an apostrophe, and so does text that already looks as if it had. */
const FORMULA = /^'*[=+\-@\t\r＝＋－＠]/;

export function guarded(cell: string): string {
  return FORMULA.test(cell) ? `'${cell}` : cell;
}

export function unguarded(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
