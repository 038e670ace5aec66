import { skillsOn, withDefaults } from '@/lib/codes/findings';
import { isFlat, type Column, type Concept, type Mapping, type Table } from '@/lib/dataset/mapping';
import { hasOneRowEach } from '@/lib/language/check/scope';
import { labelsOfColumn } from '@/lib/language/value-labels';
import { shorten } from '@/lib/present/shorten';
import type { Skill } from '@/lib/skills/types';
import { quoteName } from '@/lib/study/forms/comparison';
import type { AgentContext } from './context';
import { dataBlock, datasetLine, listWithin } from './prompt';

// In characters.
const TABLE_BUDGET = 1000;
const FLAT_COLUMNS_BUDGET = 5000;
const NAMES_BUDGET = 1200;
const SKILLS_BUDGET = 700;
const LABEL_BUDGET = 40;
const VALUE_LABELS_BUDGET = 120;

const CONCEPT_HEADINGS: Record<Concept['kind'], string> = {
  attribute: 'Values of the patient',
  encounter: 'Encounters (rows)',
  measurement: 'Measurements (rows, each with a value)',
  condition: 'Conditions (rows)',
  drug: 'Drugs (rows)',
};

type Source = Pick<AgentContext, 'dataset' | 'mapping' | 'published'>;

/** What kinds of thing the dataset holds: enough to plan a study, not to write an expression. */
export function datasetOutline(source: Source): string {
  return dataBlock('dataset', outlineLines(source).join('\n'));
}

export function outlineLines({ dataset, mapping }: Source): string[] {
  const flat = isFlat(mapping.layout) ? mapping.tables[0] : undefined;
  const tables = mapping.tables.filter(({ roles }) => roles.person).map(({ name }) => name);
  const lines = flat
    ? [flatLine(flat, '')]
    : [`Tables: ${listWithin(tables, NAMES_BUDGET)}`, ...conceptLines(mapping)];
  return [datasetLine(dataset), ...lines];
}

/**
 * The names that an expression may use, in about `room` characters. Columns are spelt out while
 * there is room, first for the tables that `focus` mentions; the other tables are only named.
 */
export function datasetNames(
  { dataset, mapping, published }: Source,
  focus: string,
  room = 6000,
  { withSkills = true } = {},
): string {
  const flat = isFlat(mapping.layout) ? mapping.tables[0] : undefined;
  const skills = withSkills ? skillLines(skillsOn(mapping, published)) : [];
  const names = [datasetLine(dataset), ...conceptLines(mapping), ...skills];
  const left = Math.max(room - names.join('\n').length, TABLE_BUDGET);
  const columns = flat ? [flatLine(flat, focus, left)] : tableLines(mapping, focus, left);
  return dataBlock('dataset', [...names, ...columns].join('\n'));
}

export function columnList(table: Table, focus: string, budget = FLAT_COLUMNS_BUDGET): string {
  const isWanted = ({ name, label }: Column) =>
    mentions(focus, name) || (label !== undefined && mentions(focus, label));
  const columns = table.columns.toSorted((a, b) => Number(isWanted(b)) - Number(isWanted(a)));
  // Names come first: meanings are added for all where there is room, or else for those asked about.
  const full = columns.map((column) => describeColumn(column) + meaningOf(column));
  const hasRoom = full.join(', ').length <= budget;
  return listWithin(
    columns.map((column, place) =>
      hasRoom || isWanted(column) ? full[place]! : describeColumn(column),
    ),
    budget,
  );
}

function flatLine(table: Table, focus: string, budget?: number): string {
  return `One table with no times. Columns: ${columnList(table, focus, budget)}`;
}

function conceptLines({ concepts }: Mapping): string[] {
  return Object.entries(CONCEPT_HEADINGS).flatMap(([kind, heading]) => {
    const names = concepts
      .filter((concept) => concept.kind === kind)
      .map(({ name, unit }) => (unit ? `${name} (${unit})` : name));
    return names.length > 0 ? [`${heading}: ${listWithin(names, NAMES_BUDGET)}`] : [];
  });
}

/** Little more than names: a model knows what `sofa` and `egfr` are. */
function skillLines(runnable: Skill[]): string[] {
  // The parts of a score come last, so that they are the first to go when room is short.
  const isPart = ({ name }: Skill) => runnable.some((other) => name.startsWith(`${other.name}_`));
  const line = (heading: string, isOutcome: boolean) => {
    const names = runnable
      .filter((skill) => Boolean(skill.isOutcome) === isOutcome)
      .sort((a, b) => Number(isPart(a)) - Number(isPart(b)))
      .map((skill) => (isOutcome ? withDefaults(skill) : skill.name));
    return names.length > 0 ? [`${heading}: ${listWithin(names, SKILLS_BUDGET)}`] : [];
  };
  return [
    ...line('Skills (values at the index, used by name)', false),
    ...line('Skills that look ahead (outcomes and criteria only)', true),
  ];
}

function tableLines(mapping: Mapping, focus: string, budget: number): string[] {
  const expressions = mapping.concepts.map((concept) => concept.expression).join(' ');
  const rank = (table: Table) => {
    // A table with a key of its own holds patients, admissions or stays, where most entries start.
    if (table.key && mapping.concepts.some(({ expression }) => expression === table.name)) return 0;
    if (table.name === mapping.personTable) return 0;
    if (mentions(focus, table.name)) return 1;
    return mentions(expressions, table.name) ? 2 : 3;
  };
  // A dictionary belongs to no patient, so an expression cannot use it.
  const tables = mapping.tables.filter((table) => table.roles.person);

  const lines: string[] = [];
  const others: string[] = [];
  // Naming the tables that do not fit takes room too.
  let room = Math.max(budget - tables.map(({ name }) => name).join(', ').length, TABLE_BUDGET);
  for (const table of tables.toSorted((a, b) => rank(a) - rank(b))) {
    const line = tableLine(table, mapping, focus);
    if (line.length <= room) {
      lines.push(line);
      room -= line.length;
    } else {
      others.push(table.name);
    }
  }
  return others.length > 0
    ? [...lines, `Other tables: ${listWithin(others, NAMES_BUDGET)}`]
    : lines;
}

function tableLine(table: Table, mapping: Mapping, focus: string): string {
  const roles = (['time', 'end', 'code', 'value'] as const)
    .filter((role) => table.roles[role])
    .map((role) => `${role}=${table.roles[role]}`);
  if (hasOneRowEach(table, mapping)) roles.push('one row each');
  else if (table.key) roles.push(`key=${table.key}`);
  const heading = roles.length > 0 ? `${table.name} [${roles.join(' ')}]` : table.name;
  return `Table ${heading}: ${columnList(table, focus, TABLE_BUDGET)}`;
}

function describeColumn({ name, type, closed, afterOutcome }: Column): string {
  return `${quoteName(name)}:${closed ? 'closed' : type}${afterOutcome ? ' (after outcome)' : ''}`;
}

/** Its label, unit and value labels, all of which come from a dictionary and not from rows. */
function meaningOf(column: Column): string {
  if (column.closed || column.type === 'time') return '';
  const words = [column.label && shorten(column.label, LABEL_BUDGET), column.unit].filter(Boolean);
  const labels = [...(labelsOfColumn(column)?.byCode ?? [])].map(
    ([code, label]) => `${code}=${shorten(label, LABEL_BUDGET)}`,
  );
  const said = words.length > 0 ? ` (${words.join('; ')})` : '';
  return labels.length > 0 ? `${said} {${listWithin(labels, VALUE_LABELS_BUDGET)}}` : said;
}

function mentions(text: string, name: string): boolean {
  return text.toLowerCase().includes(name.toLowerCase());
}
