// One case's rows. Every read is for its patient alone, so nothing built on it can reach another's.
import { entryCollector } from '../language/evaluate/entries';
import { createCompiler, type Evaluate } from '../language/evaluate/evaluate';
import type { Rows, Value } from '../language/evaluate/machine';
import { needsOf, type Use } from '../language/needs';
import { findField } from '../language/check/scope';
import type { TableData } from '../language/evaluate/table-data';
import { makeTerm, sourceOf, tableOf, type Definition, type Term } from '../language/term';
import type { RowReader } from '../study/cohort/run';
import type { ResolvedCohort } from '../study/resolve';
import type { CasePlace } from './cases';
import type { ChartRow } from './case-view';
import { termsOfSource, type Source } from './sources';

const HOUR_MS = 3_600_000;
const DIGITS = 6;

/** Beside the roles, the columns without which a drug or a culture would mean little. */
const DETAILS = ['spec_type_desc', 'org_name', 'dose_val_rx', 'dose_unit_rx', 'route', 'event_txt'];
const SHOWN = ['time', 'end', 'code', 'value', 'unit', 'text', ...DETAILS];

function conceptOf(rows: Term): Definition | undefined {
  if (rows.kind === 'reference') {
    return rows.definition.origin === 'concept' ? rows.definition : conceptOf(rows.definition.term);
  }
  if (rows.kind === 'at') return conceptOf(rows.value);
  return 'rows' in rows ? conceptOf(rows.rows) : undefined;
}

/** A row term stands in for each row in turn, so that values are converted as in any expression. */
function listingOf({ term, limited }: Use) {
  const { span } = term;
  const type = { kind: 'row', ...sourceOf(term), isEntry: false } as const;
  const row = makeTerm({ kind: 'pick', rows: term, which: 'first' }, type, span);
  const fields = SHOWN.flatMap((name) => {
    const field = findField(row, name, span);
    const isProse =
      name === 'text' && field?.kind === 'field' && field.column.closed === 'freeText';
    return field && (isProse || !field.closed) ? [[name, field] as const] : [];
  });
  return { term, limited, row, fields };
}

export class Chart {
  constructor(
    private readonly reader: RowReader,
    private readonly study: ResolvedCohort,
    private readonly place: CasePlace,
  ) {}

  /** A time as hours after the index, so that no date is shown. */
  hoursOf(time: Value | undefined): number | null {
    const { index } = this.place;
    return typeof time === 'number' && index !== null ? (time - index) / HOUR_MS : null;
  }

  async values(terms: Term[]): Promise<Value[]> {
    const evaluate = await this.open(terms.map((term) => ({ term, limited: false })));
    return terms.map((term) => evaluate(term, false));
  }

  /** A row that two of the sets hold is given once. */
  async rows(sets: Use[]): Promise<ChartRow[]> {
    const listings = sets.map(listingOf);
    const uses = listings.flatMap(({ term, limited, fields }) =>
      [term, ...fields.map(([, field]) => field)].map((each) => ({ term: each, limited })),
    );
    let inHand = 0;
    const evaluate = await this.open(uses, new Map(listings.map(({ row }) => [row, () => inHand])));
    const found = new Map<string, ChartRow>();
    for (const { term, limited, fields } of listings) {
      const places = evaluate(term, limited) as number | Rows | null;
      for (inHand of typeof places === 'number' ? [places] : (places ?? [])) {
        const row = this.describe(
          term,
          new Map(fields.map(([name, field]) => [name, evaluate(field, limited)])),
        );
        found.set(`${inHand} ${row.hours} ${row.what}`, row);
      }
    }
    return [...found.values()].sort((a, b) => (a.hours ?? Infinity) - (b.hours ?? Infinity) || 0);
  }

  /** A source's rows in the window. Each has a reference, which means nothing in another case. */
  async browse(source: Source, { before, after }: { before: number; after: number }) {
    const terms = termsOfSource(source, this.study.library);
    const rows = await this.rows(terms.map((term) => ({ term, limited: false })));
    return rows
      .filter(
        ({ hours, endHours }) =>
          hours !== null &&
          hours <= 24 * after &&
          Math.max(hours, endHours ?? hours) >= -24 * before,
      )
      .map((row, place) => ({ ...row, ref: `${source.name}:${place + 1}` }));
  }

  private describe(rows: Term, cells: Map<string, Value>): ChartRow {
    const concept = conceptOf(rows);
    const isMeasured = concept?.conceptKind === 'measurement';
    const known = (...names: string[]) => names.flatMap((name) => cells.get(name) ?? []);
    const value = cells.get('value');
    const amount =
      typeof value === 'number'
        ? [Number(value.toPrecision(DIGITS)), ...(concept?.unit ? [concept.unit] : known('unit'))]
        : [];
    const text = cells.get('text');
    const endHours = this.hoursOf(cells.get('end'));
    return {
      hours: this.hoursOf(cells.get('time')),
      ...(endHours !== null && { endHours }),
      what: concept?.label ?? tableOf(rows).noun.one,
      detail: [...(isMeasured ? [] : known('code', ...DETAILS)), ...amount].join(' '),
      ...(typeof text === 'string' && text !== String(value) && { text }),
    };
  }

  private async open(uses: Use[], given?: Map<Term, Evaluate>) {
    const { personId, ordinal, index } = this.place;
    const entryTerm = this.study.entry!;
    const needs = needsOf([{ term: entryTerm, limited: false }, ...uses]);
    const tables = new Map<string, TableData>();
    for (const need of needs.tables) {
      if (need.table === tableOf(entryTerm))
        needs.entryColumns.forEach((name) => need.columns.add(name));
      tables.set(need.table.name, (await this.reader.rows(need, [personId], [0], Infinity))!);
    }
    const collector = entryCollector(entryTerm, tables);
    collector.collect(0);
    const entries = collector.finish();
    const row = entries.row[ordinal];
    if (row === undefined) throw new Error('A case is not among its patient’s entries.');

    const hasHorizon = this.study.index !== undefined;
    const compile = createCompiler({ tables, entry: entries.data, hasHorizon, given });
    const entry = { person: 0, row, index };
    return (term: Term, limited: boolean) => compile(term, limited)(entry);
  }
}
