import { Refusal } from '@/lib/refusal';
import { ByteReader, withReader } from '../byte-reader';
import { declaredColumn } from '../declared-column';
import { check, checkWidth } from '../refusals';
import { stringDecoder } from '../text/string-decoder';
import type { FormatReader, SourceFile } from '../types';
import { ibmFloat, styleOf } from './numbers';

// The layout is that of SAS's papers on the record layout of version 5 and version 8 transport
// files: 80-byte records, big-endian, with the last one padded with spaces.

interface SasVariable {
  isNumber: boolean;
  width: number;
  offset: number;
  name: Buffer;
  label: Buffer;
  format: string;
}

const RECORD = 80;
const HEADER = /^HEADER RECORD\*{7}(\w+) *HEADER RECORD!{7}(.*)$/s;
const NEXT_TABLE = /HEADER RECORD\*{7}MEMB(ER|V8) {2}HEADER RECORD!{7}/;
const BATCH_BYTES = 1 << 16;

export const sasReader: FormatReader = {
  async *readLines(file) {
    const reader = new ByteReader(file);
    try {
      const { variables, rowBytes, rowCount } = await readStart(file, reader);
      const decode = stringDecoder(file);
      yield { rows: [{ cells: variables.map(({ name }) => decode(name)), line: 0 }], fraction: 0 };

      const readers = variables.map(({ isNumber, width, offset, format }) => {
        const { text } = styleOf(format);
        return (bytes: Buffer, start: number) =>
          isNumber
            ? text(ibmFloat(bytes, start + offset, width))
            : decode(bytes.subarray(start + offset, start + offset + width));
      });
      // A whole number of rows that is also a whole number of records.
      const batchBytes = rowBytes * RECORD * Math.ceil(BATCH_BYTES / (rowBytes * RECORD));
      let line = 0;
      while (!(await reader.isAtEnd())) {
        const bytes = await reader.takeUpTo(batchBytes);
        refuseSecondTable(file, bytes);
        const isLast = await reader.isAtEnd();
        const count = isLast ? rowsBeforePadding(bytes, rowBytes) : batchBytes / rowBytes;
        const rows = Array.from({ length: count }, (_, row) => ({
          cells: readers.map((read) => read(bytes, row * rowBytes)),
          line: ++line,
        }));
        yield { rows, fraction: reader.fraction };
      }
      // Blank rows at the very end cannot be told from padding.
      check((rowCount - line) * rowBytes < RECORD);
    } finally {
      await reader.close();
    }
  },

  async declaredColumns(file) {
    const { variables } = await withReader(file, (reader) => readStart(file, reader));
    const decode = stringDecoder(file);
    return variables.map(({ isNumber, label, format }) =>
      declaredColumn({
        description: decode(label),
        type: isNumber ? styleOf(format).type : undefined,
      }),
    );
  },
};

async function readHeader(reader: ByteReader, ...kinds: string[]) {
  const [, kind = '', numbers = ''] =
    HEADER.exec((await reader.take(RECORD)).toString('latin1')) ?? [];
  check(kinds.includes(kind));
  return { kind, numbers };
}

async function readStart(file: SourceFile, reader: ByteReader) {
  reader.littleEndian = false;
  const isVersion8 = (await readHeader(reader, 'LIBRARY', 'LIBV8')).kind === 'LIBV8';
  await reader.skip(2 * RECORD);
  const fieldBytes = Number((await readHeader(reader, 'MEMBER', 'MEMBV8')).numbers.slice(26, 30));
  await readHeader(reader, 'DSCRPTR', 'DSCPTV8');
  await reader.skip(2 * RECORD);
  const count = Number((await readHeader(reader, 'NAMESTR', 'NAMSTV8')).numbers.slice(0, 10));
  check(count > 0 && (fieldBytes === 140 || fieldBytes === 136));
  checkWidth(file, count);

  let rowBytes = 0;
  const variables = (await reader.takeEach(count, fieldBytes)).map((field) => {
    const variable = variableOf(field, rowBytes, isVersion8);
    rowBytes += variable.width;
    return variable;
  });
  checkWidth(file, count, rowBytes);
  await skipPadding(reader);

  let header = await readHeader(reader, 'OBS', 'OBSV8', 'LABELV8', 'LABELV9');
  if (header.kind.startsWith('LABEL')) {
    await readLongLabels(reader, variables, parseInt(header.numbers), header.kind === 'LABELV9');
    header = await readHeader(reader, 'OBSV8');
  }
  // Only version 8 counts its rows, and not every writer fills the count in.
  const rowCount = header.kind === 'OBSV8' ? parseInt(header.numbers) || 0 : 0;
  return { variables, rowBytes, rowCount };
}

function variableOf(field: Buffer, offset: number, isVersion8: boolean): SasVariable {
  const type = field.readInt16BE(0);
  const width = field.readInt16BE(4);
  check(type === 1 ? width >= 2 && width <= 8 : type === 2 && width >= 1);
  const hasLongName = isVersion8 && field[88]! > 0x20;
  return {
    isNumber: type === 1,
    width,
    offset,
    name: hasLongName ? field.subarray(88, 120) : field.subarray(8, 16),
    label: field.subarray(16, 56),
    format: field.toString('latin1', 56, 64).replace(/[\0 ]/g, ''),
  };
}

async function readLongLabels(
  reader: ByteReader,
  variables: SasVariable[],
  count: number,
  hasFormats: boolean,
): Promise<void> {
  for (let left = count; left > 0; left--) {
    const variable = variables[(await reader.unsigned(2)) - 1];
    check(variable);
    const lengths = await reader.takeEach(hasFormats ? 4 : 2, 2);
    const texts: Buffer[] = [];
    for (const length of lengths) texts.push(await reader.take(length.readUInt16BE()));
    const [, label, format] = texts;
    if (label?.length) variable.label = label;
    if (format?.length) variable.format = format.toString('latin1').trim();
  }
  await skipPadding(reader);
}

function skipPadding(reader: ByteReader): Promise<void> {
  return reader.skip((RECORD - (reader.position % RECORD)) % RECORD);
}

function rowsBeforePadding(bytes: Buffer, rowBytes: number): number {
  const isPaddingFrom = (start: number) =>
    bytes.length - start < RECORD && bytes.subarray(start).every((byte) => byte === 0x20);
  let rows = Math.floor(bytes.length / rowBytes);
  check(bytes.length % RECORD === 0 && isPaddingFrom(rows * rowBytes));
  while (rows > 0 && isPaddingFrom((rows - 1) * rowBytes)) rows--;
  return rows;
}

function refuseSecondTable(file: SourceFile, bytes: Buffer): void {
  if (!NEXT_TABLE.test(bytes.toString('latin1'))) return;
  throw new Refusal(
    `${file.name} holds more than one SAS data set. Export each to a file of its own, and import those.`,
  );
}
