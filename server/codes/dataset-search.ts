// One search of a dataset's concepts, skills, columns, categories and codes. It reads the mapping,
// and what the gate releases to this person in the catalogue and the code picker.
import { isClosed } from '@/lib/catalogue/access';
import type { Place } from '@/lib/catalogue/dates';
import { codeTables, keyOf } from '@/lib/codes/code-index';
import { matchCodes, type Found, type TableIndex } from '@/lib/codes/find-codes';
import { categoriesOf, codeFinding, columnFinding, skillsOn } from '@/lib/codes/findings';
import { conceptFinding, skillFinding, type Category, type Finding } from '@/lib/codes/findings';
import { ranked, Searcher, type Described } from '@/lib/codes/search';
import { covers } from '@/lib/codes/selection';
import { isFlat, type Mapping, type Table } from '@/lib/dataset/mapping';
import { libraryScope } from '@/lib/language/check/library';
import { hasOneRowEach, isDictionary } from '@/lib/language/check/scope';
import type { LocalSkills } from '@/lib/skills/local';
import { tableBehind } from '@/lib/study/ready-made/entries';
import { isAskedAbout } from '@/lib/study/ready-made/pieces';
import { releaseColumnProfiles } from '../release/catalogue';
import { releaseCodeIndex, releaseDictionaryMatches } from '../release/codes';

const MOST_OF_A_KIND = 4;
const MOST_CODES_OF_A_TABLE = 12;
/** Each column's values take a scan, once for each version of the dataset. */
const MOST_COLUMNS_READ = 60;

/** The caller has checked that this person may see the dataset. */
export interface SearchedDataset {
  datasetVersionId: string;
  mapping: Mapping;
  userId: string;
  published?: LocalSkills;
  signal?: AbortSignal;
}

export interface SearchResult {
  findings: Finding[];
  /** Codes that match as well, and were left out for room. */
  more: number;
}

/** Never by a slip of typing, which would offer hypertension for hypotension. */
function matching<Item>(items: Item[], describe: (item: Item) => Described, query: string) {
  return ranked(new Searcher(items, describe).search(query), false);
}

/** Where there are too many, a code gives way to a group that holds it. */
function withoutCovered(found: Found[]): Found[] {
  if (found.length <= MOST_CODES_OF_A_TABLE) return found;
  const groups = found.slice(0, MOST_CODES_OF_A_TABLE).filter(({ entry }) => entry.under);
  return found.filter((each) =>
    groups.every((group) => group === each || !covers({ ...group.entry, under: true }, each.entry)),
  );
}

export class DatasetSearch {
  private readonly mapping: Mapping;
  private readonly indexes = new Map<Table, TableIndex>();
  private readonly categories = new Map<Place['column'], Category[]>();

  constructor(private readonly dataset: SearchedDataset) {
    this.mapping = dataset.mapping;
  }

  async find(query: string): Promise<SearchResult> {
    const codes: Finding[] = [];
    let more = 0;
    for (const table of codeTables(this.mapping)) {
      const found = await this.codesIn(table, query);
      codes.push(...found.findings);
      more += found.more;
    }
    return { findings: [...this.named(query), ...codes, ...(await this.columns(query))], more };
  }

  /** The same within one column. With no match among a column's categories, it lists them. */
  async findIn({ table, column }: Place, query: string): Promise<Finding[]> {
    if (isClosed(column, table)) return [];
    const isListed = column.name === table.roles.code && codeTables(this.mapping).includes(table);
    if (isListed) return (await this.codesIn(table, query)).findings;
    const categories = await this.categoriesIn({ table, column });
    return [this.describe({ table, column }, categories, query)];
  }

  /** A column's dictionary, and those of its values that may be shown. */
  async categoriesIn({ table, column }: Place): Promise<Category[]> {
    const known = this.categories.get(column);
    if (known) return known;
    const { datasetVersionId, userId, signal } = this.dataset;
    signal?.throwIfAborted();
    const profile = await releaseColumnProfiles(datasetVersionId, table.name, userId, [
      column.name,
    ]);
    const categories = categoriesOf(table, column, profile.columns[0]);
    this.categories.set(column, categories);
    return categories;
  }

  private named(query: string): Finding[] {
    const byName = ({ name, label }: { name: string; label: string }) => ({
      text: `${label} ${name}`,
    });
    const concepts = matching(this.mapping.concepts.filter(isAskedAbout), byName, query);
    const all = skillsOn(this.mapping, this.dataset.published);
    const skills = new Set([
      ...matching(all, ({ name }) => ({ text: name }), query),
      ...matching(all, byName, query),
    ]);
    return [
      ...concepts.slice(0, MOST_OF_A_KIND).map(conceptFinding),
      ...[...skills].slice(0, MOST_OF_A_KIND).map(skillFinding),
    ];
  }

  private async indexOf(table: Table): Promise<TableIndex> {
    const { datasetVersionId, userId, signal } = this.dataset;
    signal?.throwIfAborted();
    const known = this.indexes.get(table) ?? {
      table,
      index: await releaseCodeIndex(datasetVersionId, table.name, userId),
    };
    this.indexes.set(table, known);
    return known;
  }

  private async codesIn(table: Table, query: string): Promise<SearchResult> {
    const listed = await this.indexOf(table);
    const common = ranked(matchCodes([listed], query), false);
    const keys = new Set(common.map(({ entry }) => keyOf(entry)));
    const hasRoom = common.length < MOST_CODES_OF_A_TABLE;
    const rare = hasRoom ? await this.lookUp(listed, query) : [];
    const found = withoutCovered([
      ...common,
      ...rare.filter(({ entry }) => !keys.has(keyOf(entry))),
    ]);
    const shown = found.slice(0, MOST_CODES_OF_A_TABLE);
    return {
      findings: shown.flatMap((each) => codeFinding(each, this.mapping) ?? []),
      more: found.length - shown.length,
    };
  }

  private async lookUp({ table, index }: TableIndex, query: string): Promise<Found[]> {
    if (index.dictionaries.length === 0 || query.length < 2) return [];
    const { datasetVersionId, userId } = this.dataset;
    const asked = { table: table.name, query };
    const { entries } = await releaseDictionaryMatches(datasetVersionId, asked, userId);
    return ranked(matchCodes([{ table, index: { ...index, entries } }], query), false);
  }

  /** Those that match by name, and those with a category that matches. */
  private async columns(query: string): Promise<Finding[]> {
    const places = this.openColumns();
    const byName = matching(
      places,
      ({ column }) => ({ text: [column.name, column.label, column.description].join(' ') }),
      query,
    );
    const brief = this.briefTables();
    const read = places
      .filter(({ table, column }) => brief.has(table) && column.type === 'text')
      .slice(0, MOST_COLUMNS_READ);
    for (const place of read) await this.categoriesIn(place);
    const known = ({ table, column }: Place) =>
      this.categories.get(column) ?? categoriesOf(table, column);
    const byValue = places.filter((place) => matchingCategories(known(place), query).length > 0);

    const findings = [];
    for (const place of new Set([byValue, byName].flatMap((all) => all.slice(0, MOST_OF_A_KIND)))) {
      const hasWords = ['text', 'code'].includes(place.column.type);
      const isRead = brief.has(place.table) ? place.column.type !== 'time' : hasWords;
      const categories = isRead ? await this.categoriesIn(place) : known(place);
      findings.push(this.describe(place, categories, query));
    }
    return findings;
  }

  private describe({ table, column }: Place, categories: Category[], query: string): Finding {
    const wantedFirst = new Set([...matchingCategories(categories, query), ...categories]);
    return columnFinding(table, column, [...wantedFirst], this.mapping);
  }

  /** A table's code is searched through its list of codes instead. */
  private openColumns(): Place[] {
    const coded = codeTables(this.mapping);
    return this.mapping.tables
      .filter((table) => !isDictionary(table, this.mapping))
      .flatMap((table) => table.columns.map((column) => ({ table, column })))
      .filter(({ table, column }) => !isClosed(column, table))
      .filter(({ table, column }) => !coded.includes(table) || column.name !== table.roles.code);
  }

  /** Tables of patients, stays and visits, which are short enough to read the categories of. */
  private briefTables(): Set<Table | undefined> {
    const { mapping } = this;
    if (isFlat(mapping.layout)) return new Set(mapping.tables);
    const library = libraryScope(mapping);
    const encounters = mapping.concepts.filter(({ kind }) => kind === 'encounter');
    return new Set([
      ...encounters.map(({ name }) => tableBehind(library, name)),
      ...mapping.tables.filter((table) => hasOneRowEach(table, mapping)),
    ]);
  }
}

function matchingCategories(categories: Category[], query: string): Category[] {
  return matching(categories, ({ code, label }) => ({ text: label ?? code, code }), query);
}
