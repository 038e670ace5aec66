// The concepts and tables that the search lists above the codes.
import type { Mapping } from '../dataset/mapping';
import { formatList } from '../present/format';
import { namesIn } from '../study/forms/comparison';
import { isAskedAbout } from '../study/ready-made/pieces';
import { conceptSources, tableSources, type Source } from './source';

export interface OfferedSource extends Source {
  name: string;
  /** What else it is found by. */
  names: string;
  detail?: string;
}

const KIND_ORDER: Source['kind'][] = ['encounter', 'condition', 'measurement', 'drug'];

/** A condition need not be a diagnosis: a culture is one too. Those come last. */
function rankOf({ kind, label }: Source): number {
  const isEvent = kind === 'condition' && !label.endsWith('diagnosis');
  return isEvent ? KIND_ORDER.length : KIND_ORDER.indexOf(kind);
}

function offeredConcept(source: Source & { name: string }, mapping: Mapping) {
  const { expression } = mapping.concepts.find(({ name }) => name === source.name)!;
  const read = namesIn(expression);
  const tables = mapping.tables.filter(({ name }) => read.includes(name.toLowerCase()));
  const whole = tables.find(({ name }) => name === expression.trim())?.name;
  const from = formatList(tables.map(({ noun }) => noun.many));
  const origin = source.kind === 'encounter' ? 'stay or visit' : from && `from ${from}`;
  return { ...source, whole, names: [source.name, whole].join(' '), detail: source.unit ?? origin };
}

/** A table is left out if a concept is the whole of it. */
export function offeredSources(mapping: Mapping): Record<'concepts' | 'tables', OfferedSource[]> {
  const concepts = conceptSources(mapping)
    .filter(isAskedAbout)
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map((source) => offeredConcept(source, mapping));
  const tables = tableSources(mapping)
    .filter(({ name }) => !concepts.some(({ whole }) => whole === name))
    .map((source) => ({ ...source, names: source.name, detail: source.name }));
  return { concepts, tables };
}
