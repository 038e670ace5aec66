import { readCodePattern, type CodePattern } from '../codes';
import { asCode, expectKind, itemsOf } from './expect';
import { Mistake } from '../mistake';
import { findField } from './scope';
import type { Span } from '../syntax/syntax';
import { makeTerm, tableOf, unnamed, type NamedCodes, type Patterns, type Term } from '../term';

const BOOLEAN = { kind: 'boolean' } as const;

export function codeListOf(term: Term): NamedCodes | undefined {
  const list = unnamed(term);
  return list.kind === 'codeList' ? list.list : undefined;
}

function patternOf(arg: Term, hasSystem: boolean): CodePattern {
  const literal = unnamed(asCode(arg));
  if (literal.kind !== 'literal' || typeof literal.value !== 'string') {
    throw new Mistake('Write each code in quotation marks, as in "E11.9".', arg.span);
  }
  const pattern = readCodePattern(literal.value);
  if (!pattern) {
    throw new Mistake('Write a whole code, or its start and then a star: "E11*".', arg.span);
  }
  if (pattern.system !== undefined && !hasSystem) {
    throw new Mistake(
      'Nothing here says which code system is used. Leave out the part up to the colon.',
      arg.span,
    );
  }
  return pattern;
}

function checkPatterns(args: Term[], hasSystem: boolean): Patterns {
  const lists = new Set<NamedCodes>();
  const written: CodePattern[] = [];
  for (const arg of args) {
    const list = codeListOf(arg);
    if (!list) {
      written.push(...(itemsOf(arg) ?? [arg]).map((item) => patternOf(item, hasSystem)));
    } else if (!hasSystem && list.patterns.some(({ system }) => system !== undefined)) {
      throw new Mistake(
        `The list "${list.name}" names code systems, and nothing here says which is used. ` +
          'Use it on a table that does, or leave out the part of each code up to the colon.',
        arg.span,
      );
    } else lists.add(list);
  }
  const [first] = lists;
  if (!first) return { patterns: written };
  const given = { listLabels: [...lists].map(({ label }) => label), written };
  // A list on its own keeps its array, which is what its index is remembered by.
  if (lists.size === 1 && written.length === 0) return { patterns: first.patterns, given };
  return { patterns: [...[...lists].flatMap((list) => list.patterns), ...written], given };
}

/** The system that goes with a row's code, if the term is that code and its table has one. */
function systemBeside(code: Term): Term | undefined {
  if (code.kind !== 'field' || tableOf(code.row).roles.code !== code.column.name) return undefined;
  return findField(code.row, 'system', code.span);
}

/** The test that a code fits any of some patterns, lists of patterns and code lists. */
export function matchTerm(
  code: Term,
  args: Term[],
  span: Span,
  systems = systemBeside(code),
): Term {
  expectKind(code, 'code', 'text');
  const checked = checkPatterns(args, systems !== undefined);
  const system = checked.patterns.some((pattern) => pattern.system) ? systems : undefined;
  return makeTerm({ kind: 'matches', code, system, ...checked }, BOOLEAN, span);
}

/** A list's codes where they stand for numbers or ids, which have no prefixes or systems. */
export function wholeNumbersOf({ name, patterns }: NamedCodes, span: Span): string[] {
  const isWhole = ({ spelling, isPrefix, system }: CodePattern) =>
    !isPrefix && system === undefined && /^-?\d{1,18}$/.test(spelling);
  if (patterns.every(isWhole)) return patterns.map(({ spelling }) => spelling);
  throw new Mistake(
    `Only whole numbers will do here, and the list "${name}" holds other codes. Use it with .codes().`,
    span,
  );
}

/** `x in NAME` */
export function inCodeList(operand: Term, listTerm: Term, list: NamedCodes, span: Span): Term {
  if (operand.type.kind !== 'number') return matchTerm(operand, [listTerm], span);
  const items = wholeNumbersOf(list, listTerm.span).map((spelling) =>
    makeTerm({ kind: 'literal', value: Number(spelling), spelling }, operand.type, listTerm.span),
  );
  return makeTerm({ kind: 'in', operand, items, listLabel: list.label }, BOOLEAN, span);
}
