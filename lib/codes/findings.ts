// What a search of a dataset returns, worded so that it can be copied into an expression.
import { isClosed } from '../catalogue/access';
import type { ReleasedColumn } from '../catalogue/profile';
import type { Column, Concept, Mapping, Table } from '../dataset/mapping';
import { isFlat } from '../dataset/mapping';
import { labelsOfColumn } from '../language/value-labels';
import { formatCount } from '../present/format';
import { shorten } from '../present/shorten';
import { runnableSkills } from '../skills/availability';
import type { LocalSkills } from '../skills/local';
import type { Skill } from '../skills/types';
import { quoteName, quoteText } from '../study/forms/comparison';
import { hierarchyOf, sizeOf, type Hierarchy } from './code-index';
import type { Found } from './find-codes';
import { patternOf } from './selection';

const NAME_LENGTH = 80;
const DESCRIPTION_LENGTH = 220;
const VALUES_LENGTH = 300;

/** A code or a category that a search has shown, and that an expression may therefore use. */
export interface ShownCode {
  table: string;
  column: string;
  code: string;
  system?: string;
  hierarchy: Hierarchy;
  /** No row is known to spell it: it stands only for the codes under it. */
  isGroup?: boolean;
}

export const FINDING_KINDS = ['concept', 'skill', 'column', 'code'] as const;

export interface Finding {
  kind: (typeof FINDING_KINDS)[number];
  /** What a clinician calls it. */
  label: string;
  /** How to write it, and then what it means. */
  line: string;
  codes: ShownCode[];
}

export function conceptFinding({ name, label, kind, unit }: Concept): Finding {
  const what = kind === 'attribute' ? 'a value' : `${kind} rows`;
  const line = `${quoteName(name)}: ${label}, ${what}${unit ? ` in ${unit}` : ''}`;
  return { kind: 'concept', label, line, codes: [] };
}

const skillsByMapping = new WeakMap<Mapping, { localSkills?: LocalSkills; skills: Skill[] }>();

/** The skills that run on a dataset. Checking each is slow, and one request asks several times. */
export function skillsOn(mapping: Mapping, localSkills?: LocalSkills): Skill[] {
  const known = skillsByMapping.get(mapping);
  if (known && known.localSkills === localSkills) return known.skills;
  const skills = runnableSkills(mapping, { localSkills }).map(({ skill }) => skill);
  skillsByMapping.set(mapping, { localSkills, skills });
  return skills;
}

export function withDefaults({ name, parameters }: Skill): string {
  const given = parameters?.map((parameter) => `${parameter.name}: ${parameter.default}`);
  return given ? `${name}(${given.join(', ')})` : name;
}

export function skillFinding(skill: Skill): Finding {
  const line = `${withDefaults(skill)}: a skill. ${shorten(skill.description, DESCRIPTION_LENGTH)}`;
  return { kind: 'skill', label: skill.label, line, codes: [] };
}

/** Undefined for a code that no pattern can spell. */
export function codeFinding({ table, entry, precision }: Found, mapping: Mapping) {
  const { code, system, name, example, patients, under, units } = entry;
  const hierarchy = hierarchyOf(table, mapping, entry);
  const isGroup = patients === undefined && under !== undefined;
  const hasStar = hierarchy === 'classification' && patients === undefined ? true : Boolean(under);
  const pattern = patternOf({ code, system, under: hasStar && hierarchy !== 'descendants' });
  if (pattern === undefined) return undefined;

  const method = hierarchy === 'descendants' ? 'descendants' : 'codes';
  const label = shorten(name ?? (example ? `codes such as ${example}` : code), NAME_LENGTH);
  const size = sizeOf(entry);
  const facts = [
    label !== code && label,
    units?.[0] && `in ${units[0].name}`,
    size > 0 ? `${formatCount(size, precision)} patients` : 'few patients or none',
  ];
  const finding: Finding = {
    kind: 'code',
    label,
    line: `${quoteName(table.name)}.${method}(${quoteText(pattern)}): ${facts.filter(Boolean).join(', ')}`,
    codes: [{ table: table.name, column: table.roles.code!, code, system, hierarchy, isGroup }],
  };
  return finding;
}

export interface Category {
  code: string;
  /** From the dictionary. */
  label?: string;
}

/** A column's dictionary, and the values that the gate has released. */
export function categoriesOf(table: Table, column: Column, profile?: ReleasedColumn): Category[] {
  if (isClosed(column, table)) return [];
  const labels = labelsOfColumn(column)?.byCode ?? new Map<string, string>();
  const levels = profile?.distribution.kind === 'levels' ? profile.distribution.levels : [];
  const released = levels.toSorted((a, b) => b.rows - a.rows).flatMap(({ value }) => value ?? []);
  const codes = new Set([...labels.keys(), ...released]);
  return [...codes].map((code) => ({ code, label: labels.get(code) }));
}

/** It lists as many of `categories` as there is room for, from the first. */
export function columnFinding(
  table: Table,
  column: Column,
  categories: Category[],
  mapping: Mapping,
): Finding {
  const spelt = ({ code, label }: Category) => {
    const value = column.type === 'text' || column.type === 'code' ? quoteText(code) : code;
    return label && label !== code ? `${value}=${shorten(label, NAME_LENGTH)}` : value;
  };
  let used = 0;
  const shown = categories.filter((each) => (used += spelt(each).length + 2) <= VALUES_LENGTH);
  const unshown = categories.length - shown.length;
  const values = [...shown.map(spelt), ...(unshown > 0 ? [`and ${unshown} more`] : [])];

  const meaning = column.label ?? column.description;
  const facts = [meaning && shorten(meaning, NAME_LENGTH), column.type, column.unit];
  const place = isFlat(mapping.layout) ? '' : ` of ${table.name}`;
  const listing = values.length > 0 ? `; values ${values.join(', ')}` : '';
  return {
    kind: 'column',
    label: column.label ?? column.name,
    line: `Column ${quoteName(column.name)}${place}: ${facts.filter(Boolean).join(', ')}${listing}`,
    codes: shown.map(({ code }) => ({
      table: table.name,
      column: column.name,
      code,
      hierarchy: column.type === 'text' ? 'text' : 'none',
    })),
  };
}
