import { distance } from 'fastest-levenshtein';
import { ROLES, type Column, type Table } from '@/lib/dataset/mapping';

/** Finds things by name in any letter case. An exact spelling wins, then the first listed. */
export class NameIndex<Item> {
  private readonly exact = new Map<string, Item>();
  private readonly folded = new Map<string, Item>();

  constructor(items: Iterable<readonly [string, Item]>) {
    for (const [name, item] of items) {
      if (!this.exact.has(name)) this.exact.set(name, item);
      if (!this.folded.has(name.toLowerCase())) this.folded.set(name.toLowerCase(), item);
    }
  }

  get(name: string): Item | undefined {
    return this.exact.get(name) ?? this.folded.get(name.toLowerCase());
  }

  names(): string[] {
    return [...this.exact.keys()];
  }
}

/** A column by the exact name that the mapping itself uses for it. */
export function columnNamed(table: Table, name: string | undefined): Column | undefined {
  return table.columns.find((column) => column.name === name);
}

/** What a row offers. A role wins over a column of the same name, as `value` must in MIMIC-IV. */
export function namesOfRow(table: Table): NameIndex<Column> {
  const roles = ROLES.flatMap((role) => {
    const name = role === 'known' ? (table.roles.known ?? table.roles.time) : table.roles[role];
    const column = columnNamed(table, name);
    return column ? [[role, column] as const] : [];
  });
  return new NameIndex([
    ...roles,
    ...table.columns.map((column) => [column.name, column] as const),
  ]);
}

/** Two swapped letters take two edits, but are a likelier slip than two wrong ones. */
function editsBetween(a: string, b: string): number {
  const edits = distance(a, b);
  const letters = (word: string) => [...word].sort().join('');
  return edits === 2 && letters(a) === letters(b) ? 1.5 : edits;
}

export function closestName(name: string, candidates: string[]): string | undefined {
  const wanted = name.toLowerCase();
  let closest: string | undefined;
  let least = 1 + (wanted.length < 4 ? 1 : Math.max(2, Math.round(wanted.length / 3)));
  for (const candidate of candidates) {
    const edits = editsBetween(wanted, candidate.toLowerCase());
    if (edits < least) {
      closest = candidate;
      least = edits;
    }
  }
  if (closest !== undefined || wanted.length < 3) return closest;
  return candidates.find((candidate) => candidate.toLowerCase().startsWith(wanted));
}

/** "Did you mean …?", or else the given advice. */
export function suggestion(name: string, candidates: string[], otherwise: string): string {
  const closest = closestName(name, candidates);
  if (closest === undefined) return otherwise;
  const isPlain = /^[\p{L}_][\p{L}\d_]*$/u.test(closest);
  return isPlain ? `Did you mean "${closest}"?` : `Did you mean \`${closest}\`?`;
}
