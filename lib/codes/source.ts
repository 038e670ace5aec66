// A source is the rows that a sentence is about: a concept, a table, or some of a table's codes.
import type { Concept, Mapping, Table } from '../dataset/mapping';
import { attempt, Mistake } from '../language/mistake';
import { NameIndex } from '../language/names';
import { parse } from '../language/syntax/parse';
import { isDictionary } from '../language/check/scope';
import type { Syntax } from '../language/syntax/syntax';
import { quoteName, quoteText } from '../study/forms/comparison';
import type { StudySpec } from '../study/spec';

export interface Source {
  expression: string;
  /** How it reads inside a sentence. */
  label: string;
  kind: Exclude<Concept['kind'], 'attribute'> | 'rows';
  unit?: string;
}

/** Some of a table's codes. */
export interface CodedRows {
  table: Table;
  method: 'codes' | 'descendants';
  /** The name of one of the study's lists, or the patterns themselves. */
  codes: string | string[];
  skipsBlanks: boolean;
  /** Only values recorded in this unit. */
  onlyUnit?: string;
}

type CodeLists = StudySpec['codeLists'];

function named<Item extends { name: string }>(items: Item[], name: string): Item | undefined {
  return new NameIndex(items.map((item) => [item.name, item])).get(name);
}

function patientTables(mapping: Mapping): Table[] {
  return mapping.tables.filter((table) => !isDictionary(table, mapping));
}

export function conceptSources({ concepts }: Mapping): (Source & { name: string })[] {
  return concepts.flatMap(({ name, label, kind, unit }) =>
    kind === 'attribute' ? [] : { name, expression: quoteName(name), label, kind, unit },
  );
}

export function tableSources(mapping: Mapping): (Source & { name: string })[] {
  return patientTables(mapping).map(({ name, noun }) => ({
    name,
    expression: quoteName(name),
    label: noun.one,
    kind: 'rows',
  }));
}

export function writeCodedRows({ table, method, codes, skipsBlanks, onlyUnit }: CodedRows): string {
  const given = typeof codes === 'string' ? quoteName(codes) : codes.map(quoteText).join(', ');
  const rows = `${quoteName(table.name)}.${method}(${given})`;
  if (!skipsBlanks) return rows;
  const inUnit = onlyUnit === undefined ? '' : ` and unit == ${quoteText(onlyUnit)}`;
  return `${rows}.where(not missing(value)${inUnit})`;
}

function isName(syntax: Syntax | undefined, text: string): boolean {
  return syntax?.kind === 'name' && syntax.name.text.toLowerCase() === text;
}

function literalOf(syntax: Syntax): string | undefined {
  if (syntax.kind === 'number') return syntax.spelling;
  return syntax.kind === 'text' ? syntax.value : undefined;
}

/** Reads the test that `writeCodedRows` puts in `.where`. */
function readValueTest(test: Syntax): Pick<CodedRows, 'onlyUnit'> | undefined {
  const isBoth = test.kind === 'logic' && test.operator === 'and';
  const [filled, unit, ...more] = isBoth ? test.operands : [test];
  const call = filled?.kind === 'not' ? filled.operand : undefined;
  const isMissing = call?.kind === 'call' && call.name.text.toLowerCase() === 'missing';
  if (!isMissing || !isName(call.args[0], 'value') || more.length > 0) return undefined;
  if (!unit) return {};
  if (unit.kind !== 'compare' || unit.operator !== '==' || !isName(unit.left, 'unit')) return;
  const onlyUnit = literalOf(unit.right);
  return onlyUnit === undefined ? undefined : { onlyUnit };
}

function readCodes(args: Syntax[], lists: CodeLists): CodedRows['codes'] | undefined {
  const [first] = args;
  if (args.length === 1 && first?.kind === 'name') {
    const names = Object.keys(lists ?? {}).map((name) => ({ name }));
    return named(names, first.name.text)?.name;
  }
  const literals = args.flatMap((arg) => (arg.kind === 'list' ? arg.items : arg)).map(literalOf);
  return literals.length > 0 && literals.every((each) => each !== undefined) ? literals : undefined;
}

function codedRowsIn(syntax: Syntax, mapping: Mapping, lists: CodeLists): CodedRows | undefined {
  if (syntax.kind !== 'method') return undefined;
  const { target, args } = syntax;
  const method = syntax.name.text.toLowerCase();
  if (method === 'where') {
    const test = args.length === 1 ? readValueTest(args[0]!) : undefined;
    const rows = test && codedRowsIn(target, mapping, lists);
    return rows && !rows.skipsBlanks ? { ...rows, ...test, skipsBlanks: true } : undefined;
  }
  if ((method !== 'codes' && method !== 'descendants') || target.kind !== 'name') return undefined;
  const table = named(patientTables(mapping), target.name.text);
  const codes = readCodes(args, lists);
  return table && codes ? { table, method, codes, skipsBlanks: false } : undefined;
}

/** The reverse of `writeCodedRows`. */
export function readCodedRows(expression: string, mapping: Mapping, lists: CodeLists) {
  const syntax = attempt(() => parse(expression));
  return syntax instanceof Mistake ? undefined : codedRowsIn(syntax, mapping, lists);
}

const KINDS: [RegExp, Source['kind']][] = [
  [/diagnos|condition|problem/, 'condition'],
  [/drug|prescri|medic|pharmac/, 'drug'],
  [/visit|encounter|admission|stay/, 'encounter'],
];

function kindOf({ table, skipsBlanks }: CodedRows): Source['kind'] {
  if (skipsBlanks) return 'measurement';
  return KINDS.find(([words]) => words.test(table.noun.one.toLowerCase()))?.[1] ?? 'rows';
}

const PATTERNS_NAMED = 3;

function labelOf({ table, method, codes }: CodedRows, lists: CodeLists): string {
  if (typeof codes === 'string') return lists?.[codes]?.label || codes.replaceAll('_', ' ');
  const others = codes.length - PATTERNS_NAMED;
  const listed =
    codes.slice(0, PATTERNS_NAMED).join(', ') + (others > 0 ? ` or ${others} more` : '');
  return `${table.noun.one} ${method === 'codes' ? 'coded' : 'under'} ${listed}`;
}

/** Undefined unless the whole expression is a source. */
export function describeSource(
  expression: string,
  mapping: Mapping,
  lists?: CodeLists,
): Source | undefined {
  const syntax = attempt(() => parse(expression));
  if (syntax instanceof Mistake) return undefined;
  if (syntax.kind === 'name') {
    const found = named([...tableSources(mapping), ...conceptSources(mapping)], syntax.name.text);
    return found && { expression, label: found.label, kind: found.kind, unit: found.unit };
  }
  const rows = codedRowsIn(syntax, mapping, lists);
  if (!rows) return undefined;
  const unit = typeof rows.codes === 'string' ? lists?.[rows.codes]?.unit : rows.onlyUnit;
  return { expression, label: labelOf(rows, lists), kind: kindOf(rows), unit };
}
