import { FUNCTION_NAMES } from '../language/check/functions';
import { STANDARD_CONCEPTS } from '../mapping/standard';
import { ALL_VERSIONS } from './registry';
import { namesUsedBy, ROW_NAMES } from './uses';

const WORDS = ['and', 'or', 'not', 'in', 'at', 'true', 'false', 'null', 'index', 'entry'];

export function isWordOfLanguage(name: string): boolean {
  return [...WORDS, 'optional', ...FUNCTION_NAMES, ...ROW_NAMES].includes(name);
}

let beneath: Set<string> | undefined;

/** A skill of this name would change what the built-in ones compute. */
export function isBeneathBuiltIn(name: string): boolean {
  beneath ??= new Set([
    ...ALL_VERSIONS.flatMap(namesUsedBy),
    ...STANDARD_CONCEPTS.map((concept) => concept.name),
  ]);
  return beneath.has(name);
}
