function emsOf(character: string): number {
  if (/[ \u00a0.,:;'()[\]fijlrt]/.test(character)) return 0.33;
  if (/[mw%]/.test(character)) return 0.89;
  if (/[a-z\d]/.test(character)) return 0.58;
  return /[MW@\u2e80-\u{10ffff}]/u.test(character) ? 1 : 0.74;
}

/** A generous guess, since the font differs between the browser, Word and the PDF. */
export function textWidth(text: string, fontSize: number): number {
  return fontSize * [...text].reduce((ems, character) => ems + emsOf(character), 0);
}
