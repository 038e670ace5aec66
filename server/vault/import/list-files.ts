import { readdir, stat } from 'node:fs/promises';
import { basename, join, relative, sep } from 'node:path';
import { Refusal } from '@/lib/refusal';
import type { SourceFile } from './formats';

const MOST_FOLDERS_DEEP = 6;
const MOST_ENTRIES = 20_000;

export interface ListedFile extends SourceFile {
  /** How many folders down it is. */
  depth: number;
}

/** The files in a folder and beneath it. Where two share a name, each is called by its path. */
export async function listFiles(root: string): Promise<ListedFile[]> {
  const files: ListedFile[] = [];
  let entries = 0;

  async function visit(folder: string, depth: number): Promise<void> {
    for (const name of (await orRefuse(basename(folder), readdir(folder))).sort()) {
      if (name.startsWith('.') || name.startsWith('~$') || name === '__MACOSX') continue;
      if (++entries > MOST_ENTRIES) {
        throw new Refusal(
          `The folder holds more than ${MOST_ENTRIES.toLocaleString('en')} files. Choose the folder that holds only the tables.`,
          'limit',
        );
      }
      const path = join(folder, name);
      const found = await orRefuse(name, stat(path));
      if (found.isFile()) files.push({ path, name, bytes: found.size, depth });
      else if (found.isDirectory() && depth < MOST_FOLDERS_DEEP) await visit(path, depth + 1);
    }
  }
  await visit(root, 0);

  const namesakes = new Map<string, number>();
  for (const name of files.map((file) => file.name.toLowerCase())) {
    namesakes.set(name, (namesakes.get(name) ?? 0) + 1);
  }
  return files.map((file) =>
    namesakes.get(file.name.toLowerCase())! > 1
      ? { ...file, name: relative(root, file.path).replaceAll(sep, '/') }
      : file,
  );
}

export async function orRefuse<T>(name: string, reading: Promise<T>): Promise<T> {
  try {
    return await reading;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') {
      throw new Refusal(`There is no file or folder named ${name}. Check the path.`, 'notFound');
    }
    if (code === 'EACCES') {
      throw new Refusal(`Wardlab may not read ${name}. Check its permissions.`);
    }
    throw error;
  }
}
