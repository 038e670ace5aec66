// Chooses the checks for a table, from its mapping and from sketches of its columns.
import { wordsOf } from '../../dataset/inference/name-hints';
import type { Column, Mapping, Table } from '../../dataset/mapping';
import { columnNamed } from '../../language/names';
import { isClosed } from '../access';
import { careTimesOf, findLifeEvent, isLifeEvent } from '../dates';
import { SKETCH_DEPTH, type Check, type Sketch } from './check';
import { measurementChecks } from './measurements';
import { suspectCodes } from './missing-codes';
import { limitsOf, quantityNamed } from './quantities';

/** With fewer columns and no id, two patients may well have the same row. */
const COLUMNS_THAT_TELL_ROWS_APART = 15;
/** A value is far when it lies this many times the range of the others beyond them. */
const FAR = 100;
const MANY_VALUES = 4 * SKETCH_DEPTH;

const START_AND_END: [start: RegExp, end: string][] = [
  [/start|begin/, 'end'],
  [/start/, 'stop'],
  [/\bin(?= ?(time|date)|$)/, 'out'],
  [/admission|admit|adm/, 'discharge'],
  [/admit|adm/, 'disch'],
  [/admit|adm/, 'dis'],
];

export function checksOfTable(table: Table, mapping: Mapping): Check[] {
  return [
    ...keyChecks(table, mapping),
    ...orderChecks(table),
    ...dateChecks(table, mapping),
    ...unitChecks(table),
    ...measurementChecks(table, mapping),
  ];
}

function keyChecks(table: Table, mapping: Mapping): Check[] {
  const { person } = table.roles;
  const checks: Check[] = [];
  const hasId = person !== undefined || table.columns.some(({ closed }) => closed === 'identifier');
  if (hasId || table.columns.length >= COLUMNS_THAT_TELL_ROWS_APART) {
    checks.push({ kind: 'duplicateRows' });
  }
  const isOfPatients = table.onePerPerson || table.name === mapping.personTable;
  for (const column of new Set([table.key, isOfPatients ? person : undefined])) {
    if (column !== undefined) checks.push({ kind: 'duplicateKey', column });
  }
  if (person === undefined) return checks;

  checks.push({ kind: 'noPatient', column: person });
  for (const parent of mapping.tables.filter((other) => other !== table)) {
    if (parent.name === mapping.personTable && parent.roles.person !== undefined) {
      checks.push({ kind: 'orphan', column: person, parent, parentColumn: parent.roles.person });
    }
    const { key } = parent;
    const refers = key !== person && key !== table.key && columnNamed(table, key);
    if (key !== undefined && refers) {
      checks.push({ kind: 'orphan', column: key, parent, parentColumn: key });
    }
  }
  return checks;
}

/** A column that is looked up is checked in the table that it comes from. */
function isOwn(column: Column): boolean {
  return column.source.kind !== 'lookup';
}

function orderChecks(table: Table): Check[] {
  const ordered = table.columns.filter(
    (column) => isOwn(column) && !isClosed(column, table) && /time|number/.test(column.type),
  );
  const byWords = new Map(ordered.map((column) => [wordsOf(column.name), column]));
  const { time, end } = table.roles;
  const endOf = (start: Column) => {
    if (start.name === time && end !== undefined) return ordered.find(({ name }) => name === end);
    if (start.source.kind !== 'stored' || !marksTime(start)) return undefined;
    const words = wordsOf(start.name);
    return START_AND_END.filter(([pattern]) => pattern.test(words))
      .map(([pattern, ending]) => byWords.get(words.replace(pattern, ending)))
      .find((column) => column?.type === start.type);
  };
  return ordered.flatMap((start): Check[] => {
    const column = endOf(start)?.name;
    return column === undefined ? [] : [{ kind: 'endsBeforeStart', column, start: start.name }];
  });
}

/** "opstart" and "start_day" may hold a time as a number. "start_weight" does not. */
function marksTime({ name, type }: Column): boolean {
  const words = wordsOf(name);
  return type === 'time' || /^\w+start$|^start$|^adm$|(time|date|day|offset)$/.test(words);
}

function dateChecks(table: Table, mapping: Mapping): Check[] {
  const checks: Check[] = [];
  const birth = findLifeEvent(mapping, 'birth');
  const death = findLifeEvent(mapping, 'death');
  const reaches = (other: Table) => other === table || (table.roles.person && other.roles.person);
  const care = careTimesOf(table).filter(isOwn);
  for (const { name: column } of care) {
    if (birth && reaches(birth.table)) {
      checks.push({ kind: 'beforeBirth', column, life: birth });
      checks.push({ kind: 'tooOld', column, life: birth });
    }
    if (death && reaches(death.table)) checks.push({ kind: 'afterDeath', column, life: death });
  }
  if (birth && death?.table === table && reaches(birth.table)) {
    checks.push({ kind: 'beforeBirth', column: death.column.name, life: birth });
  }
  if (mapping.calendar) return checks;

  for (const column of table.columns) {
    if (column.type !== 'time' || column.source.kind !== 'stored') continue;
    const isPlanned = /valid|expir|due|next|planned|scheduled/i.test(column.name);
    if (!isPlanned) checks.push({ kind: 'future', column: column.name });
    if (!isLifeEvent(column, 'birth')) checks.push({ kind: 'ancient', column: column.name });
  }
  return checks;
}

function unitChecks({ roles: { code, unit, value } }: Table): Check[] {
  return code && unit && value ? [{ kind: 'mixedUnits', column: unit, code }] : [];
}

/** The checks that a column's values call for. */
export function checksOfValues(column: Column, table: Table, sketch: Sketch): Check[] {
  const { name } = column;
  if (column.type !== 'number') {
    // Among many results that are written as text, −1 is one more result.
    const isCode = (word: string) => !/\d/.test(word) || sketch.distinct <= MANY_VALUES;
    return sketch.words.filter(isCode).map((word) => ({ kind: 'missingWord', column: name, word }));
  }
  const quantity = column.valueLabels
    ? undefined
    : quantityNamed(name, column.label, column.description);
  const limits = quantity && limitsOf(quantity, column.unit);
  const suspected = suspectCodes(column, sketch, limits?.[0] ? quantity?.name : undefined);
  const checks = suspected.map((each): Check => ({ kind: 'missingCodes', column: name, ...each }));
  const except = suspected.flatMap(({ codes }) => codes);

  // Where each row has a code, one column holds measurements of very different sizes.
  const isOneScale = table.roles.code === undefined && sketch.distinct > MANY_VALUES;
  if (quantity && limits) {
    checks.push({ kind: 'implausible', column: name, quantity: quantity.name, limits, except });
    const { scales } = quantity;
    if (scales) checks.push({ kind: 'twoScales', column: name, scales, except });
  } else if (isOneScale) {
    const [low] = sketch.lowest.at(-1)!;
    const [high] = sketch.highest.at(-1)!;
    const reach = FAR * (high - low);
    if (sketch.lowest[0]![0] < low - reach || sketch.highest[0]![0] > high + reach) {
      checks.push({ kind: 'farValues', column: name, limits: [low - reach, high + reach], except });
    }
  }
  return checks;
}
