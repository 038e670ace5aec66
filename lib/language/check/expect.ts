import { derivedKindOf, isDerived } from '../derived';
import { Mistake } from '../mistake';
import { suggestion } from '../names';
import type { Name } from '../syntax/syntax';
import { makeTerm, unnamed, type Term } from '../term';
import { commonType, isTextual, KIND_NAMES, typeName, type ScalarKind, type Type } from '../types';
import { listed } from '../wording';

/** How to get from what was written to what is wanted, for the slips that people make. */
function adviceFor(found: Type, wanted: Type['kind']): string {
  if (found.kind === 'rows') {
    return wanted === 'boolean'
      ? ' Add .exists() to ask whether there are any.'
      : ' Take one value from them, as in .last().value, .max() or .count().';
  }
  if (found.kind === 'row') {
    if (derivedKindOf(found.table) === 'timeToEvent') return ' Add .event, .days or .by_horizon.';
    return wanted === 'boolean'
      ? ' Use "not missing(…)" to ask whether there is one.'
      : ' Name one of its columns, as in .value or .time.';
  }
  if (found.kind === 'list') return ' Use "in" to test against a list.';
  if (wanted === 'boolean') return ' Compare it with something, as in x == 1.';
  if (wanted === 'duration' && found.kind === 'number')
    return ' Give it a unit: 90min, 24h or 30d.';
  if (wanted === 'time') return ' Write a date as date("2020-01-31").';
  if (wanted === 'number' && found.kind === 'duration') return ' Use days() or hours() on it.';
  if (wanted === 'number' && found.kind === 'boolean') return ' Use if(test, 1, 0) to count it.';
  if (wanted === 'number' && isTextual(found)) return ' Codes and text can only be matched.';
  if (wanted === 'code' || wanted === 'text') return ' Put codes and text in quotation marks.';
  return '';
}

export function expectKind(term: Term, ...kinds: [ScalarKind, ...ScalarKind[]]): Term {
  if (term.type.kind === 'null' || kinds.some((kind) => kind === term.type.kind)) return term;
  const wanted = listed(
    kinds.map((kind) => KIND_NAMES[kind]),
    'or',
  );
  throw new Mistake(
    `This is ${typeName(term.type)}, but ${wanted} is needed here.${adviceFor(term.type, kinds[0])}`,
    term.span,
  );
}

export function expectScalar(term: Term): Term {
  const { type } = term;
  if (type.kind !== 'rows' && type.kind !== 'row' && type.kind !== 'list') return term;
  throw new Mistake(
    `This is ${typeName(type)}, but a single value is needed here.${adviceFor(type, 'number')}`,
    term.span,
  );
}

export function expectCount(name: Name, given: number, least: number, most: number, usage: string) {
  if (given >= least && given <= most) return;
  const fault = given < least ? 'too little' : 'too much';
  throw new Mistake(`"${name.text}" has ${fault} in its brackets. Write ${usage}.`, name.span);
}

/** Named arguments by their names in lower case. Each must be one of `allowed`, and be given once. */
export function expectNamed<Given extends { name: Name }>(
  owner: Name,
  given: readonly Given[] = [],
  allowed: readonly string[] = [],
): Map<string, Given> {
  const byName = new Map<string, Given>();
  for (const argument of given) {
    const { text, span } = argument.name;
    const name = text.toLowerCase();
    if (byName.has(name)) throw new Mistake(`"${text}" is given twice. Remove one.`, span);
    if (!allowed.includes(name)) {
      const choices =
        allowed.length > 0 ? `It has ${listed([...allowed], 'and')}.` : 'It has none with a name.';
      const advice = suggestion(text, [...allowed], choices);
      throw new Mistake(`"${owner.text}" has no parameter called "${text}". ${advice}`, span);
    }
    byName.set(name, argument);
  }
  return byName;
}

/** A whole number, as it was written, stands for the id or code that is spelt the same. */
export function asCode(term: Term): Term {
  const literal = unnamed(term);
  if (literal.kind !== 'literal' || literal.type.kind !== 'number') return term;
  const { spelling } = literal;
  if (!/^-?\d+$/.test(spelling)) return term;
  return makeTerm({ kind: 'literal', value: spelling, spelling }, { kind: 'code' }, term.span);
}

function clashAdvice(earlier: Type, later: Type): string {
  if ('table' in earlier && 'table' in later && earlier.scales !== later.scales) {
    return ' Their units are converted differently. Take a value from each first.';
  }
  if ('table' in earlier && 'table' in later) {
    const isMade = isDerived(later.table) || earlier.computed !== later.computed;
    if (isMade) return ' They are made differently. Take a value from each first.';
  }
  const kinds = [earlier.kind, later.kind];
  if (kinds.includes('rows') || kinds.includes('row')) return '';
  if (kinds.includes('time')) return ' Write a date as date("2020-01-31").';
  if (kinds.includes('boolean')) return ' Yes and no are written true and false.';
  if (kinds.includes('duration')) {
    return ' Write a duration as 24h or 30d, or make one a number with days() or hours().';
  }
  return isTextual(earlier)
    ? ' Put codes and text in quotation marks.'
    : ' Write numbers without quotation marks.';
}

/** Brings terms that are compared, or that stand in for each other, to one type. */
export function unify(given: Term[]): { terms: Term[]; type: Type } {
  const terms = given.some((term) => isTextual(term.type)) ? given.map(asCode) : given;
  let type: Type = { kind: 'null' };
  for (const term of terms) {
    const common = commonType(type, term.type);
    if (!common) {
      const advice = clashAdvice(type, term.type);
      throw new Mistake(
        `This is ${typeName(term.type)}, but it is set beside ${typeName(type)}.${advice}`,
        term.span,
      );
    }
    type = common;
  }
  return { terms, type };
}

/** The items of a list, written in place or named. */
export function itemsOf(term: Term): Term[] | undefined {
  const list = unnamed(term);
  if (list.kind !== 'list') return undefined;
  if (list === term) return list.items;
  // Anything but plain values would be lifted out from under its own definition's horizon.
  if (list.items.some((item) => item.kind !== 'literal')) {
    throw new Mistake(
      'A named list may hold only plain values. Write this one out here.',
      term.span,
    );
  }
  return list.items.map((item) => ({ ...item, span: term.span }));
}
