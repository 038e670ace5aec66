const SPACE_LIKE = /[\t\v\f\r\u0085\u2028\u2029]/g;
/** Control characters, halves of surrogate pairs, and the two code points that XML forbids. */
const UNPRINTABLE = /(?!\n)[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

/** Text that any XML file can hold. One stray control character would stop Word opening it. */
export function printable(text: string): string {
  return text.replace(SPACE_LIKE, ' ').replace(UNPRINTABLE, '').normalize('NFC');
}
