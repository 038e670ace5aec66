import { stemOf } from '@/lib/dataset/file-names';
import { tableNameOf } from '@/lib/dataset/flat-file';
import type { Column } from '@/lib/dataset/mapping';
import { describeRedcapTable, EVENT_COLUMN, redcapColumns } from '@/lib/dataset/presets/redcap';
import { REPEAT_COLUMN, type RedcapProject } from '@/lib/dataset/presets/redcap';
import { readRedcapDictionary, readRedcapEvents } from '@/lib/dataset/presets/redcap-dictionary';
import type { WorkControl } from '@/lib/progress';
import { Refusal } from '@/lib/refusal';
import { readHeadings } from './csv-rows';
import type { HeadedFile, RedcapSource } from './find-layout';
import type { ImportPlan } from './plan-import';
import { planTableFile } from './plan-table-file';
import { readDictionary } from './read-dictionary';

/** REDCap dates each file, and a study must find the same table in the next export. */
const EXPORT_STAMP = /_\d{4}-\d\d-\d\d_\d{4}$/;

/** Plans a REDCap export as one table, described by its dictionary. */
export async function planRedcapImport(
  source: RedcapSource,
  personColumn: string | undefined,
  control: WorkControl,
): Promise<ImportPlan> {
  const project = await readProject(source);
  const known = redcapColumns(project);
  const { file, headings } = await findExport(source, new Set(known.keys()));
  const has = (name: string) => headings.some((heading) => heading.toLowerCase() === name);
  const recordId = project.fields[0]!.name;
  if (!personColumn && !has(recordId)) {
    throw new Refusal(
      `${file.name} has no ${recordId} column, which the dictionary gives as the record id. Export it too, or name another patient column with --person COLUMN.`,
    );
  }

  const declared = Object.fromEntries(
    [...known].map(([name, { type, settled, valueLabels }]) => [
      name,
      { type, settled, valueLabels },
    ]),
  );
  const planned = await planTableFile(
    file,
    { personColumn: personColumn ?? recordId, declared },
    control,
  );
  const name = tableNameOf(stemOf(file.name).replace(EXPORT_STAMP, ''));
  const table = describeRedcapTable({ ...planned.table, name, storedAs: name }, project);
  const wasOpen = (name: string) => !planned.table.columns.find((one) => one.name === name)?.closed;
  const saidOf = ({ name }: Column) => known.get(name.toLowerCase());
  const stored = table.columns.filter(({ source }) => source.kind === 'stored');
  const others = source.others
    .filter((other) => other.file !== file)
    .map((other) => other.file.name);

  const warnings = [
    ...planned.warnings,
    ...naming(
      'Closed from the dictionary, as identifiers or free text',
      stored.filter((column) => column.closed && (saidOf(column)?.settled || wasOpen(column.name))),
    ),
    ...naming(
      'Typed from their cells, which are not what the dictionary says',
      stored.filter(
        (column) => !column.closed && (saidOf(column)?.type ?? column.type) !== column.type,
      ),
    ),
    ...naming(
      'Not in the dictionary, so typed from their cells',
      stored.filter((column) => !saidOf(column)),
    ),
  ];
  if (has(EVENT_COLUMN) || has(REPEAT_COLUMN)) {
    const by = has(EVENT_COLUMN) ? EVENT_COLUMN : REPEAT_COLUMN;
    warnings.push(
      `A patient has a row for each event or repeated form, and each row is an entry. To count a patient once, choose the rows by ${by}.`,
    );
  }
  if (others.length > 0)
    warnings.push(`Left out, as they are not the export: ${others.join(', ')}.`);
  return {
    mapping: { formatVersion: 1, layout: 'redcap', tables: [table], concepts: [] },
    loads: [{ file: planned.file, plan: { ...planned, table } }],
    warnings,
  };
}

function naming(text: string, columns: Column[]): string[] {
  return columns.length > 0 ? [`${text}: ${columns.map(({ name }) => name).join(', ')}.`] : [];
}

async function readProject({ dictionary, events, arms }: RedcapSource): Promise<RedcapProject> {
  const fields = readRedcapDictionary(await readDictionary(dictionary));
  if (fields.length === 0) {
    throw new Refusal(`${dictionary.name} lists no fields. Download the dictionary again.`);
  }
  const armRows = arms ? (await readDictionary(arms)).slice(1) : [];
  return {
    fields,
    events: readRedcapEvents(await Promise.all(events.map(readDictionary))),
    arms: new Map(armRows.map(([number = '', name]) => [number, name || `Arm ${number}`])),
  };
}

/** The one file whose columns are mostly the dictionary's. */
async function findExport(source: RedcapSource, known: Set<string>): Promise<HeadedFile> {
  const [found, another] = source.others.filter(({ headings }) => {
    const listed = headings.filter((heading) => known.has(heading.toLowerCase()));
    return listed.length * 2 > headings.length;
  });
  if (found && another) {
    throw new Refusal(
      `Both ${found.file.name} and ${another.file.name} are exports of this REDCap project. Keep one, and import again.`,
    );
  }
  if (found) return found;
  // A file that cannot be read is the likelier cause.
  for (const { file } of source.others) await readHeadings(file);
  throw new Refusal(
    `No file has the fields of ${source.dictionary.name} as its columns. In REDCap, export “CSV / Microsoft Excel (raw data)”, not labels, and import it with the dictionary.`,
  );
}
