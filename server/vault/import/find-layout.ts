import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { isTableFile, stemOf } from '@/lib/dataset/file-names';
import { isCodebook } from '@/lib/dataset/presets/codebooks';
import { detectPreset } from '@/lib/dataset/presets/detect';
import { isRedcapArmList, isRedcapDictionary } from '@/lib/dataset/presets/redcap-dictionary';
import { isRedcapEventList } from '@/lib/dataset/presets/redcap-dictionary';
import type { Preset } from '@/lib/dataset/presets/types';
import { Refusal } from '@/lib/refusal';
import { readHeadings } from './csv-rows';
import { readLines, type SourceFile } from './formats';
import { listFiles, orRefuse } from './list-files';

/** A file with its first line, which is empty if it could not be read. */
export interface HeadedFile {
  file: SourceFile;
  headings: string[];
}

interface Found {
  /** The names of the tables that lie beside a layout's own, and are not read. */
  leftOut?: string[];
  /** The other files that are not read, licences and the like aside. They may be named after patients. */
  unread?: string[];
}

export interface FlatSource extends Found {
  kind: 'flat';
  file: SourceFile;
  /** Codebooks in the same folder. */
  beside?: SourceFile[];
}

export interface PresetSource extends Found {
  kind: 'preset';
  preset: Preset;
  files: Map<string, SourceFile>;
}

export interface RedcapSource extends Found {
  kind: 'redcap';
  dictionary: SourceFile;
  events: SourceFile[];
  arms?: SourceFile;
  /** One of them should be the export. */
  others: HeadedFile[];
}

export interface TablesSource extends Found {
  kind: 'tables';
  tables: HeadedFile[];
  codebooks: SourceFile[];
}

export type LayoutSource = PresetSource | RedcapSource | TablesSource;
export type Source = FlatSource | LayoutSource;

const MOST_TABLES = 200;
/** Up to this many could be waves or sites, which a recipe can stack. */
const MOST_ALIKE = 20;
const JOIN_THEM =
  'If each file is one patient or one part of a table, put them together in one file, and import again.';
const PAPERWORK =
  /^(licen[cs]e|readme|changelog|notice|citation|copying|(sha\d+|md5)sums?|thumbs\.db|desktop\.ini|robots\.txt)|\.(md|pdf|html?|docx?)$/i;
const TEXT_FILE = /\.txt(\.gz)?$/i;

/** Works out what a file or folder holds. `prepare` adds the admin's answers to each file. */
export async function findSource(
  path: string,
  prepare: (file: SourceFile) => SourceFile = (file) => file,
): Promise<Source> {
  const name = basename(path);
  const found = await orRefuse(name, stat(path));
  if (found.isFile()) return { kind: 'flat', file: prepare({ path, name, bytes: found.size }) };
  if (!found.isDirectory()) throw new Refusal(`${name} is neither a file nor a folder.`);

  const listed = await listFiles(path);
  const everything = listed.filter(
    ({ name }) => isTableFile(name) || !PAPERWORK.test(basename(name)),
  );
  const candidates = tablesAmong(everything.length > 0 ? everything : listed);
  const unread = everything.filter((file) => !candidates.includes(file)).map(({ name }) => name);
  if (candidates.length === 1) {
    const { path, name, bytes } = candidates[0]!;
    return { kind: 'flat', file: prepare({ path, name, bytes }), unread };
  }

  const files: NestedFile[] = [];
  for (const { depth, ...bare } of candidates) {
    const file = prepare(bare);
    files.push({ file, depth, headings: await headingsOf(file) });
  }
  const source = asRedcap(files) ?? asPreset(files) ?? asTables(files);
  return { ...source, unread: [...(source.unread ?? []), ...unread] };
}

type NestedFile = HeadedFile & { depth: number };

function tablesAmong<File extends SourceFile>(files: File[]): File[] {
  // A lone file of another kind is read too, so that its refusal can say what it is.
  if (files.length === 1) return files;
  const plain = files.filter(({ name }) => isTableFile(name));
  const tables = plain.length > 0 ? plain : files.filter(({ name }) => TEXT_FILE.test(name));
  if (tables.length === 0) {
    throw new Refusal(
      'The folder holds no CSV file, nor a workbook or a Parquet, SPSS, Stata or SAS transport file. Choose the folder that holds the tables.',
    );
  }
  if (tables.length > MOST_TABLES) {
    throw new Refusal(`The folder holds more than ${MOST_TABLES} tables. ${JOIN_THEM}`, 'limit');
  }
  return tables;
}

/** A file that is refused here is refused again, with its cause, if it turns out to be needed. */
async function headingsOf(file: SourceFile): Promise<string[]> {
  try {
    return await readHeadings(file);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return firstLineOf(file).catch(() => []);
  }
}

async function firstLineOf(file: SourceFile): Promise<string[]> {
  for await (const { rows } of readLines(file)) if (rows[0]) return rows[0].cells;
  return [];
}

function namesOf(files: HeadedFile[]): string[] {
  return files.map(({ file }) => file.name);
}

function asRedcap(files: HeadedFile[]): RedcapSource | undefined {
  const having = (test: (headings: string[]) => boolean) =>
    files.filter(({ headings }) => test(headings)).map(({ file }) => file);
  const [dictionary, another] = having(isRedcapDictionary);
  if (!dictionary) return undefined;
  if (another) {
    throw new Refusal(
      `Both ${dictionary.name} and ${another.name} are REDCap dictionaries. Keep one project, and import again.`,
    );
  }
  const events = having(isRedcapEventList);
  const [arms] = having(isRedcapArmList);
  const others = files.filter(({ file }) => ![dictionary, arms, ...events].includes(file));
  return { kind: 'redcap', dictionary, events, arms, others };
}

function asPreset(files: NestedFile[]): PresetSource | undefined {
  const detection = detectPreset(
    files.map(({ file, headings }) => ({
      file,
      name: stemOf(basename(file.name)),
      columns: headings,
    })),
  );
  if (!detection) return undefined;
  if (detection.twins) {
    const [table, first, second] = detection.twins;
    throw new Refusal(
      `Both ${first.file.name} and ${second.file.name} hold the ${table} table. Keep one, and import again.`,
    );
  }
  const tables = new Map([...detection.tables].map(([name, { file }]) => [name, file]));
  const taken = new Set(tables.values());
  const deepest = Math.max(
    ...files.filter(({ file }) => taken.has(file)).map(({ depth }) => depth),
  );
  const others = files.filter(({ file }) => !taken.has(file));
  const leftOut = namesOf(others.filter(({ depth }) => depth <= deepest));
  const unread = namesOf(others.filter(({ depth }) => depth > deepest));
  return { kind: 'preset', preset: detection.preset, files: tables, leftOut, unread };
}

function asTables(files: NestedFile[]): FlatSource | TablesSource {
  const codebooks = files.filter(({ headings }) => isCodebook(headings));
  const data = files.filter((file) => !codebooks.includes(file));
  if (data.length === 0) {
    throw new Refusal(
      'The folder holds only lists of columns or codes. Add the data, and import again.',
    );
  }
  // A folder beneath the tables more often holds old or merged copies than more of them.
  const top = Math.min(...data.map(({ depth }) => depth));
  const tables = data.filter(({ depth }) => depth === top);
  checkNotInParts(tables);
  const unread = namesOf(data.filter(({ depth }) => depth > top));
  const beside = codebooks.map(({ file }) => file);
  return tables.length === 1
    ? { kind: 'flat', file: tables[0]!.file, beside, unread }
    : { kind: 'tables', tables, codebooks: beside, unread };
}

/** Each table is named after its file, so a file for each patient would list their ids. */
function checkNotInParts(tables: HeadedFile[]): void {
  const headed = tables.map(({ headings }) => headings.join('\0')).filter((line) => line !== '');
  if (headed.some((line) => headed.filter((other) => other === line).length > MOST_ALIKE)) {
    throw new Refusal(`More than ${MOST_ALIKE} files have the same columns. ${JOIN_THEM}`, 'limit');
  }
}
