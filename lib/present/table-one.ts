import { POOLED_LABEL, valueOfLine } from '../disclosure/pooling';
import type { Block, Inline, TableRow } from '../documents/model';
import { withColumnLabels } from '../study/check/check';
import type { StudyReading } from '../study/reading';
import {
  isWithheld,
  type DescribeResult,
  type GroupResult,
  type LevelsSummary,
  type NumberSummary,
  type Precision,
} from '../study/results';
import { labelOf, type StudySpec } from '../study/spec';
import { factPath, type PathSegment } from './fact-path';
import { HIDDEN, NOT_AVAILABLE, formatCount, formatFixed, formatP, sentenceCase } from './format';
import {
  countOfLevel,
  formatMeanSd,
  formatMedianIqr,
  formatShare,
  groupHeading,
} from './summary-text';
import { tableOneNote } from './table-one-note';
import { isRankTest, pairLines } from './table-one-pairs';

export type TableBlock = Extract<Block, { type: 'table' }>;

export interface TableOneInput {
  result: DescribeResult;
  spec: StudySpec;
  reading: StudyReading;
  precision: Precision;
  /** The analysis's name in the study, which its facts' paths go through. */
  name?: string;
}

const MAX_LEVELS = 12;
const COMMONEST_LEVELS = 10;

type Summary = NumberSummary | LevelsSummary;

/** Everyone, or one group. */
interface Column {
  heading: string;
  group: GroupResult;
  path: PathSegment[];
}

const MEASURES = { p: 'P', smd: 'SMD' } as const;
type Measure = keyof typeof MEASURES;

interface Layout extends TableOneInput {
  columns: Column[];
  /** The columns after the groups'. Only two groups have an SMD. */
  measures: Measure[];
}

const collator = new Intl.Collator('en-GB', { numeric: true });
const isPool = (level: string) => Number(level.startsWith(POOLED_LABEL));
/** Of bands, "Under 60" comes first and ">50" last. */
const endOf = (level: string) =>
  Number(/^(>|≥|over \d|above \d)/i.test(level)) - Number(/^(<|≤|under \d|below \d)/i.test(level));
const byLabel = (a: string, b: string) =>
  isPool(a) - isPool(b) || endOf(a) - endOf(b) || collator.compare(a, b);

/** Labelled levels go in the order of their codes, so that mild comes before severe. */
export function orderOf(
  { names }: StudyReading,
  variable: string,
): (a: string, b: string) => number {
  const labels = ownValue(names, variable)?.valueLabels?.map(([, label]) => label) ?? [];
  const placeOf = (level: string) => {
    const place = labels.indexOf(labels.includes(level) ? level : (valueOfLine(level) ?? level));
    return place < 0 ? labels.length : place;
  };
  return (a, b) => placeOf(a) - placeOf(b) || byLabel(a, b);
}

const text = (value: string): Inline[] => [{ type: 'text', text: value }];
const fact = (path: PathSegment[], value: string): Inline[] => [
  { type: 'fact', path: factPath(...path), text: value },
];

function ownValue<Value>(record: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

function summaryOf(group: GroupResult, variable: string): Summary | undefined {
  const summary = ownValue(group.variables, variable);
  return summary && !isWithheld(summary) ? summary : undefined;
}

function columnsOf({ result, reading, name = 'table1' }: TableOneInput): Column[] {
  const order = orderOf(reading, result.by ?? '');
  const path = ['analyses', name];
  const groups = Object.entries(result.groups ?? {})
    .sort(([a], [b]) => order(a, b))
    .map(([level, group]) => ({
      heading: groupHeading(level),
      group,
      path: [...path, 'groups', level],
    }));
  return [{ heading: 'Overall', group: result, path }, ...groups];
}

function row(layout: Layout, label: string, cells: Inline[][], comparison?: Inline[][]): TableRow {
  const last = comparison ?? layout.measures.map(() => []);
  return { cells: [text(label), ...cells, ...last] };
}

function sizeRows(layout: Layout): TableRow[] {
  const { columns, precision, reading } = layout;
  const counts = (field: 'entries' | 'patients') =>
    columns.map(({ group, path }) => fact([...path, field], formatCount(group[field], precision)));
  const entries = row(layout, `${sentenceCase(reading.noun.many)}, n`, counts('entries'));
  const isOneEach =
    precision === 'exact' &&
    columns.every(({ group }) => group.entries !== null && group.entries === group.patients);
  if (reading.noun.many === 'patients') return [entries];
  if (isOneEach) return [row(layout, 'Patients, n', counts('patients'))];
  return [entries, row(layout, 'Patients, n', counts('patients'))];
}

/** One cell for each column. `read` gives a figure's place within the summary, and its text. */
function cellsOf(
  layout: Layout,
  variable: string,
  read: (summary: Summary, group: GroupResult) => [PathSegment[], string] | undefined,
): Inline[][] {
  return layout.columns.map(({ group, path }) => {
    const summary = summaryOf(group, variable);
    if (!summary) return text(HIDDEN);
    const figure = read(summary, group);
    if (!figure) return text(NOT_AVAILABLE);
    return fact([...path, 'variables', variable, ...figure[0]], figure[1]);
  });
}

function levelCells(layout: Layout, variable: string, level: string): Inline[][] {
  return cellsOf(layout, variable, (summary) => {
    const count = summary.type === 'number' ? undefined : countOfLevel(summary, level);
    if (count === undefined) return undefined;
    return [['levels', level], formatShare(count, summary.n, layout.precision)];
  });
}

function comparisonCells(layout: Layout, variable: string, summary: Summary): Inline[][] {
  const path = ['analyses', layout.name ?? 'table1', 'variables', variable];
  return layout.measures.map((measure) => {
    const value = summary[measure];
    if (typeof value !== 'number') return text(NOT_AVAILABLE);
    return fact([...path, measure], measure === 'p' ? formatP(value) : formatFixed(value, 2));
  });
}

/** In natural order, so that age bands run upwards; or, when there are too many, the commonest. */
function shownLevels(summary: LevelsSummary, order: typeof byLabel): string[] {
  const levels = Object.keys(summary.levels).sort(order);
  if (levels.length <= MAX_LEVELS) return levels;
  const count = (level: string) => countOfLevel(summary, level) ?? 0;
  return levels
    .sort((a, b) => isPool(a) - isPool(b) || count(b) - count(a))
    .slice(0, COMMONEST_LEVELS);
}

function isCut(summary: Summary | undefined): boolean {
  return summary?.type === 'category' && Object.keys(summary.levels).length > MAX_LEVELS;
}

function missingRows(layout: Layout, variable: string): TableRow[] {
  if (summaryOf(layout.result, variable)?.missing === 0) return [];
  const cells = cellsOf(layout, variable, (summary, group) => [
    ['missing'],
    formatShare(summary.missing, group.entries, layout.precision),
  ]);
  return [row(layout, 'Missing', cells)];
}

function variableRows(layout: Layout, variable: string): TableRow[] {
  const { columns, precision, reading, result, spec } = layout;
  const unit = ownValue(reading.names, variable)?.unit;
  const name = labelOf(spec, variable);
  const label = unit && !name.includes(`(${unit})`) ? `${name} (${unit})` : name;
  const summary = summaryOf(result, variable);
  if (!summary) {
    const cells = columns.map((_, position) => (position === 0 ? text('withheld') : []));
    return [row(layout, label, cells)];
  }

  const comparison = comparisonCells(layout, variable, summary);
  const numbers = columns
    .map(({ group }) => summaryOf(group, variable))
    .filter((each) => each?.type === 'number');
  const numberCells = (field: string, format: typeof formatMeanSd) =>
    cellsOf(layout, variable, (each) =>
      each.type === 'number' ? [[field], format(each, precision, numbers)] : undefined,
    );

  let first: TableRow;
  let details: TableRow[] = [];
  if (summary.type === 'number') {
    // A rank test's p-value stands beside the medians.
    const isOfRanks = (place: number) => layout.measures[place] === 'p' && isRankTest(summary.test);
    const ofMeans = comparison.map((cell, place) => (isOfRanks(place) ? [] : cell));
    const ofRanks = comparison.map((cell, place) => (isOfRanks(place) ? cell : []));
    first = row(layout, `${label}, mean (SD)`, numberCells('mean', formatMeanSd), ofMeans);
    details = [row(layout, 'Median [IQR]', numberCells('median', formatMedianIqr), ofRanks)];
  } else if (summary.type === 'boolean') {
    first = row(layout, `${label}, n (%)`, levelCells(layout, variable, 'true'), comparison);
  } else {
    const noCells = columns.map(() => []);
    first = row(layout, `${label}, n (%)`, noCells, comparison);
    details = shownLevels(summary, orderOf(reading, variable)).map((level) =>
      row(layout, level, levelCells(layout, variable, level)),
    );
  }
  details.push(...missingRows(layout, variable));
  return [first, ...details.map((detail) => ({ ...detail, indented: true }))];
}

function pairRows(layout: Layout): TableRow[] {
  const { result, spec, columns, measures, name = 'table1' } = layout;
  return (result.pairs ?? []).flatMap((pair, position) => {
    const path = ['analyses', name, 'pairs', position];
    const p = isWithheld(pair) || pair.p === null ? [] : fact([...path, 'p'], formatP(pair.p));
    return pairLines(spec, pair).map(({ label, figure, isTested }, line) => {
      const overall = isWithheld(pair) ? text(figure[1]) : fact([...path, ...figure[0]], figure[1]);
      const cells = columns.map((_, column) => (column === 0 ? overall : []));
      const comparison = measures.map((measure) => (measure === 'p' && isTested ? p : []));
      return { ...row(layout, label, cells, comparison), ...(line > 0 && { indented: true }) };
    });
  });
}

/** In the author's order, which a stored result does not keep. The grouping variable heads the columns. */
function variablesOf({ result, spec, name = 'table1' }: TableOneInput): string[] {
  const analysis = ownValue(spec.analyses, name);
  const listed = analysis?.kind === 'describe' ? analysis.variables : [];
  return [...new Set([...listed, ...Object.keys(result.variables)])]
    .filter((variable) => Object.hasOwn(result.variables, variable))
    .filter((variable) => !(result.groups && variable === result.by));
}

function nameOf({ result, spec }: TableOneInput): string | undefined {
  return Object.entries(spec.analyses).find(
    ([, analysis]) =>
      analysis.kind === 'describe' &&
      analysis.by === result.by &&
      analysis.variables.every((variable) => Object.hasOwn(result.variables, variable)),
  )?.[0];
}

/** A `describe` result as a journal's table of characteristics. The caption carries no number. */
export function tableOne(given: TableOneInput): TableBlock {
  const spec = withColumnLabels(given.spec, given.reading);
  const input = { ...given, spec, name: given.name ?? nameOf(given) };
  const { result, reading, precision } = input;
  const columns = columnsOf(input);
  const variables = variablesOf(input);
  const isGiven = (measure: Measure) =>
    variables.some((variable) => typeof summaryOf(result, variable)?.[measure] === 'number');
  const testsPairs = result.pairs?.some((pair) => !isWithheld(pair) && pair.p !== null);
  const measures = (['p', 'smd'] as const).filter(
    (measure) => (columns.length > 1 && isGiven(measure)) || (measure === 'p' && testsPairs),
  );
  const layout = { ...input, columns, measures };
  const rows = [
    ...sizeRows(layout),
    ...variables.flatMap((each) => variableRows(layout, each)),
    ...pairRows(layout),
  ];
  const headings = [
    ...columns.map(({ heading }) => heading),
    ...measures.map((each) => MEASURES[each]),
  ];
  const cut = variables.filter((variable) => isCut(summaryOf(result, variable)));
  const grouping = columns.length > 1 && `“${labelOf(spec, result.by ?? 'group')}”`;

  return {
    type: 'table',
    caption: `Characteristics of the cohort${grouping ? `, overall and by ${grouping}` : ''}`,
    columns: [
      { heading: 'Characteristic', align: 'left' },
      ...headings.map((heading) => ({ heading, align: 'right' as const })),
    ],
    rows,
    note: tableOneNote({ result, spec, reading, precision, variables, rows, measures, cut }),
  };
}
