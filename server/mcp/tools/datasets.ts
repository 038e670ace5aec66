import { z } from 'zod';
import { codeTables, usesDescendants } from '@/lib/codes/code-index';
import { matchCodes, type Found } from '@/lib/codes/find-codes';
import { ranked } from '@/lib/codes/search';
import { patternOf } from '@/lib/codes/selection';
import { isFlat, type Column, type Mapping, type Table } from '@/lib/dataset/mapping';
import type { DatasetProfile } from '@/lib/dataset/profile';
import { hasOneRowEach, isDictionary } from '@/lib/language/check/scope';
import { Refusal } from '@/lib/refusal';
import type { Skill } from '@/lib/skills/types';
import { quoteName } from '@/lib/study/forms/comparison';
import { suggestionsFor } from '@/lib/study/forms/suggestions';
import { datasetId, mcpTool } from '../define';
import { MAIN_TOPIC, readGuide } from '../guide';

const MOST_COLUMNS = 150;
const MOST_CODES = 30;
const MOST_LEVELS = 50;

const tableName = z.string().max(1000);

export function datasetSummary({ name, version, layout, synthetic, openReason }: DatasetProfile) {
  return { name, version, layout, synthetic, access: openReason === null ? 'protected' : 'open' };
}

function tableNamed(tables: Table[], name: string): Table {
  const table = tables.find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (table) return table;
  const names = tables.map((each) => each.name).join(', ') || 'none';
  throw new Refusal(`That table cannot be used here. Those that can: ${names}.`, 'notFound');
}

function columnSummary(column: Column) {
  const { name, type, label, unit, valueLabels, closed, afterOutcome } = column;
  return { name, type, label, unit, valueLabels, closed, afterOutcome };
}

function tableDetail(table: Table, from: number) {
  const next = from + MOST_COLUMNS;
  return {
    table: table.name,
    roles: table.roles,
    columns: table.columns.slice(from, next).map(columnSummary),
    ...(table.columns.length > next && { more: `Call again with fromColumn ${next}.` }),
  };
}

function outline(mapping: Mapping, skills: Skill[]) {
  const kinds = [...new Set(mapping.concepts.map(({ kind }) => kind))];
  const namesOf = (kind: string) =>
    mapping.concepts
      .filter((concept) => concept.kind === kind)
      .map(({ name, unit }) => (unit ? `${name} (${unit})` : name));
  return {
    calendar: mapping.calendar ?? 'real',
    concepts: Object.fromEntries(kinds.map((kind) => [kind, namesOf(kind)])),
    skills: skills.map((skill) => {
      const given = skill.parameters?.map((each) => `${each.name}: ${each.default}`).join(', ');
      const use = given ? `${skill.name}(${given})` : skill.name;
      return `${use}: ${skill.label}${skill.isOutcome ? ' (outcome only)' : ''}`;
    }),
    tables: mapping.tables
      .filter((table) => !isDictionary(table, mapping))
      .map((table) => table.name + (hasOneRowEach(table, mapping) ? ' (one row a patient)' : '')),
  };
}

function codeSummary({ table, entry, precision }: Found, mapping: Mapping) {
  const hasUnder = entry.under !== undefined;
  const descends = hasUnder && usesDescendants(table, mapping);
  const pattern = patternOf({ ...entry, under: hasUnder && !descends });
  const method = descends ? 'descendants' : 'codes';
  return {
    name: entry.name ?? (entry.example && `A group of codes, such as: ${entry.example}`),
    rows: pattern && `${quoteName(table.name)}.${method}(${JSON.stringify(pattern)})`,
    patients: entry.under ?? entry.patients ?? null,
    precision,
    units: entry.units?.map(({ name }) => name),
  };
}

export const datasetTools = {
  read_guide: mcpTool({
    title: 'Read the language guide',
    description:
      'The guide to specs and their expression language. Read it before you first write a spec: the language is not SQL or Python.',
    effect: 'reads',
    input: {
      topic: z
        .string()
        .max(100)
        .default(MAIN_TOPIC)
        .describe('The main guide ends with the other topics, which have worked examples.'),
    },
    run: ({ topic }) => readGuide(topic),
  }),

  list_datasets: mcpTool({
    title: 'List datasets',
    description:
      'The datasets on which you may start a study. A protected one needs a reviewer’s approval before a run; an open one does not. One kept to on-premises models is listed only if this token is marked so.',
    effect: 'reads',
    input: {},
    run: async (_, { call }) => ({
      datasets: (await call('listGrantedDatasets')).map((dataset) => ({
        datasetId: dataset.id,
        ...datasetSummary(dataset),
        description: dataset.description,
      })),
    }),
  }),

  describe_dataset: mcpTool({
    title: 'Describe a dataset',
    description:
      'The names that expressions may use: concepts (prefer these), skills (ready-made scores and definitions) and tables, with the ready-made studies that fit. With `table`, or for a flat file, the columns. A closed column can be tested but never analysed.',
    effect: 'reads',
    input: {
      datasetId,
      table: tableName.optional().describe('A table whose columns are wanted.'),
      fromColumn: z.int().min(0).default(0).describe('How many columns to skip, in a wide table.'),
    },
    async run({ datasetId, table, fromColumn }, { call }) {
      const { mapping, census, ...dataset } = await call('getGrantedDataset', { datasetId });
      if (table !== undefined) return tableDetail(tableNamed(mapping.tables, table), fromColumn);
      const { patients, precision } = census;
      const about = { ...datasetSummary(dataset), patients, precision };
      const [first] = mapping.tables;
      if (first && isFlat(mapping.layout)) return { ...about, ...tableDetail(first, fromColumn) };
      const { templates } = await call('listTemplates', { datasetId });
      return {
        ...about,
        ...outline(mapping, await call('listRunnableSkills', { datasetId })),
        templates: templates
          .filter(({ id, lacks }) => lacks.length === 0 && id !== 'newUsers')
          .map(({ id, question }) => ({ template: id, question })),
      };
    },
  }),

  profile_column: mcpTool({
    title: 'Profile a column',
    description:
      'A column’s common values or its histogram, and how often it is missing. Use it to learn how values are spelt before you compare with one. Rare values are pooled.',
    effect: 'reads',
    input: {
      datasetId,
      table: tableName.describe('From describe_dataset.'),
      column: z.string().max(1000).describe('One of that table’s columns.'),
    },
    async run(input, { call }) {
      const [column] = (await call('getGrantedColumnProfile', input)).columns;
      if (column?.distribution.kind !== 'levels') return { ...column };
      const { levels } = column.distribution;
      const commonest = levels.toSorted((a, b) => b.rows - a.rows).slice(0, MOST_LEVELS);
      const notListed = levels.length - commonest.length;
      return { ...column, distribution: { kind: 'levels', levels: commonest, notListed } };
    },
  }),

  search_codes: mcpTool({
    title: 'Search codes',
    description:
      'Finds the diagnoses, drugs, procedures and tests that this dataset records, by words or by code. Each match has the expression for its rows. Codes that few patients have are not listed. Search for one thing at a time.',
    effect: 'reads',
    input: {
      datasetId,
      query: z.string().trim().min(2).max(200).describe('Such as "heart failure" or "I50".'),
      table: tableName.optional().describe('Search this table alone, which is quicker.'),
    },
    async run({ datasetId, query, table: only }, { call }) {
      const { mapping } = await call('getGrantedDataset', { datasetId });
      const coded = codeTables(mapping);
      if (coded.length === 0) {
        throw new Refusal('This dataset has no tables of codes. Use profile_column instead.');
      }
      const indexes = [];
      for (const table of only === undefined ? coded : [tableNamed(coded, only)]) {
        const index = await call('getGrantedCodeIndex', { datasetId, table: table.name });
        indexes.push({ table, index });
      }
      const found = ranked(matchCodes(indexes, query));
      const matches = found.slice(0, MOST_CODES).map((each) => codeSummary(each, mapping));
      return { matches, notListed: found.length - matches.length };
    },
  }),

  suggest_definitions: mcpTool({
    title: 'Suggest definitions',
    description:
      'Ready-made expressions that are known to work on this dataset. With no `entry`, the entries and indexes to choose from. With one, criteria, variables and outcomes for it. A flat file has none.',
    effect: 'reads',
    input: {
      datasetId,
      entry: z.string().max(4000).optional().describe('The chosen entry’s expression.'),
      index: z.string().max(4000).optional().describe('The chosen index’s expression.'),
    },
    async run({ datasetId, entry, index }, { call }) {
      const { mapping } = await call('getGrantedDataset', { datasetId });
      const { entries, criteria, variables, outcomes } = suggestionsFor(mapping, entry, index);
      if (entry === undefined) return { entries: entries.map(({ group, ...each }) => each) };
      const byName = (pieces: typeof outcomes) =>
        Object.fromEntries(pieces.map(({ name, expression }) => [name, expression]));
      return { criteria, variables: byName(variables), outcomes: byName(outcomes) };
    },
  }),
};
