/**
 * What a file said that the model has no field for, as JSON under the name of the format that keeps it. Absent when
 * there is none. Edits copy it with its row, so it may be neither unique nor still true when it is next read. A segment that
 * a taught model proposed also keeps its mark here.
 */
export type Extra = Readonly<Record<string, unknown>>;
