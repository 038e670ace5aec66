import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { isRefusal } from '@/lib/refusal';
import { folderOf } from '../../testing/files';
import { readLines, type Row, type SourceFile } from '..';

export function fixture(name: string): Buffer {
  return readFileSync(new URL(`fixtures/${name}`, import.meta.url));
}

/** Under a name that says nothing of its format. */
export function fileOf(content: string | Buffer, options: Partial<SourceFile> = {}): SourceFile {
  const path = join(folderOf({ ward: content }), 'ward');
  return { path, name: 'ward', bytes: Buffer.byteLength(content), ...options };
}

export async function rowsOf(file: SourceFile): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const batch of readLines(file)) rows.push(...batch.rows);
  return rows;
}

export async function cellsOf(content: string | Buffer, options?: Partial<SourceFile>) {
  return (await rowsOf(fileOf(content, options))).map(({ cells }) => cells);
}

export async function expectRefusal(reading: Promise<unknown>, message: RegExp): Promise<void> {
  const error = await reading.then(
    () => new Error('It was read'),
    (thrown: Error) => thrown,
  );
  expect(error.message).toMatch(message);
  expect(isRefusal(error)).toBe(true);
  expect(error.message).not.toMatch(/ZQ-|CANARY/i);
}
