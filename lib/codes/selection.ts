// The codes that are ticked in the picker, and how they become a list in the study.
import type { Mapping, Table } from '../dataset/mapping';
import { normaliseCode, readCodePattern } from '../language/codes';
import { listed } from '../language/wording';
import { SKILLS } from '../skills/registry';
import { midSentence } from '../present/format';
import { namesIn } from '../study/forms/comparison';
import { nameFor } from '../study/forms/edit';
import { datasetNames } from '../study/forms/offers';
import { expressionOf, type CodeList, type StudySpec } from '../study/spec';
import { hierarchyOf, keyOf, usesDescendants, type Code, type CodeEntry } from './code-index';
import { describeSource, readCodedRows, writeCodedRows, type Source } from './source';
import { systemName } from './systems';

/** A longer list keeps no names, so that the study file stays small. */
const MOST_NAMES_KEPT = 500;
/** So many codes with no name are their own label. */
const MOST_SPELT = 3;

export interface Chosen extends Code {
  name?: string;
  /** This code and everything under it, and not exactly this code. */
  under: boolean;
}

export interface Selection {
  table: Table;
  codes: Chosen[];
  /** Blank for the default. */
  label: string;
  skipsBlanks: boolean;
  onlyUnit?: string;
  /** The unit of its values, as it reads. */
  unit?: string;
  /** The saved list that it is an unchanged copy of. */
  source?: CodeList['source'];
}

/** Undefined for a code that no pattern can spell, such as one with a star in it. */
export function patternOf({ code, system, under }: Omit<Chosen, 'name'>): string | undefined {
  const star = under ? '*' : '';
  // A dot is ignored, and keeps the start of "a:b" from being read as a system.
  const spellings = system ? [`${system}:${code}${star}`] : [code + star, `.${code}${star}`];
  return spellings.find((pattern) => {
    const read = readCodePattern(pattern);
    const isSame = read?.code === normaliseCode(code) && read.system === system;
    return isSame && read.isPrefix === under && read.code !== '' && pattern.length <= 200;
  });
}

export function chosenFrom(pattern: string, name?: string): Chosen | undefined {
  const read = readCodePattern(pattern);
  if (!read) return undefined;
  const code = read.spelling.replace(/^\.(?=.*:)/, '');
  return { code, system: read.system, under: read.isPrefix, name };
}

/** Whether ticking `chosen` takes in this other code. OMOP's descendants are not known here. */
export function covers(chosen: Chosen, other: Code): boolean {
  const isSameSystem = chosen.system === undefined || chosen.system === other.system;
  const [start, code] = [normaliseCode(chosen.code), normaliseCode(other.code)];
  return isSameSystem && (chosen.under ? code.startsWith(start) : code === start);
}

/** A code starts with everything under it, which takes in the rare codes that are not listed. */
export function withEntry(
  selection: Selection | undefined,
  table: Table,
  entry: CodeEntry,
  mapping: Mapping,
): Selection {
  const current = selection ?? { table, codes: [], label: '', skipsBlanks: false };
  const hierarchy = hierarchyOf(table, mapping, entry);
  const under =
    hierarchy === 'descendants'
      ? (current.codes[0]?.under ?? true)
      : hierarchy === 'classification';
  const { code, system, name, units } = entry;
  if (current.codes.some((other) => keyOf(other) === keyOf(entry))) return current;
  return {
    ...current,
    codes: [...current.codes, { code, system, name, under }],
    skipsBlanks: current.codes.length === 0 ? units !== undefined : current.skipsBlanks,
    source: undefined,
  };
}

export function defaultLabel({ table, codes }: Selection, mapping: Mapping): string {
  const [first] = codes;
  if (!first) return '';
  const hierarchy = hierarchyOf(table, mapping, first);
  const spelt = ({ system, code }: Code) => (system ? `${systemName(system)} ${code}` : code);
  const isSpelt = !first.name && hierarchy === 'classification';
  if (isSpelt && codes.length <= MOST_SPELT) return listed(codes.map(spelt), 'or');
  const words = first.name ?? (hierarchy === 'text' ? first.code : `code ${first.code}`);
  const others = codes.length - 1;
  const more = others === 0 ? '' : ` or ${others} other ${others === 1 ? 'code' : 'codes'}`;
  return midSentence(words) + more;
}

export function expressionsOf({ cohort, variables, outcomes }: StudySpec): string[] {
  return [
    ...[cohort.entry, cohort.index].filter((text) => text !== undefined),
    ...cohort.criteria.map(expressionOf),
    ...Object.values(variables),
    ...Object.values(outcomes),
  ];
}

/** How many times the study's expressions name a list. */
export function usesOf(spec: StudySpec, list: string): number {
  return expressionsOf(spec)
    .flatMap(namesIn)
    .filter((name) => name === list.toLowerCase()).length;
}

function methodOf({ table, codes }: Selection, mapping: Mapping) {
  return usesDescendants(table, mapping) && codes[0]?.under ? 'descendants' : 'codes';
}

export function listOf(selection: Selection, mapping: Mapping): CodeList {
  const { table, codes, unit, source } = selection;
  const isOmop = usesDescendants(table, mapping);
  const patterns = new Map(
    codes.flatMap((chosen): [string, string | undefined][] => {
      const pattern = patternOf({ ...chosen, under: chosen.under && !isOmop });
      return pattern === undefined ? [] : [[pattern, chosen.name]];
    }),
  );
  const names = [...patterns].filter((pair): pair is [string, string] => pair[1] !== undefined);
  const keepsNames = names.length > 0 && names.length <= MOST_NAMES_KEPT;
  return {
    label: (selection.label.trim() || defaultLabel(selection, mapping)).slice(0, 300),
    codes: [...patterns.keys()],
    ...(keepsNames && { names: Object.fromEntries(names) }),
    ...(unit && selection.skipsBlanks && { unit: unit.slice(0, 100) }),
    ...(source && { source }),
  };
}

/**
 * The list to put in the study, and the rows that use it. `edited` is the list that was reopened:
 * it is replaced only if nothing else uses it, so that an edit never changes another sentence.
 */
export function placeSelection(
  spec: StudySpec,
  mapping: Mapping,
  selection: Selection,
  edited?: string,
): { name: string; list: CodeList; source: Source } {
  const list = listOf(selection, mapping);
  const lists = spec.codeLists ?? {};
  const taken = [
    ...datasetNames(mapping),
    ...SKILLS.map(({ name }) => name),
    ...Object.keys(lists),
  ];
  const name =
    Object.keys(lists).find((other) => JSON.stringify(lists[other]) === JSON.stringify(list)) ??
    (edited !== undefined && usesOf(spec, edited) <= 1 ? edited : undefined) ??
    nameFor(`${list.label!.slice(0, 40)} codes`, spec, taken);
  const expression = writeCodedRows({
    ...selection,
    method: methodOf(selection, mapping),
    codes: name,
  });
  return { name, list, source: describeSource(expression, mapping, { [name]: list })! };
}

export function withList(spec: StudySpec, name: string, list: CodeList): StudySpec {
  return { ...spec, codeLists: { ...spec.codeLists, [name]: list } };
}

export function withoutList(spec: StudySpec, name: string): StudySpec {
  const others = Object.entries(spec.codeLists ?? {}).filter(([other]) => other !== name);
  return { ...spec, codeLists: others.length > 0 ? Object.fromEntries(others) : undefined };
}

export function codesOfList({ codes, names = {} }: Pick<CodeList, 'codes' | 'names'>): Chosen[] {
  const nameOf = (pattern: string) => (Object.hasOwn(names, pattern) ? names[pattern] : undefined);
  return codes.flatMap((pattern) => chosenFrom(pattern, nameOf(pattern)) ?? []);
}

/** An expression of coded rows as the picker holds it, with the name of the list that it uses. */
export function reopen(expression: string, spec: StudySpec, mapping: Mapping) {
  const rows = readCodedRows(expression, mapping, spec.codeLists);
  if (!rows) return undefined;
  const { table, method, skipsBlanks, onlyUnit } = rows;
  const name = typeof rows.codes === 'string' ? rows.codes : undefined;
  const list: CodeList =
    typeof rows.codes === 'string' ? spec.codeLists![rows.codes]! : { codes: rows.codes };
  const given = codesOfList(list);
  // The picker would take the star of a concept's id for its descendants.
  if (usesDescendants(table, mapping) && given.some(({ under }) => under)) return undefined;

  const codes = given.map((code) => (method === 'descendants' ? { ...code, under: true } : code));
  const { unit, source } = list;
  const selection: Selection = { table, codes, label: '', skipsBlanks, onlyUnit, unit, source };
  const isDefault = list.label === defaultLabel(selection, mapping);
  return { name, selection: { ...selection, label: isDefault ? '' : (list.label ?? '') } };
}

/** The units of the chosen codes, commonest first. Undefined if none is known to have values. */
export function unitsOf({ codes }: Selection, entries: CodeEntry[]): CodeEntry['units'] {
  const keys = new Set(codes.map(keyOf));
  const measured = entries.filter((entry) => entry.units && keys.has(keyOf(entry)));
  if (measured.length === 0) return undefined;
  return [
    ...new Map(measured.flatMap(({ units }) => units!.map((u) => [u.value, u] as const))).values(),
  ];
}

/** Gives it the unit that its values are in, if they are all in one. */
export function withUnit(selection: Selection, units: CodeEntry['units']): Selection {
  const { onlyUnit } = selection;
  if (!units) return selection;
  const kept = units.filter(({ value }) => onlyUnit === undefined || value === onlyUnit);
  return { ...selection, unit: kept.length === 1 ? kept[0]!.name : undefined };
}
