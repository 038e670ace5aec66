import { parse } from '../../language/syntax/parse';
import { mimicMapping } from '../../study/testing/mimic-mapping';
import { lexiconsFor, type Place, type Use } from '../lexicon';
import { readTest } from '../read';
import type { Check } from '../sentence';

export const MIMIC = mimicMapping();
export const ICU = { entry: 'icustays', index: 'entry.outtime' };
export const lexicons = lexiconsFor({ ...ICU, variables: {}, outcomes: {}, labels: {} }, MIMIC);
export const lexicon = lexicons.study;

export const placeOf = (use: Use): Place => ({ lexicon, use });
export const checkOf = (text: string) => readTest(parse(text)) as Check;

/** Paragraphs of lines, each as one row of a table. */
export function rowsOf(text: string): string[][] {
  const paragraphs = text.trim().split('\n\n');
  return paragraphs.map((paragraph) => paragraph.split('\n').map((line) => line.trim()));
}
