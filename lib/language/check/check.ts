import { readDuration } from '../calendar';
import { requireCalendar } from './calendar';
import { checkCall, isFunction, unknownFunction } from './functions';
import { checkMethod, isMethod } from './methods';
import {
  BOOLEAN,
  checkArithmetic,
  checkAt,
  checkComparison,
  checkMembership,
  checkNegation,
} from './operators';
import { expectKind, expectScalar } from './expect';
import { Mistake } from '../mistake';
import { suggestion } from '../names';
import { parse } from '../syntax/parse';
import { hasOneRowEach, isDictionary, requireField, withinRow } from './scope';
import type { CheckPart, Lookup, Scope } from './scope';
import type { Span, Syntax, SyntaxOf } from '../syntax/syntax';
import { makeTerm, MAX_DEPTH, sourceOf, tooDeep, type Scalar, type Term } from '../term';
import { typeName, type ScalarKind } from '../types';

/** Parses an expression and gives its names their meaning. Throws a Mistake at the first fault. */
export function checkExpression(text: string, scope: Scope, depth = 0): Term {
  return checkSyntax(parse(text), scope, depth);
}

export function checkName(name: Lookup, scope: Scope, depth = 0): Term {
  const term = scope.find(name, depth);
  if (term) return term;
  const advice = suggestion(name.text, scope.names(), 'Check its spelling, or define it.');
  throw new Mistake(
    `There is no variable, column, table or concept called "${name.text}". ${advice}`,
    name.span,
  );
}

function literal(kind: ScalarKind, value: Scalar, spelling: string, span: Span): Term {
  if (typeof value === 'number' && !Number.isFinite(value)) {
    throw new Mistake('This number is too large.', span);
  }
  return makeTerm({ kind: 'literal', value, spelling }, { kind }, span);
}

export function checkSyntax(syntax: Syntax, scope: Scope, depth: number): Term {
  const { span } = syntax;
  if (depth > MAX_DEPTH) throw tooDeep(span);
  const check: CheckPart = (part, cursor) =>
    checkSyntax(part, cursor ? withinRow(scope, cursor) : scope, depth + 1);

  switch (syntax.kind) {
    case 'number':
      return literal('number', Number(syntax.spelling), syntax.spelling, span);
    case 'duration': {
      const { amount, length } = readDuration(syntax.spelling);
      return literal('duration', Math.round(amount * length), syntax.spelling, span);
    }
    case 'text':
      return literal('text', syntax.value, `"${syntax.value}"`, span);
    case 'boolean':
      return literal('boolean', syntax.value, String(syntax.value), span);
    case 'null':
      return literal('null', null, 'null', span);
    case 'list': {
      if (syntax.items.length === 0) throw new Mistake('This list is empty. Add a value.', span);
      const items = syntax.items.map((item) => expectScalar(check(item)));
      return makeTerm({ kind: 'list', items }, { kind: 'list' }, span);
    }
    case 'name':
      return checkName(syntax.name, scope, depth + 1);
    case 'call':
      if (!isFunction(syntax.name.text)) return checkSkillCall(syntax, check, scope, depth + 1);
      return requireCalendar(checkCall(syntax, check, scope.mapping), scope.mapping);
    case 'field':
      return checkField(syntax, checkTarget(syntax.target, scope, depth + 1), scope);
    case 'method':
      return checkMethod(
        syntax,
        checkTarget(syntax.target, scope, depth + 1),
        check,
        scope.mapping,
      );
    case 'not': {
      const operand = expectKind(check(syntax.operand), 'boolean');
      return makeTerm({ kind: 'not', operand }, BOOLEAN, span);
    }
    case 'logic': {
      const operands = syntax.operands.map((operand) => expectKind(check(operand), 'boolean'));
      return makeTerm({ kind: 'logic', operator: syntax.operator, operands }, BOOLEAN, span);
    }
    case 'negate':
      return checkNegation(syntax, check);
    case 'compare':
      return checkComparison(syntax, check);
    case 'in':
      return checkMembership(syntax, check);
    case 'arithmetic':
      return checkArithmetic(syntax, check);
    case 'at':
      return checkAt(syntax, check);
  }
}

function checkSkillCall(
  { name, args, named = [], span }: SyntaxOf<'call'>,
  check: CheckPart,
  scope: Scope,
  depth: number,
): Term {
  const given = named.map((argument) => ({ name: argument.name, term: check(argument.value) }));
  const term = scope.callSkill(name, given, depth);
  if (!term) throw unknownFunction(name, named.length > 0 ? scope.names() : []);
  if (args[0]) {
    throw new Mistake(
      'A skill takes each value by name, as in baseline: 90d. Add the name, or leave the value out.',
      args[0].span,
    );
  }
  return { ...term, span };
}

/** Before a dot a column makes no sense, so OMOP's `person` is the table there, and not the role. */
function checkTarget(syntax: Syntax, scope: Scope, depth: number): Term {
  if (syntax.kind !== 'name') return checkSyntax(syntax, scope, depth);
  const term = checkName({ ...syntax.name, beforeDot: true }, scope, depth + 1);
  if (term.kind !== 'field') return term;
  const { mapping } = scope;
  const wanted = syntax.name.text.toLowerCase();
  const table = mapping.tables.find(({ name }) => name.toLowerCase() === wanted);
  if (!table || isDictionary(table, mapping)) return term;
  return makeTerm({ kind: 'table', table }, { kind: 'rows', table }, term.span);
}

function checkField({ name, span }: SyntaxOf<'field'>, target: Term, scope: Scope): Term {
  const { type } = target;
  if (type.kind === 'row') return requireField(target, name, span);
  if (type.kind !== 'rows') {
    throw new Mistake(
      `Only a row has columns, and what comes before ".${name.text}" is ${typeName(type)}.`,
      name.span,
    );
  }
  if (hasOneRowEach(type.table, scope.mapping)) {
    const rowType = { kind: 'row', ...sourceOf(target), isEntry: false } as const;
    const row = makeTerm({ kind: 'pick', rows: target, which: 'only' }, rowType, target.span);
    return requireField(row, name, span);
  }
  if (isMethod(name.text)) throw new Mistake(`Add brackets: .${name.text}()`, name.span);
  const example = type.table.roles.time ? `.last().${name.text}` : `.max(${name.text})`;
  throw new Mistake(
    `A patient may have several ${type.table.noun.many}. Say which one, as in ${example}.`,
    name.span,
  );
}
