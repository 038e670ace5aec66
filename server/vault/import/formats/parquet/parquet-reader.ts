import {
  asyncBufferFromFile,
  parquetMetadataAsync,
  parquetSchema,
  type AsyncBuffer,
  type ColumnMetaData,
  type RowGroup,
} from 'hyparquet';
import { IMPORT_LIMITS, sizeInWords } from '@/lib/dataset/import-limits';
import { Refusal } from '@/lib/refusal';
import { plainText } from '../cell-text';
import { check, checkWidth } from '../refusals';
import type { FormatReader, Row, SourceFile } from '../types';
import { styleOf } from './columns';
import { readPages, type ColumnChunk, type PageValue } from './pages';

const CELLS_AT_ONCE = 20_000;

/** Holds one row group as it is stored, and one decoded page of each column. */
export const parquetReader: FormatReader = {
  async *readLines(file) {
    const { source, groups, columns, total } = await openParquet(file);
    yield { rows: [{ cells: columns.map(({ name }) => name), line: 0 }], fraction: 0 };

    let line = 0;
    for (const group of groups) {
      const cursors: (() => string)[] = [];
      for (const [place, column] of columns.entries()) {
        const meta = group.columns[place]!.meta_data!;
        check(meta.type === column.element.type && meta.num_values === group.num_rows);
        check(meta.path_in_schema.join() === column.element.name);
        cursors.push(cursorOver({ ...column, meta, bytes: await chunkBytes(source, meta) }));
      }
      for (const end = line + Number(group.num_rows); line < end;) {
        const rows: Row[] = [];
        while (line < end && rows.length * columns.length < CELLS_AT_ONCE) {
          rows.push({ cells: cursors.map((next) => next()), line: ++line });
          checkWidth(file, columns.length, lengthOf(rows.at(-1)!));
        }
        yield { rows, fraction: line / total };
      }
    }
  },

  async declaredColumns(file) {
    const { columns } = await openParquet(file);
    return columns.map(({ style: { type } }) => (type ? { type } : {}));
  },
};

async function openParquet(file: SourceFile) {
  const source = await asyncBufferFromFile(file.path);
  const metadata = await parquetMetadataAsync(source);
  const root = parquetSchema(metadata);
  checkWidth(file, root.children.length);
  check(root.children.length > 0 && root.count === metadata.schema.length);

  const columns = root.children.map((column) => {
    const { element, children } = column;
    const isNested = children.length > 0 || element.repetition_type === 'REPEATED';
    const style = isNested ? undefined : styleOf(element);
    if (!style) {
      throw new Refusal(
        `${file.name}, column ${element.name}: it holds lists, records or other values that do not fit in a cell. Flatten it or leave it out, and import again.`,
      );
    }
    const schemaPath: ColumnChunk['schemaPath'] = [root, column];
    return { name: plainText(element.name), element, schemaPath, style };
  });

  const groups = metadata.row_groups.filter((group) => group.num_rows > 0n);
  const total = Number(metadata.num_rows);
  check(groups.reduce((rows, group) => rows + Number(group.num_rows), 0) === total);
  for (const group of groups) checkGroup(file, group);
  return { source, groups, columns, total };
}

function checkGroup(file: SourceFile, group: RowGroup): void {
  let bytes = 0;
  for (const { meta_data: meta } of group.columns) {
    check(meta);
    bytes += Number(meta.total_compressed_size);
    if (meta.codec === 'LZO') {
      throw new Refusal(`${file.name} is compressed with LZO. Write it with Snappy or Zstandard.`);
    }
  }
  check(bytes <= file.bytes);
  if (bytes <= IMPORT_LIMITS.parquetGroupBytes) return;
  throw new Refusal(
    `${file.name} has a row group over the limit of ${sizeInWords(IMPORT_LIMITS.parquetGroupBytes)}. Write it with smaller row groups, and import again.`,
    'limit',
  );
}

async function chunkBytes(source: AsyncBuffer, meta: ColumnMetaData): Promise<Uint8Array> {
  const start = Number(meta.dictionary_page_offset || meta.data_page_offset);
  const end = start + Number(meta.total_compressed_size);
  check(start > 0 && end > start && end <= source.byteLength);
  return new Uint8Array(await source.slice(start, end));
}

/** Each call gives the column's next cell. */
function cursorOver(chunk: ColumnChunk): () => string {
  const pages = readPages(chunk);
  let page: ArrayLike<PageValue> = [];
  let at = 0;
  return () => {
    if (at === page.length) {
      const next = pages.next();
      check(!next.done);
      page = next.value;
      at = 0;
    }
    const value = page[at++];
    check(value !== undefined);
    if (value === null) return '';
    return typeof value === 'string' ? value : chunk.style.text(value);
  };
}

function lengthOf({ cells }: Row): number {
  return cells.reduce((length, cell) => length + cell.length, 0);
}
