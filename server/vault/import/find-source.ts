import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { MIMIC_IV } from '@/lib/dataset/mimic-iv';
import type { Preset } from '@/lib/dataset/preset';
import { Refusal } from '@/lib/refusal';
import { readHeadings } from './csv-rows';
import type { SourceFile } from './file-bytes';

export type Source =
  | { kind: 'flat'; file: SourceFile }
  | { kind: 'preset'; preset: Preset; files: Map<string, SourceFile>; ignored: SourceFile[] };

const CSV_ENDING = /\.(csv|tsv)(\.gz)?$/i;
const MODULE_FOLDER = /^(hosp|icu|core)$/i;

/** Works out whether a path is one flat file or a folder in a known layout. */
export async function findSource(path: string): Promise<Source> {
  const name = basename(path);
  const found = await orRefuse(name, stat(path));
  if (found.isFile()) return { kind: 'flat', file: { path, name, bytes: found.size } };
  if (!found.isDirectory()) throw new Refusal(`${name} is neither a file nor a folder.`);

  const everything = await listFiles(path, 3);
  const tables = everything.filter((file) => CSV_ENDING.test(file.name));
  // A lone file of another kind is read too, so that its refusal can say what it is.
  const candidates = tables.length > 0 ? tables : everything;
  if (candidates.length === 1) return { kind: 'flat', file: candidates[0]! };
  if (tables.length === 0) {
    throw new Refusal('The folder holds no CSV file. Choose a CSV file or a MIMIC-IV folder.');
  }

  const files = new Map<string, SourceFile>();
  const ignored: SourceFile[] = [];
  for (const file of tables) {
    const tableName = file.name.replace(CSV_ENDING, '').toLowerCase();
    const twin = files.get(tableName);
    if (twin) {
      throw new Refusal(
        `Both ${twin.name} and ${file.name} hold the ${tableName} table. Keep one, and import again.`,
      );
    }
    if (Object.hasOwn(MIMIC_IV.tables, tableName)) files.set(tableName, file);
    else ignored.push(file);
  }
  if (!(await hasMimicPatients(files))) {
    throw new Refusal(
      'The folder holds several CSV files, but not MIMIC-IV’s tables with their subject_id column. Choose one file, or a MIMIC-IV folder.',
    );
  }
  return { kind: 'preset', preset: MIMIC_IV, files, ignored };
}

async function hasMimicPatients(files: Map<string, SourceFile>): Promise<boolean> {
  for (const file of files.values()) {
    const headings = await readHeadings(file);
    if (headings.some((heading) => heading.toLowerCase() === 'subject_id')) return true;
  }
  return false;
}

/** A folder's files with those of its modules. A folder that only wraps another is looked into. */
async function listFiles(folder: string, depth: number): Promise<SourceFile[]> {
  const files: SourceFile[] = [];
  const folders: string[] = [];
  for (const name of (await orRefuse(basename(folder), readdir(folder))).sort()) {
    if (name.startsWith('.') || name === '__MACOSX') continue;
    const path = join(folder, name);
    const found = await orRefuse(name, stat(path));
    if (found.isFile()) files.push({ path, name, bytes: found.size });
    else if (found.isDirectory() && depth > 1) folders.push(name);
  }
  const isWrapper = files.length === 0 && folders.length === 1;
  for (const name of folders) {
    if (isWrapper || MODULE_FOLDER.test(name)) {
      files.push(...(await listFiles(join(folder, name), depth - 1)));
    }
  }
  return files;
}

async function orRefuse<T>(name: string, reading: Promise<T>): Promise<T> {
  try {
    return await reading;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') {
      throw new Refusal(`There is no file or folder named ${name}. Check the path.`, 'notFound');
    }
    if (code === 'EACCES')
      throw new Refusal(`Wardlab may not read ${name}. Check its permissions.`);
    throw error;
  }
}
