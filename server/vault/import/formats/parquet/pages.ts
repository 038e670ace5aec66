import { brotliDecompressSync, crc32, gunzipSync } from 'node:zlib';
import type {
  ColumnMetaData,
  Compressors,
  DataReader,
  PageHeader,
  SchemaElement,
  SchemaTree,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { parquetHeader, readPage } from 'hyparquet/src/column.js';
import { convert, DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { decompressPage } from 'hyparquet/src/datapage.js';
import { readVarInt } from 'hyparquet/src/thrift.js';
import { IMPORT_LIMITS } from '@/lib/dataset/import-limits';
import { viewOf } from '../byte-reader';
import { check } from '../refusals';
import type { ColumnStyle, Stored } from './columns';

/** A string has come from the column's dictionary, and is already spelt. */
export type PageValue = Stored | string | null | undefined;

export interface ColumnChunk {
  bytes: Uint8Array;
  meta: ColumnMetaData;
  schemaPath: [root: SchemaTree, column: SchemaTree];
  style: ColumnStyle;
}

// Node's own decoders check their input, and hyparquet's own Snappy checks its bounds.
const CODECS: Compressors = {
  ...compressors,
  SNAPPY: undefined,
  GZIP: (bytes, length) => gunzipSync(bytes, { maxOutputLength: length || 1 }),
  BROTLI: (bytes, length) => brotliDecompressSync(bytes, { maxOutputLength: length || 1 }),
};
/** Writers pad a last run, DuckDB to as many values as this. */
const RUN_PADDING = 1024;

/**
 * A column chunk's values, a page at a time. hyparquet believes every count in a page, and a
 * damaged one would have it fill memory, so each is checked before the page is decoded.
 */
export function* readPages({ bytes, meta, schemaPath, style }: ColumnChunk) {
  const [, { element }] = schemaPath;
  const { name, type, type_length, repetition_type } = element;
  const decoder = {
    pathInSchema: [name],
    type: meta.type,
    element: { name, type, type_length, repetition_type },
    schemaPath,
    codec: 'UNCOMPRESSED' as const,
    utf8: false,
    parsers: { ...DEFAULT_PARSERS, timestampFromNanoseconds: (nanos: bigint) => nanos },
  };
  const reader = readerOf(bytes);
  let dictionary: string[] | undefined;

  for (let left = Number(meta.num_values); left > 0;) {
    const header = parquetHeader(reader);
    check(!(header.data_page_header && header.data_page_header_v2));
    const page = unpackPage(takePage(bytes, reader, header), header, meta);
    const unpacked = { ...header, compressed_page_size: page.length };
    const decode = () => readPage(readerOf(page), unpacked, decoder, dictionary, 0).data ?? [];

    if (header.type === 'DICTIONARY_PAGE') {
      check(header.dictionary_page_header!.num_values <= page.length * 8);
      const stored: ArrayLike<Stored> = convert(decode(), decoder);
      dictionary = Array.from(stored, (value) => style.text(value));
      continue;
    }
    const { num_values: count, encoding } = (header.data_page_header ??
      header.data_page_header_v2)!;
    check(count >= 0 && count <= left && count <= IMPORT_LIMITS.parquetPageValues);
    check(dictionary || !encoding.endsWith('_DICTIONARY'));
    if (count === 0) continue;
    checkPage(page, header, element);
    const values: ArrayLike<PageValue> = decode();
    check(values.length === count);
    left -= count;
    yield values;
  }
}

function readerOf(bytes: Uint8Array): DataReader {
  return { view: viewOf(bytes), offset: 0 };
}

function takePage(bytes: Uint8Array, reader: DataReader, header: PageHeader): Uint8Array {
  const page = bytes.subarray(reader.offset, (reader.offset += header.compressed_page_size));
  check(page.length === header.compressed_page_size);
  check(header.crc === undefined || header.crc >>> 0 === crc32(page));
  return page;
}

function unpackPage(page: Uint8Array, header: PageHeader, meta: ColumnMetaData): Uint8Array {
  const size = header.uncompressed_page_size;
  check(size >= 0 && size <= IMPORT_LIMITS.parquetGroupBytes);
  if (size === 0) return new Uint8Array();
  const second = header.data_page_header_v2;
  // Copied, so that a decoder that runs past the end of the page fails.
  if (meta.codec === 'UNCOMPRESSED' || second?.is_compressed === false) return page.slice();
  if (!second) return decompressPage(page, size, meta.codec, CODECS);

  const levels = second.repetition_levels_byte_length + second.definition_levels_byte_length;
  if (levels === size) return page.slice(0, levels);
  const values = decompressPage(page.subarray(levels), size - levels, meta.codec, CODECS);
  return Buffer.concat([page.subarray(0, levels), values]);
}

/** Checks the run-length parts of a data page: which values are there, and dictionary indexes. */
function checkPage(page: Uint8Array, header: PageHeader, element: SchemaElement): void {
  const { type } = element;
  const isOptional = element.repetition_type !== 'REQUIRED';
  const second = header.data_page_header_v2;
  const { num_values: count, encoding } = (header.data_page_header ?? second)!;
  let levels = page.subarray(0, 0);
  let start = 0;
  if (second) {
    check(second.num_nulls >= 0 && second.num_nulls <= count);
    check(second.repetition_levels_byte_length >= 0 && second.definition_levels_byte_length >= 0);
    start = second.repetition_levels_byte_length + second.definition_levels_byte_length;
    levels = page.subarray(second.repetition_levels_byte_length, start);
  } else if (isOptional) {
    start = 4 + viewOf(page).getUint32(0, true);
    levels = page.subarray(4, start);
  }
  // Were there too few, the decoder would go on into bytes that have not been checked.
  if (isOptional) check(countRuns(levels, 1, count) >= count);
  if (encoding === 'RLE') {
    check(type === 'BOOLEAN');
    countRuns(page.subarray(start + 4), 1, count);
  }
  if (encoding.endsWith('_DICTIONARY')) {
    check(type !== 'BOOLEAN');
    countRuns(page.subarray(start + 1), page[start] ?? 0, count);
  }
}

/** How many values the runs hold. Throws at a run that goes far beyond `count`. */
function countRuns(bytes: Uint8Array, bitWidth: number, count: number): number {
  check(bitWidth <= 32);
  const reader = readerOf(bytes);
  let seen = 0;
  while (seen < count && reader.offset < bytes.length) {
    const header = readVarInt(reader);
    const isPacked = header & 1;
    const length = header >>> 1;
    seen += isPacked ? length * 8 : length;
    check(seen <= count + RUN_PADDING);
    reader.offset += isPacked ? length * bitWidth : Math.ceil(bitWidth / 8);
  }
  return seen;
}
