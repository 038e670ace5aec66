/** Text of at most `length`, with an ellipsis if it was cut. It is never cut inside a character. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/\p{Surrogate}$/u, '')}…`;
}
