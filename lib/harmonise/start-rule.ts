import { cutInto } from './classes';
import type { Conversion } from './conversions';
import { columnsNamedBy, type Rule, type Variable } from './recipe';

/** Recoding or cutting a number nearly always makes a category, unless its codes are to be matched. */
export function typeFor(kind: Rule['kind'], { type, levels, from }: Variable): Variable['type'] {
  const isSettled = levels !== undefined || Object.values(from).some((rule) => rule.kind === kind);
  return (kind === 'recode' || kind === 'cut') && type === 'number' && !isSettled ? 'text' : type;
}

/** A description such as "Height (cm)" must not go on naming the old unit. */
export function inUnit({ description }: Variable, { from, to }: Conversion): Partial<Variable> {
  return { unit: to, description: description?.replace(`(${from})`, `(${to})`).slice(0, 500) };
}

/** A rule of another kind, which keeps what it can of the one before it. */
export function startRule(
  kind: Rule['kind'],
  variable: Variable,
  earlier: Rule | undefined,
  expression = '',
): Rule {
  const columns = columnsNamedBy(earlier).filter(Boolean);
  const missing = earlier && 'missing' in earlier ? earlier.missing : [];
  const base = { column: columns[0] ?? '', missing };
  switch (kind) {
    case 'keep':
      return { kind, ...base };
    case 'recode':
      return { kind, ...base, levels: [], others: 'missing' };
    case 'cut':
      return {
        kind,
        ...base,
        breaks: [],
        classes: [],
        boundary: 'upper',
        ...cutInto(variable.levels ?? []),
      };
    case 'convert':
      return { kind, ...base, factor: '', offset: '0' };
    case 'combine':
      return { kind, columns, missing, how: 'any', yes: '1' };
    case 'expression':
      return { kind, expression };
  }
}
