import { describedBy, readCodebook, type Codebook } from '@/lib/dataset/presets/codebooks';
import type { WorkControl } from '@/lib/progress';
import type { FlatSource, LayoutSource, Source } from './find-layout';
import type { SourceFile } from './formats';
import type { ImportPlan } from './plan-import';
import { planPresetImport } from './plan-preset';
import { planRedcapImport } from './plan-redcap';
import { planTablesImport } from './plan-tables';
import { readDictionary } from './read-dictionary';

const MOST_NAMED = 12;
/** Any other may be part of a name or an id. */
const KNOWN_ENDING =
  /\.(csv|tsv|txt|xlsx?|ods|parquet|sav|dta|xpt|sas7bdat|rds|rdata|json|xml|zip|dcm|png|jpe?g)(\.gz)?$/;

/** Settles every table's columns and types, for a folder of several. */
export async function planLayout(
  source: LayoutSource,
  personColumn: string | undefined,
  control: WorkControl,
): Promise<ImportPlan> {
  switch (source.kind) {
    case 'preset':
      return sayingLeftOut(await planPresetImport(source, personColumn, control), source);
    case 'redcap':
      return sayingLeftOut(await planRedcapImport(source, personColumn, control), source);
    case 'tables': {
      const plan = await planTablesImport(source, personColumn, control);
      return sayingLeftOut(await describedFrom(source.codebooks, plan), source);
    }
  }
}

/** Adds to a flat file's plan what the codebooks in its folder say. Its values stay as they are. */
export async function describeFromBeside(source: FlatSource, plan: ImportPlan) {
  return sayingLeftOut(await describedFrom(source.beside ?? [], plan), source);
}

async function describedFrom(files: SourceFile[], plan: ImportPlan): Promise<ImportPlan> {
  if (files.length === 0) return plan;
  const codebook: Codebook = new Map();
  for (const file of files) {
    for (const [name, said] of readCodebook(await readDictionary(file))) {
      codebook.set(name, { ...said, ...codebook.get(name) });
    }
  }
  const loads = plan.loads.map((load) => {
    const { table } = load.plan;
    const columns = table.columns.map((column) => describedBy(codebook, column));
    return { ...load, plan: { ...load.plan, table: { ...table, columns } } };
  });
  const names = files.map(({ name }) => name).join(', ');
  return {
    ...plan,
    mapping: { ...plan.mapping, tables: loads.map((load) => load.plan.table) },
    loads,
    warnings: [...plan.warnings, `Read as descriptions of columns or codes: ${names}.`],
  };
}

function sayingLeftOut(plan: ImportPlan, { leftOut = [], unread = [] }: Source): ImportPlan {
  const warnings = [...plan.warnings];
  if (leftOut.length > 0) {
    const more = leftOut.length > MOST_NAMED ? ` and ${leftOut.length - MOST_NAMED} more` : '';
    const names = leftOut.slice(0, MOST_NAMED).join(', ');
    warnings.push(`Left out, as they are not tables of this layout: ${names}${more}.`);
  }
  if (unread.length > 0) warnings.push(describeUnread(unread));
  return { ...plan, warnings };
}

/** By their kinds alone: scans and traces are often named after patients, one for each. */
function describeUnread(names: string[]): string {
  const endings = new Set(
    names.flatMap((name) => KNOWN_ENDING.exec(name.toLowerCase())?.[0] ?? []),
  );
  const kinds = endings.size > 0 ? ` (${[...endings].sort().slice(0, MOST_NAMED).join(', ')})` : '';
  return `Some files were left out, as they are in a deeper folder or of a kind that is not read${kinds}.`;
}
