// Codes and concepts for clinicians to search, under the catalogue's rules. The caller has checked
// that this person may see the dataset. No count depends on what they typed, so none is limited.
import { codeIndexSchema, dictionaryMatchesSchema, hasCodes } from '@/lib/codes/code-index';
import { hierarchyOf, keyOf, MOST_LISTED, openColumn } from '@/lib/codes/code-index';
import { patientCountSchema } from '@/lib/codes/code-index';
import type { CodeEntry, CodeIndex, DictionaryMatches, PatientCount } from '@/lib/codes/code-index';
import { dictionariesOf } from '@/lib/codes/dictionaries';
import { categoryLength, type CodeTally } from '@/lib/codes/tally';
import { plainWordings } from '@/lib/codes/words';
import type { StoredDataset, Table } from '@/lib/dataset/mapping';
import { discloseCodes, isGroup, mayLookUp } from '@/lib/disclosure/codes';
import { countOf } from '@/lib/disclosure/counts';
import { isLarge, type Policy } from '@/lib/disclosure/policy';
import type { Released } from '@/lib/disclosure/released';
import { precisionOf } from '@/lib/disclosure/study';
import { libraryScope } from '@/lib/language/check/library';
import { formatCount } from '@/lib/present/format';
import { Refusal } from '@/lib/refusal';
import { quoteName } from '@/lib/study/forms/comparison';
import { tableBehind } from '@/lib/study/ready-made/entries';
import { countPatients } from '../vault/codes/count-patients';
import { dictionaryUse, searchDictionary } from '../vault/codes/dictionary';
import { MOST_TALLIED, tallyCodes } from '../vault/codes/tally-codes';
import { codeNames, usableDictionaries } from '../vault/mapping/code-names';
import { releaseOnce, tableNamed, visit, type Visit } from './catalogue-gate';

/** Raise it with any change here that alters an answer. */
const CODES_VERSION = 1;
const MOST_LOOKED_UP = 200;

const TOO_MANY = `It has over ${formatCount(MOST_TALLIED)} different codes, too many to list. Type a code instead.`;
const CUT_SHORT = `Only its ${formatCount(MOST_LISTED)} commonest codes are listed.`;

function codedTable(visitor: Visit, name: string): Table {
  const table = tableNamed(visitor, name);
  if (hasCodes(table, visitor.dataset.stored.mapping)) return table;
  throw new Refusal(`${table.name} has no codes that may be shown. Choose another table.`);
}

async function withUnitNames(stored: StoredDataset, table: Table, entries: CodeEntry[]) {
  const column = openColumn(table, 'unit');
  const values = new Set(entries.flatMap(({ units = [] }) => units.map(({ value }) => value)));
  if (!column || values.size === 0) return entries;
  const codes = [...values].map((code) => ({ code }));
  const names = await codeNames(stored, table, column, codes);
  const named = (value: string) => ({ value, name: names.get(keyOf({ code: value })) ?? value });
  return entries.map((entry) => ({
    ...entry,
    units: entry.units?.map(({ value }) => named(value)),
  }));
}

async function searchableDictionaries(
  stored: StoredDataset,
  table: Table,
  tallies: CodeTally[],
  policy: Policy,
): Promise<string[]> {
  const used = {
    common: tallies.filter(({ common }) => common),
    // A concept above a rare one betrays it as surely.
    rare: tallies.filter((tally) => !tally.common && !isGroup(tally, policy)),
  };
  const names = [];
  for (const dictionary of await usableDictionaries(stored, table, openColumn(table, 'code')!)) {
    const use = await dictionaryUse(stored, dictionary, table, used);
    if (use.common > 0 && mayLookUp(use, policy)) names.push(dictionary.table.name);
  }
  return names;
}

async function indexOf(stored: StoredDataset, table: Table, policy: Policy): Promise<CodeIndex> {
  const heading = { table: table.name, precision: precisionOf(policy) };
  const tallies = await tallyCodes(stored, table, policy);
  if (!tallies) return { ...heading, entries: [], dictionaries: [], note: TOO_MANY };

  const shown = tallies.filter((tally) => tally.common || isGroup(tally, policy));
  const codes = shown.map((tally) => tally.common ?? tally);
  const names = await codeNames(stored, table, openColumn(table, 'code')!, codes);
  const isCategory = (group: CodeTally) =>
    hierarchyOf(table, stored.mapping, group) === 'classification' &&
    group.code.length === categoryLength(group);
  const entries = discloseCodes(shown, names, isCategory, policy);
  return {
    ...heading,
    entries: await withUnitNames(stored, table, entries.slice(0, MOST_LISTED)),
    dictionaries: await searchableDictionaries(stored, table, tallies, policy),
    note: entries.length > MOST_LISTED ? CUT_SHORT : null,
  };
}

function releaseIndex(visitor: Visit, table: Table) {
  const request = { codeIndex: table.name, version: CODES_VERSION };
  return releaseOnce(visitor, request, codeIndexSchema, (stored) =>
    indexOf(stored, table, visitor.policy),
  );
}

/** The codes of one table that enough patients have, with their names and counts. */
export async function releaseCodeIndex(
  datasetVersionId: string,
  tableName: string,
  userId: string,
): Promise<Released<CodeIndex>> {
  const visitor = await visit(datasetVersionId, userId);
  return releaseIndex(visitor, codedTable(visitor, tableName));
}

/** What a table's dictionaries hold for a search, whether or not any patient has it. */
export async function releaseDictionaryMatches(
  datasetVersionId: string,
  { table: tableName, query }: { table: string; query: string },
  userId: string,
): Promise<Released<DictionaryMatches>> {
  const visitor = await visit(datasetVersionId, userId);
  const table = codedTable(visitor, tableName);
  const { dictionaries } = await releaseIndex(visitor, table);
  const request = { dictionaryOf: table.name, query, version: CODES_VERSION };
  return releaseOnce(visitor, request, dictionaryMatchesSchema, async (stored) => {
    const search = { code: query, wordings: plainWordings(query), limit: MOST_LOOKED_UP + 1 };
    const entries = [];
    for (const dictionary of dictionariesOf(stored.mapping, table, openColumn(table, 'code')!)) {
      if (!dictionaries.includes(dictionary.table.name)) continue;
      entries.push(...(await searchDictionary(stored, dictionary, table, search)));
    }
    return { entries: entries.slice(0, MOST_LOOKED_UP), hasMore: entries.length > MOST_LOOKED_UP };
  });
}

/** How many patients have any row of a concept or a table. */
export async function releasePatientCount(
  datasetVersionId: string,
  name: string,
  userId: string,
): Promise<Released<PatientCount>> {
  const visitor = await visit(datasetVersionId, userId);
  const { policy, dataset } = visitor;
  const { mapping } = dataset.stored;
  const isListed = [...mapping.concepts, ...mapping.tables].some((each) => each.name === name);
  const table = isListed ? tableBehind(libraryScope(mapping), name) : undefined;
  if (!table) throw new Refusal('The dataset has no such rows. Reload the page.', 'notFound');

  const entry = table.roles.time ? `${quoteName(name)}.first()` : quoteName(name);
  const request = { patientsWith: name, version: CODES_VERSION };
  return releaseOnce(visitor, request, patientCountSchema, async (stored) => {
    const tally = await countPatients(stored, entry, policy);
    const patients = isLarge(tally, policy) ? countOf(tally, policy) : null;
    return { precision: precisionOf(policy), patients };
  });
}
