import { readFile, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { checkMappingFileSize, readMappingFile, writeMappingFile } from '@/lib/mapping/file';
import type { Impact } from '@/lib/mapping/impact';
import { Refusal } from '@/lib/refusal';
import { parseOrRefuse } from '@/lib/schema-faults';
import { latestVersions, mappingOf } from '../datasets/catalogue';
import { assessMapping, saveMapping } from '../datasets/mappings';
import { findVersion } from '../datasets/mappings-history';
import { migrate } from '../db/migrate';
import { printWarnings } from './terminal';

interface VersionOption {
  datasetVersion?: string;
}

interface ImportOptions extends VersionOption {
  dryRun?: boolean;
  note?: string;
  reason?: string;
  affectStudies?: boolean;
}

const numberSchema = z.coerce.number().pipe(z.int32()).optional();
const sentenceSchema = z.string().trim().max(500).optional();

async function versionNamed(name: string, { datasetVersion }: VersionOption) {
  const number = parseOrRefuse(numberSchema, datasetVersion, '--dataset-version');
  await migrate();
  const [version] = await latestVersions({ name });
  if (!version) throw new Refusal(`There is no dataset called "${name}".`, 'notFound');
  return findVersion(version.datasetId, number);
}

export async function exportCommand(name: string, options: VersionOption & { out?: string }) {
  const { out } = options;
  const text = writeMappingFile(mappingOf(await versionNamed(name, options)));
  if (out === undefined) {
    process.stdout.write(text);
    return;
  }
  await writeFile(out, text).catch(({ code }: NodeJS.ErrnoException) => {
    throw new Refusal(`${out} cannot be written (${code}). Choose another --out.`, 'unavailable');
  });
  console.log(`Written to ${out}`);
}

async function readText(file: string): Promise<string> {
  const found = await stat(file).catch(() => null);
  if (!found?.isFile()) throw new Refusal(`There is no file at ${file}. Check the path.`);
  checkMappingFileSize(found.size);
  return readFile(file, 'utf8').catch(() => {
    throw new Refusal(`Wardlab may not read ${file}. Check its permissions.`);
  });
}

function harmOf({ endedApprovals, outdatedProtocols, brokenStudies }: Impact): string[] {
  return [
    ...endedApprovals.map((title) => `The approval of "${title}" ends.`),
    ...outdatedProtocols.map((title) => `"${title}" must be sent for review again.`),
    ...brokenStudies.map(({ title, problem }) => `"${title}" stops. ${problem}`),
  ];
}

export async function importCommand(name: string, file: string, options: ImportOptions) {
  const reason = parseOrRefuse(sentenceSchema, options.reason, '--reason');
  const note = parseOrRefuse(sentenceSchema, options.note, '--note');
  const text = await readText(file);
  const version = await versionNamed(name, options);
  const { mapping: next, notes } = readMappingFile(text, mappingOf(version));
  const change = { admin: null, version, next, reason };

  const impact = await assessMapping(change);
  const harm = harmOf(impact);
  const stale = impact.staleResults.map((title) => `The results of "${title}" go out of date.`);
  for (const line of impact.changes) console.log(line);
  printWarnings([...notes, ...impact.warnings, ...harm, ...stale]);
  if (impact.problems.length > 0) throw new Refusal(impact.problems.join('\n'));
  if (impact.changes.length === 0) return console.log('The mapping is already the same.');
  if (options.dryRun) return console.log('Nothing was saved.');
  if (impact.needsReason.length > 0 && !reason) {
    throw new Refusal(`${impact.needsReason.join('\n')}\nSay why with --reason.`);
  }
  if (harm.length > 0 && !options.affectStudies) {
    throw new Refusal('Nothing was saved, as it affects studies. To go on, add --affect-studies.');
  }
  const saved = await saveMapping({ ...change, note: note || `From ${path.basename(file)}` });
  console.log(`Saved as mapping ${saved.mappingVersion} of "${name}".`);
}
