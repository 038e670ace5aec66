import { attempt, Mistake } from '../language/mistake';
import { parse } from '../language/syntax/parse';
import { print } from '../language/syntax/print';
import type { Syntax } from '../language/syntax/syntax';

/** Not what stands in a method's brackets or before `at`, where names mean something else. */
function partsOf(syntax: Syntax): Syntax[] {
  if (syntax.kind === 'call') return syntax.args;
  if (syntax.kind === 'arithmetic') return [syntax.left, syntax.right];
  return syntax.kind === 'negate' ? [syntax.operand] : [];
}

function testsIn(syntax: Syntax): Syntax[] {
  const isIf = syntax.kind === 'call' && syntax.name.text.toLowerCase() === 'if';
  const parts = partsOf(syntax);
  const chooses = isIf && parts.every(({ kind }) => kind !== 'null');
  return [...(chooses ? parts.slice(0, 1) : []), ...parts.flatMap(testsIn)];
}

/** The test of each `if` that chooses between two values, and does not merely set one aside. */
export function innerTests(expression: string): string[] {
  const syntax = attempt(() => parse(expression));
  return syntax instanceof Mistake ? [] : testsIn(syntax).map(print);
}
