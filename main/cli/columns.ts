/** Rows of text, lined up. Columns from `firstNumeric` on are set to the right. */
export function inColumns(rows: readonly (readonly string[])[], firstNumeric: number = Infinity): string {
  const widths = rows[0].map((_, column) => rows.reduce((most, row) => Math.max(most, row[column].length), 0));
  const line = (row: readonly string[]): string =>
    row.map((cell, column) => cell[column < firstNumeric ? 'padEnd' : 'padStart'](widths[column])).join('  ');
  return rows.map((row) => line(row).trimEnd()).join('\n');
}
