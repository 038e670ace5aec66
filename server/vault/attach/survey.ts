// Attaching copies nothing. What comes back is what an import gives: a mapping and a census.
import { randomUUID } from 'node:crypto';
import pg from 'pg';
import type { Attachment, NativeColumn, Warehouse } from '@/lib/attachment/attachment';
import { checkChoice, chooseTables, columnsToSample, type Choice } from '@/lib/attachment/choose';
import { profileOf } from '@/lib/attachment/columns';
import { planAttachment, type Profiles } from '@/lib/attachment/plan';
import type { Census } from '@/lib/dataset/census';
import type { ColumnProfile } from '@/lib/dataset/inference/column-profile';
import type { Mapping } from '@/lib/dataset/mapping';
import { stageOf, type WorkControl } from '@/lib/progress';
import { completeMapping } from '../import/complete-mapping';
import { takeCensus } from './census';
import { inOneSnapshot } from './changes';
import { inspectSchema, timeZoneNamed } from './inspect';
import { queryWarehouse } from './warehouse';

const ROWS_SAMPLED = 5000;
const COLUMNS_AT_ONCE = 25;
/** Enough for the inference to tell free text. */
const CHARACTERS_SAMPLED = 400;
const SAMPLED = 0.3;

const quote = pg.escapeIdentifier;

export interface SchemaRequest {
  schema: string;
  /** With none, every table and view. */
  tables?: string[];
  personColumn?: string;
  timeZone: string;
}

export interface Survey {
  /** A name for the version that no schema has, so that nothing can ever drop the real one. */
  schema: string;
  attachment: Attachment;
  mapping: Mapping;
  census: Census;
}

export async function surveySchema(
  warehouse: Warehouse,
  request: SchemaRequest,
  control: WorkControl = {},
): Promise<Survey> {
  const choice = chooseTables(await inspectSchema(warehouse, request.schema), request.tables);
  checkChoice(choice, request.personColumn);
  const timeZone = await timeZoneNamed(warehouse, request.timeZone);
  const place = { ...warehouse, schema: request.schema };
  const profiles = await sampleTables(place, choice, stageOf(control, 0, SAMPLED));
  const plan = planAttachment(choice, profiles, request.personColumn);

  const schema = `attached_${randomUUID().replaceAll('-', '')}`;
  const attachment: Attachment = { ...place, timeZone, tables: plan.tables };
  const hasZones = plan.tables.some(({ columns }) =>
    columns.some(({ type }) => type === 'timestamptz'),
  );
  const zoneNotes = hasZones
    ? [`Times that have a zone are read on the clock of ${timeZone}.`]
    : [];
  return inOneSnapshot(attachment, undefined, async (fixed) => {
    const dataset = { schema, attachment: fixed, mapping: plan.mapping };
    const { mapping, warnings } = await completeMapping(dataset);
    const census = await takeCensus({ ...dataset, mapping }, stageOf(control, SAMPLED, 1));
    census.warnings.unshift(...plan.warnings, ...warnings, ...zoneNotes);
    return { schema, attachment, mapping, census };
  });
}

type Place = Warehouse & { schema: string };

async function sampleTables(place: Place, choice: Choice, control: WorkControl): Promise<Profiles> {
  const profiles = new Map<string, ColumnProfile>();
  for (const [number, table] of choice.tables.entries()) {
    control.onProgress?.({
      fraction: number / choice.tables.length,
      message: `Sampling ${table.name}`,
    });
    const wanted = columnsToSample(choice, table);
    while (wanted.length > 0) {
      control.signal?.throwIfAborted();
      const columns = wanted.splice(0, COLUMNS_AT_ONCE);
      const rows = await sampleRows(place, table.name, columns);
      for (const [position, { name }] of columns.entries()) {
        const cells = rows.map((row) => row[position] ?? null);
        profiles.set(`${table.name}\0${name}`, profileOf(name, cells));
      }
    }
  }
  return (table, column) => profiles.get(`${table}\0${column}`);
}

function sampleRows(place: Place, table: string, columns: NativeColumn[]) {
  const cells = columns.map(({ name }) => `left(${quote(name)}::text, ${CHARACTERS_SAMPLED})`);
  return queryWarehouse<(string | null)[]>(
    place,
    `SELECT ${cells.join(', ')} FROM ${quote(place.schema)}.${quote(table)} LIMIT ${ROWS_SAMPLED}`,
  );
}
