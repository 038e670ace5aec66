import { ByteReader, viewOf, withReader } from '../byte-reader';
import { floatText, PLAIN_NUMBER, type NumberStyle } from '../cell-text';
import { declaredColumn } from '../declared-column';
import { check } from '../refusals';
import { stringDecoder, type DecodeString } from '../text/string-decoder';
import type { FormatReader, SourceFile } from '../types';
import { dateStyleOf } from './dates';
import { fieldText, readLayout, type Layout, type StataVariable } from './layout';

type ReadCell = (bytes: Buffer, view: DataView, at: number) => string;

const BATCH_BYTES = 1 << 16;
/** From here up, each type keeps its values for `.` and `.a` to `.z`. */
const FIRST_MISSING = {
  byte: 101,
  int: 32_741,
  long: 2_147_483_621,
  float: 2 ** 127,
  double: 2 ** 1023,
};
const GETTERS = {
  byte: 'getInt8',
  int: 'getInt16',
  long: 'getInt32',
  float: 'getFloat32',
  double: 'getFloat64',
} as const;
/**
 * How many of a long string's 8 bytes number its variable; the rest number its row. R's haven
 * writes release 119 as if it were 118, so the file's first string settles which it is.
 */
const VARIABLE_BYTES: Record<number, number[]> = { 117: [4], 118: [2], 119: [3, 2] };

export const stataReader: FormatReader = {
  async *readLines(file) {
    const { layout, decode } = await openStata(file);
    const { variables, rowCount, rowBytes } = layout;
    yield { rows: [{ cells: variables.map(({ name }) => decode(name)), line: 0 }], fraction: 0 };

    const readerOf = cellReaders(layout, decode);
    let end = 0;
    const columns = variables.map((variable) => {
      end += variable.width;
      return { offset: end - variable.width, read: readerOf(variable) };
    });
    const reader = new ByteReader(file);
    try {
      await reader.skip(layout.dataStart);
      for (let line = 0; line < rowCount;) {
        const count = Math.min(rowCount - line, Math.ceil(BATCH_BYTES / rowBytes));
        const bytes = await reader.take(count * rowBytes);
        const view = viewOf(bytes);
        const rows = Array.from({ length: count }, (_, row) => ({
          cells: columns.map(({ offset, read }) => read(bytes, view, row * rowBytes + offset)),
          line: ++line,
        }));
        yield { rows, fraction: line / rowCount };
      }
    } finally {
      await reader.close();
    }
  },

  async declaredColumns(file) {
    const { layout, decode } = await openStata(file);
    return layout.variables.map((variable) => {
      const description = decode(variable.label);
      if (variable.type.startsWith('str')) return declaredColumn({ description, type: undefined });
      const { type, text } = styleOf(variable);
      const labels = (layout.labelSets.get(fieldText(variable.labelSet)) ?? [])
        .filter(([value]) => value < FIRST_MISSING.long)
        .map(([value, label]): [string, string] => [text(value), decode(label)]);
      return declaredColumn({ description, type, labels });
    });
  },
};

async function openStata(file: SourceFile) {
  const layout = await withReader(file, (reader) => readLayout(file, reader));
  return { layout, decode: stringDecoder(file, layout.release >= 118 ? 'utf-8' : undefined) };
}

function styleOf({ type, format }: StataVariable): NumberStyle {
  const number: NumberStyle = type === 'float' ? { type: 'number', text: floatText } : PLAIN_NUMBER;
  return dateStyleOf(fieldText(format)) ?? number;
}

function cellReaders(layout: Layout, decode: DecodeString) {
  const longStringAt = longStringFinder(layout);
  return (variable: StataVariable): ReadCell => {
    const { type, width } = variable;
    if (type === 'str') return (bytes, _, at) => decode(bytes.subarray(at, at + width));
    if (type === 'strL') return (bytes, _, at) => decode(longStringAt(bytes, at));
    const { text } = styleOf(variable);
    const getter = GETTERS[type];
    const firstMissing = FIRST_MISSING[type];
    return (_, view, at) => {
      const value = view[getter](at, layout.littleEndian);
      return value < firstMissing ? text(value) : '';
    };
  };
}

/** Finds the string that a cell refers to. */
function longStringFinder({ release, littleEndian, longStrings }: Layout) {
  let splits = VARIABLE_BYTES[release] ?? [];
  return (bytes: Buffer, at: number): Buffer => {
    const unsigned = (start: number, width: number) =>
      littleEndian ? bytes.readUIntLE(start, width) : bytes.readUIntBE(start, width);
    const keyBy = (split: number) => `${unsigned(at, split)}:${unsigned(at + split, 8 - split)}`;
    if (keyBy(4) === '0:0') return Buffer.alloc(0);
    const split = splits.find((candidate) => longStrings.has(keyBy(candidate)));
    check(split);
    splits = [split];
    return longStrings.get(keyBy(split))!;
  };
}
