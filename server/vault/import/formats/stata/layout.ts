import { IMPORT_LIMITS, sizeInWords } from '@/lib/dataset/import-limits';
import { Refusal } from '@/lib/refusal';
import { viewOf, type ByteReader } from '../byte-reader';
import { check, checkWidth } from '../refusals';
import type { SourceFile } from '../types';

// The layout is that of Stata's `help dta`. From release 117 its sections stand between tags.

export type StorageType = 'byte' | 'int' | 'long' | 'float' | 'double' | 'str' | 'strL';

export interface StataVariable {
  type: StorageType;
  width: number;
  name: Buffer;
  format: Buffer;
  labelSet: Buffer;
  label: Buffer;
}

/** All of a file but its rows. */
export interface Layout {
  release: number;
  littleEndian: boolean;
  variables: StataVariable[];
  rowCount: number;
  rowBytes: number;
  dataStart: number;
  /** Long strings, by `variable:row` of their first use. */
  longStrings: Map<string, Buffer>;
  labelSets: Map<string, [value: number, label: Buffer][]>;
}

const NUMBER_TYPES = [
  { type: 'byte', width: 1, oldCode: 251, code: 65530 },
  { type: 'int', width: 2, oldCode: 252, code: 65529 },
  { type: 'long', width: 4, oldCode: 253, code: 65528 },
  { type: 'float', width: 4, oldCode: 254, code: 65527 },
  { type: 'double', width: 8, oldCode: 255, code: 65526 },
] as const;
const LONG_STRING_CODE = 32768;
const BINARY_STRING = 129;
/** Values may share a label's text, but a small file must not come to gigabytes that way. */
const SHARED_LABEL_BYTES = 1_000_000;

/** Goes through the whole file, since value labels and long strings come after the rows. */
export async function readLayout(file: SourceFile, reader: ByteReader): Promise<Layout> {
  const isTagged = await reader.accept('<stata_dta><header><release>');
  const release = isTagged ? Number(String(await reader.take(3))) : await reader.unsigned(1);
  check(release > 0);
  if (!(isTagged ? [117, 118, 119] : [113, 114, 115]).includes(release)) {
    throw new Refusal(
      `${file.name} is in a Stata format other than 113 to 119. In Stata, save it with “saveold, version(14)” or export it as CSV, and import that.`,
    );
  }
  const { count, rowCount } = await (isTagged
    ? readHeader(reader, release)
    : readOldHeader(reader));
  check(count > 0);
  checkWidth(file, count);
  const variables = await readVariables(reader, release, count);
  const rowBytes = variables.reduce((bytes, { width }) => bytes + width, 0);
  checkWidth(file, count, rowBytes);

  await (isTagged ? skipCharacteristics(reader) : skipExpansionFields(reader));
  const dataStart = reader.position;
  await reader.skip(rowCount * rowBytes);
  const longStrings = isTagged ? await readLongStrings(file, reader, release) : new Map();
  const labelSets = await readLabelSets(reader, release);
  const { littleEndian } = reader;
  return {
    release,
    littleEndian,
    variables,
    rowCount,
    rowBytes,
    dataStart,
    longStrings,
    labelSets,
  };
}

/** What a field holds before its NUL. Whatever follows is left over from the writer's memory. */
export function fieldText(bytes: Buffer): string {
  return bytes.toString('latin1').split('\0', 1)[0]!;
}

async function readOldHeader(reader: ByteReader) {
  reader.littleEndian = (await reader.take(3))[0] === 2;
  const count = await reader.unsigned(2);
  const rowCount = await reader.unsigned(4);
  await reader.skip(81 + 18);
  return { count, rowCount };
}

async function readHeader(reader: ByteReader, release: number) {
  await reader.expect('</release><byteorder>');
  reader.littleEndian = await reader.accept('LSF');
  if (!reader.littleEndian) await reader.expect('MSF');
  await reader.expect('</byteorder><K>');
  const count = await reader.unsigned(release === 119 ? 4 : 2);
  await reader.expect('</K><N>');
  const rowCount = await reader.unsigned(release === 117 ? 4 : 8);
  await reader.expect('</N><label>');
  await reader.skip(await reader.unsigned(release === 117 ? 1 : 2));
  await reader.expect('</label><timestamp>');
  await reader.skip(await reader.unsigned(1));
  await reader.expect('</timestamp></header><map>');
  await reader.skip(14 * 8);
  await reader.expect('</map>');
  return { count, rowCount };
}

const nameWidth = (release: number) => (release >= 118 ? 129 : 33);

async function readVariables(reader: ByteReader, release: number, count: number) {
  const isTagged = release >= 117;
  const section = async (tag: string, width: number, fields = count) => {
    if (isTagged) await reader.expect(`<${tag}>`);
    const found = await reader.takeEach(fields, width);
    if (isTagged) await reader.expect(`</${tag}>`);
    return found;
  };
  const oldFormatWidth = release === 113 ? 12 : 49;
  const types = await section('variable_types', isTagged ? 2 : 1);
  const names = await section('varnames', nameWidth(release));
  await section('sortlist', release === 119 ? 4 : 2, count + 1);
  const formats = await section('formats', release >= 118 ? 57 : oldFormatWidth);
  const labelSets = await section('value_label_names', nameWidth(release));
  const labels = await section('variable_labels', release >= 118 ? 321 : 81);

  return types.map((bytes, place): StataVariable => {
    const code = isTagged ? viewOf(bytes).getUint16(0, reader.littleEndian) : bytes[0]!;
    const { type, width } = storageOf(code, isTagged);
    return {
      type,
      width,
      name: names[place]!,
      format: formats[place]!,
      labelSet: labelSets[place]!,
      label: labels[place]!,
    };
  });
}

function storageOf(code: number, isTagged: boolean): { type: StorageType; width: number } {
  const number = NUMBER_TYPES.find((type) => code === (isTagged ? type.code : type.oldCode));
  if (number) return number;
  if (code === LONG_STRING_CODE) return { type: 'strL', width: 8 };
  check(code >= 1 && code <= 2045);
  return { type: 'str', width: code };
}

async function skipExpansionFields(reader: ByteReader): Promise<void> {
  while ((await reader.unsigned(1)) !== 0) await reader.skip(await reader.unsigned(4));
  check((await reader.unsigned(4)) === 0);
}

async function skipCharacteristics(reader: ByteReader): Promise<void> {
  await reader.expect('<characteristics>');
  while (await reader.accept('<ch>')) {
    await reader.skip(await reader.unsigned(4));
    await reader.expect('</ch>');
  }
  await reader.expect('</characteristics><data>');
}

async function readLongStrings(file: SourceFile, reader: ByteReader, release: number) {
  const strings: Layout['longStrings'] = new Map();
  await reader.expect('</data><strls>');
  const start = reader.position;
  while (await reader.accept('GSO')) {
    const variable = await reader.unsigned(4);
    const row = await reader.unsigned(release === 117 ? 4 : 8);
    const isBinary = (await reader.unsigned(1)) === BINARY_STRING;
    const bytes = await reader.take(await reader.unsigned(4));
    checkWidth(file, 1, bytes.length);
    const isText = !isBinary || !bytes.includes(0);
    strings.set(`${variable}:${row}`, isText ? bytes : Buffer.from(bytes.toString('hex')));
    if (reader.position - start > IMPORT_LIMITS.stataLongStringBytes) {
      throw new Refusal(
        `${file.name} holds more than ${sizeInWords(IMPORT_LIMITS.stataLongStringBytes)} of long strings (strL). Drop those variables or export it as CSV, and import again.`,
        'limit',
      );
    }
  }
  await reader.expect('</strls>');
  return strings;
}

async function readLabelSets(reader: ByteReader, release: number) {
  const isTagged = release >= 117;
  const sets: Layout['labelSets'] = new Map();
  if (isTagged) await reader.expect('<value_labels>');
  while (isTagged ? await reader.accept('<lbl>') : !(await reader.isAtEnd())) {
    const length = await reader.unsigned(4);
    const name = fieldText(await reader.take(nameWidth(release)));
    await reader.skip(3);
    const table = await reader.take(length);
    const int32 = (place: number) => viewOf(table).getInt32(place * 4, reader.littleEndian);
    const count = int32(0);
    check(count >= 0 && int32(1) >= 0 && length === 8 + count * 8 + int32(1));
    const texts = table.subarray(8 + count * 8);
    let bytes = 0;
    const labelAt = (_: unknown, place: number): [number, Buffer] => {
      const rest = texts.subarray(int32(2 + place));
      const label = rest.includes(0) ? rest.subarray(0, rest.indexOf(0)) : rest;
      bytes += label.length;
      check(bytes <= texts.length + SHARED_LABEL_BYTES);
      return [int32(2 + count + place), label];
    };
    sets.set(name, Array.from({ length: count }, labelAt));
    if (isTagged) await reader.expect('</lbl>');
  }
  if (isTagged) await reader.expect('</value_labels></stata_dta>');
  // Reaching the end has a gzipped file's checksum checked.
  await reader.isAtEnd();
  return sets;
}
