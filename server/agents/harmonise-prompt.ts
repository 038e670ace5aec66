import type { ReleasedColumn } from '@/lib/catalogue/profile';
import type { Column } from '@/lib/dataset/mapping';
import type { Recipe } from '@/lib/harmonise/recipe';
import type { SourceColumn } from '@/lib/harmonise/source';
import { formatNumber } from '@/lib/present/format';
import { shorten } from '@/lib/present/shorten';
import { dataBlock, listWithin } from './prompt';

// In characters, at roughly four to a token.
const SOURCES_BUDGET = 16_000;
const VARIABLES_BUDGET = 5000;
const LEVELS_BUDGET = 160;
/** Each profile is a scan of its column, so the less relevant go by their dictionary alone. */
export const PROFILED_PER_SOURCE = 40;

/** All that a model is told of a source: its dictionary, and what the gate released. */
export interface SourceMaterial {
  label: string;
  /** Open columns, in the order that they should be listed. */
  columns: SourceColumn[];
  profiles: Map<string, ReleasedColumn>;
}

/** Those that the request or the recipe speaks of come first, since a long list is cut short. */
export function byRelevance(columns: SourceColumn[], recipe: Recipe, request: string) {
  const wordsIn = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? [];
  const spoken = new Set(
    wordsIn(`${request} ${recipe.variables.map(({ name }) => name).join(' ')}`),
  );
  const relevance = ({ column }: SourceColumn) =>
    2 * [...spoken].filter((word) => column.name.toLowerCase().includes(word)).length +
    new Set(wordsIn(column.description ?? '').filter((word) => spoken.has(word))).size;
  return columns.filter(({ column }) => !column.closed).sort((a, b) => relevance(b) - relevance(a));
}

function valuesOf({ valueLabels = {} }: Column, profile: ReleasedColumn | undefined): string {
  const distribution = profile?.distribution;
  const released = distribution?.kind === 'levels' ? distribution.levels : [];
  const codes = new Set([
    ...released.flatMap(({ value }) => value ?? []),
    ...Object.keys(valueLabels),
  ]);
  const levels = [...codes].map((code) =>
    Object.hasOwn(valueLabels, code) ? `${code}=${shorten(valueLabels[code]!, 40)}` : code,
  );
  if (released.some(({ label, value }) => label !== value && label.match(/rare value/i))) {
    levels.push('(rare values not shown)');
  }
  const parts = levels.length > 0 ? [`values ${listWithin(levels, LEVELS_BUDGET, ' | ')}`] : [];
  if (distribution?.kind === 'histogram' && distribution.quartiles) {
    const { q1, median, q3 } = distribution.quartiles;
    parts.push(`quartiles ${[q1, median, q3].map(formatNumber).join(' / ')}`);
  }
  return parts.join('; ');
}

export function sourceBlocks(sources: SourceMaterial[]): string[] {
  return sources.map(({ label, columns, profiles }) => {
    const lines = columns.map(({ reference, column }) => {
      const kind = [column.type, column.unit].filter(Boolean).join(', ');
      const facts = [
        shorten(column.description ?? '', 80),
        valuesOf(column, profiles.get(reference)),
      ];
      return `${reference} (${kind}) ${facts.filter(Boolean).join('; ')}`.trim();
    });
    const listing = listWithin(lines, SOURCES_BUDGET / sources.length, '\n');
    return dataBlock('source', `Label: ${label}\n${listing}`);
  });
}

export function variablesBlock({ variables, matches }: Recipe): string | null {
  if (variables.length === 0) return null;
  const lines = variables.map((variable) => JSON.stringify(variable));
  const heading = matches
    ? 'These are another dataset’s columns, which the sources must be made to match. Keep their names, types, units and levels.'
    : 'The recipe has these already.';
  return dataBlock('variables', `${heading}\n${listWithin(lines, VARIABLES_BUDGET, '\n')}`);
}
