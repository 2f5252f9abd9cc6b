/** At four bytes each, two such parts still fit the 255 bytes of a file's name. */
const MOST_CHARACTERS = 28;

/** Text as part of a file's name on any system: letters, digits and hyphens, so never a dot or a separator. */
export function fileNameFrom(text: string): string {
  const words = text.normalize().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['unnamed'];
  return Array.from(words.join('-')).slice(0, MOST_CHARACTERS).join('');
}
