// Searches the released indexes of a dataset's tables together.
import type { Mapping, Table } from '../dataset/mapping';
import { normaliseCode, readCodePattern } from '../language/codes';
import { hierarchyOf, keyOf, sizeOf, type CodeEntry, type CodeIndex } from './code-index';
import { Searcher, type Match } from './search';
import { patternOf } from './selection';

export interface Found {
  table: Table;
  entry: CodeEntry;
  precision: CodeIndex['precision'];
  /** It is what was typed, whether or not there is such a code. */
  isTyped?: true;
}

export interface TableIndex {
  table: Table;
  index: CodeIndex;
}

const searchers = new WeakMap<CodeIndex, Searcher<Found>>();

function searcherOf({ table, index }: TableIndex): Searcher<Found> {
  const found = () => index.entries.map((entry) => ({ table, entry, precision: index.precision }));
  const searcher =
    searchers.get(index) ??
    new Searcher<Found>(found(), ({ entry }) => ({
      // A code that is words, such as a drug's name, is searched as words.
      text: `${entry.name ?? entry.example ?? ''} ${/\p{L}{3}/u.test(entry.code) ? entry.code : ''}`,
      code: entry.code,
      size: sizeOf(entry),
    }));
  searchers.set(index, searcher);
  return searcher;
}

export function matchCodes(indexes: TableIndex[], query: string): Match<Found>[] {
  const { system, spelling = query } = readCodePattern(query) ?? {};
  return indexes.flatMap((each) => {
    const searcher = searcherOf(each);
    if (!system) return searcher.search(query);
    const inSystem = searcher.search(spelling).filter(({ item }) => item.entry.system === system);
    return inSystem.length > 0 ? inSystem : searcher.search(query);
  });
}

/** `E85.1` and `I10` both start like `a99`. */
function shapeOf(code: string): string {
  return normaliseCode(code).slice(0, 3).replace(/\p{L}/gu, 'a').replace(/\d/g, '9');
}

/**
 * The search itself as a code, in each table and system that has codes like it. In the one table
 * that the person has chosen, anything may be typed.
 */
export function typedCodes(indexes: TableIndex[], query: string, mapping: Mapping): Found[] {
  const typed = readCodePattern(query);
  if (!typed || typed.code.length < 2) return [];
  const looksLikeCode = /^[a-z]?\d[\da-z-]*$/.test(typed.code);
  const isListed = ({ index }: TableIndex) =>
    index.entries.some(({ code }) => normaliseCode(code) === typed.code);
  if (indexes.length > 1 && indexes.some(isListed)) return [];

  return indexes.flatMap(({ table, index }) => {
    const alike = index.entries.filter(({ code }) => shapeOf(code) === shapeOf(typed.code));
    const isClassified = alike.some(
      (each) => hierarchyOf(table, mapping, each) === 'classification',
    );
    const isText = hierarchyOf(table, mapping, typed) === 'text';
    const isOffered =
      indexes.length === 1 ? looksLikeCode || isText : looksLikeCode && isClassified;
    if (!isOffered) return [];

    const systems = new Set((alike.length > 0 ? alike : index.entries).map(({ system }) => system));
    const code = looksLikeCode ? typed.spelling.toUpperCase() : typed.spelling;
    return [...(systems.size > 0 ? systems : [undefined])]
      .filter((system) => typed.system === undefined || typed.system === system)
      .map((system) => ({ code, system }))
      .filter((entry) => patternOf({ ...entry, under: false }) !== undefined)
      .filter((entry) => !alike.some((listed) => keyOf(listed) === keyOf(entry)))
      .map((entry): Found => ({ table, entry, precision: index.precision, isTyped: true }));
  });
}
