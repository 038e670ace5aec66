import { viewOf } from '../byte-reader';
import { momentStyle, PLAIN_NUMBER, SECONDS_AS_CLOCK, type NumberStyle } from '../cell-text';
import { declaredColumn } from '../declared-column';
import { check } from '../refusals';
import { stringDecoder, type DecodeString } from '../text/string-decoder';
import type { DeclaredColumn, SourceFile } from '../types';
import { EXTENSION, type Dictionary, type VariableRecord } from './dictionary';

export interface Variable {
  name: string;
  declared(): DeclaredColumn;
  /** The cell of the case that starts at this place. */
  read(bytes: Buffer, view: DataView, start: number): string;
}

const EPOCH = Date.UTC(1582, 9, 14);
const SECONDS_AS_MOMENT = momentStyle((seconds) => EPOCH + seconds * 1000);
/** DATE, DATETIME, ADATE, JDATE, MOYR, QYR, WKYR, EDATE, SDATE and YMDHMS. */
const MOMENT_FORMATS = [20, 22, 23, 24, 28, 29, 30, 38, 39, 41];
/** TIME, DTIME and MTIME. */
const CLOCK_FORMATS = [21, 25, 40];
const SYSTEM_MISSING = -Number.MAX_VALUE;
/** A string over 255 bytes is stored as one variable for every 252 bytes of its width. */
const SEGMENT_WIDTH = 252;

export function variablesOf(
  file: SourceFile,
  dictionary: Dictionary,
  littleEndian: boolean,
): Variable[] {
  const { records, extensions } = dictionary;
  const decode = stringDecoder(file, encodingOf(dictionary, littleEndian));
  const longNames = pairsOf(extensions.get(EXTENSION.longNames));
  const longWidths = pairsOf(extensions.get(EXTENSION.veryLongStrings));
  const longStrings = longStringRecords(dictionary, littleEndian);

  const variables: Variable[] = [];
  for (let place = 0; place < records.length;) {
    const record = records[place]!;
    const key = record.shortName.toString('latin1').replace(/[ \0]+$/, '');
    const rawName = longNames.get(key) ?? key;
    const name = decode(Buffer.from(rawName, 'latin1'));
    const width = Number(longWidths.get(key) ?? record.width);
    const count = width > 255 ? Math.ceil(width / SEGMENT_WIDTH) : 1;
    const segments = records.slice(place, (place += count));
    check(segments.length === count && (count === 1 || segments.every(({ width }) => width > 0)));
    const whole = { ...record, ...(longStrings.get(rawName) ?? longStrings.get(key)) };
    variables.push(
      record.width === 0
        ? { name, ...numberVariable(record, decode, littleEndian) }
        : { name, ...stringVariable(whole, segments, decode) },
    );
  }
  return variables;
}

function numberVariable(record: VariableRecord, decode: DecodeString, littleEndian: boolean) {
  const style = styleOf(record.formatType);
  const numberOf = (bytes: Buffer) => viewOf(bytes).getFloat64(0, littleEndian);
  const codes = record.missingValues.map(numberOf);
  const [low = NaN, high = NaN] = record.missingRange.map(numberOf);
  // A range cannot be listed as codes, and a code among dates is no date, so those are blanked.
  const blanked = style === PLAIN_NUMBER ? [] : codes;
  const text = (value: number) => {
    const isMissing = value === SYSTEM_MISSING || (value >= low && value <= high);
    return isMissing || blanked.includes(value) ? '' : style.text(value);
  };
  const offset = record.slot * 8;
  return {
    declared: () =>
      declaredColumn({
        description: decode(record.label),
        type: style.type,
        labels: record.valueLabels.map(([value, label]) => [text(numberOf(value)), decode(label)]),
        missingCodes: codes.map(text),
      }),
    read: (_: Buffer, view: DataView, start: number) =>
      text(view.getFloat64(start + offset, littleEndian)),
  };
}

function stringVariable(record: VariableRecord, segments: VariableRecord[], decode: DecodeString) {
  return {
    declared: () =>
      declaredColumn({
        description: decode(record.label),
        type: undefined,
        labels: record.valueLabels.map(([value, label]) => [decode(value), decode(label)]),
        missingCodes: record.missingValues.map(decode),
      }),
    read(bytes: Buffer, _: DataView, start: number) {
      const parts = segments.map(({ slot, width }) =>
        bytes.subarray(start + slot * 8, start + slot * 8 + width),
      );
      return decode(parts.length === 1 ? parts[0]! : Buffer.concat(parts));
    },
  };
}

function styleOf(formatType: number): NumberStyle {
  if (MOMENT_FORMATS.includes(formatType)) return SECONDS_AS_MOMENT;
  return CLOCK_FORMATS.includes(formatType) ? SECONDS_AS_CLOCK : PLAIN_NUMBER;
}

function encodingOf({ extensions }: Dictionary, littleEndian: boolean): string | undefined {
  const named = extensions.get(EXTENSION.encoding)?.toString('latin1');
  if (named) return named;
  const machine = extensions.get(EXTENSION.machine);
  const codePage = machine ? viewOf(machine).getInt32(28, littleEndian) : 0;
  if (codePage === 65001) return 'utf-8';
  // Old versions wrote 2 or 3, for ASCII, whatever the text was in.
  return codePage > 4 ? `cp${codePage}` : undefined;
}

/** `SHORT=value` pairs between tabs, still undecoded. */
function pairsOf(bytes: Buffer | undefined): Map<string, string> {
  const pairs = bytes?.toString('latin1').matchAll(/(?<![^\t\0=])([^\t\0=]+)=([^\t\0]+)/g) ?? [];
  return new Map([...pairs].map(([, key, value]) => [key!, value!]));
}

/** The labels and missing values of strings over 8 bytes, which have records of their own. */
function longStringRecords({ extensions }: Dictionary, littleEndian: boolean) {
  const found = new Map<string, Partial<VariableRecord>>();
  const add = (name: Buffer, more: Partial<VariableRecord>) =>
    found.set(name.toString('latin1'), { ...found.get(name.toString('latin1')), ...more });

  const labels = fieldsOf(extensions.get(EXTENSION.longStringLabels), littleEndian);
  while (labels.hasMore()) {
    const name = labels.string();
    labels.take(4);
    const valueLabels: VariableRecord['valueLabels'] = [];
    for (let left = labels.int32(); left > 0; left--) {
      valueLabels.push([labels.string(), labels.string()]);
    }
    add(name, { valueLabels });
  }

  const missing = fieldsOf(extensions.get(EXTENSION.longStringMissing), littleEndian);
  while (missing.hasMore()) {
    const name = missing.string();
    const count = missing.take(1)[0]!;
    const width = missing.int32();
    const missingValues = Array.from({ length: count }, (_, place) => {
      // Older versions of PSPP repeat the width before each value.
      if (place > 0 && missing.isNext(width)) missing.take(4);
      return missing.take(width);
    });
    add(name, { missingValues });
  }
  return found;
}

function fieldsOf(bytes: Buffer = Buffer.alloc(0), littleEndian: boolean) {
  let at = 0;
  const take = (length: number) => {
    check(length >= 0 && at + length <= bytes.length);
    return bytes.subarray(at, (at += length));
  };
  const int32 = () => viewOf(take(4)).getInt32(0, littleEndian);
  return {
    take,
    int32,
    string: () => take(int32()),
    isNext: (value: number) => viewOf(bytes).getInt32(at, littleEndian) === value,
    hasMore: () => at < bytes.length,
  };
}
