import { viewOf, type ByteReader } from '../byte-reader';
import { check } from '../refusals';

// The layout is that of "System File Format" in the GNU PSPP Developers Guide.

/** A variable record. Its text stays as bytes, because the encoding is stated after it. */
export interface VariableRecord {
  shortName: Buffer;
  label: Buffer;
  /** 0 for a number. */
  width: number;
  /** Which of a case's 8-byte slots it starts in. */
  slot: number;
  formatType: number;
  missingValues: Buffer[];
  missingRange: Buffer[];
  valueLabels: [value: Buffer, label: Buffer][];
}

export interface Dictionary {
  compression: 'none' | 'bytecode' | 'zlib';
  bias: number;
  /** Undefined if the writer did not count them. */
  cases: number | undefined;
  slots: number;
  records: VariableRecord[];
  /** Across all variables. */
  labelCount: number;
  extensions: Map<number, Buffer>;
}

export const EXTENSION = {
  machine: 3,
  longNames: 13,
  veryLongStrings: 14,
  encoding: 20,
  longStringLabels: 21,
  longStringMissing: 22,
};
const RECORD = { variable: 2, labels: 3, labelled: 4, document: 6, extension: 7, end: 999 };
const COMPRESSIONS = ['none', 'bytecode', 'zlib'] as const;
const CONTINUATION = -1;
/** One set of labels can be given to any number of variables, any number of times. */
const MOST_LABELS = 5_000_000;

/** Reads up to the first case, and sets the reader's byte order. */
export async function readDictionary(reader: ByteReader): Promise<Dictionary> {
  const header = viewOf(await reader.take(176));
  const littleEndian = [2, 3].includes(header.getInt32(64, true));
  check([2, 3].includes(header.getInt32(64, littleEndian)));
  reader.littleEndian = littleEndian;
  const compression = COMPRESSIONS[header.getInt32(72, littleEndian)];
  const cases = header.getInt32(80, littleEndian);
  check(compression && cases >= -1);
  const dictionary: Dictionary = {
    compression,
    bias: header.getFloat64(84, littleEndian),
    cases: cases === -1 ? undefined : cases,
    slots: 0,
    records: [],
    labelCount: 0,
    extensions: new Map(),
  };

  for (let type = await reader.int32(); type !== RECORD.end; type = await reader.int32()) {
    if (type === RECORD.variable) await readVariable(reader, dictionary);
    else if (type === RECORD.labels) await readValueLabels(reader, dictionary);
    else if (type === RECORD.document) await reader.skip(80 * (await reader.int32()));
    else if (type === RECORD.extension) await readExtension(reader, dictionary);
    else check(false);
  }
  await reader.skip(4);

  check(dictionary.records.length > 0 && Number.isInteger(dictionary.bias));
  for (const [place, { slot, width }] of dictionary.records.entries()) {
    const next = dictionary.records[place + 1]?.slot ?? dictionary.slots;
    check(next - slot === Math.max(1, Math.ceil(width / 8)));
  }
  return dictionary;
}

async function readVariable(reader: ByteReader, dictionary: Dictionary): Promise<void> {
  const width = await reader.int32();
  const hasLabel = await reader.int32();
  const missingCount = await reader.int32();
  const printFormat = await reader.int32();
  await reader.skip(4);
  const shortName = await reader.take(8);
  check(width >= CONTINUATION && width <= 255 && (hasLabel === 0 || hasLabel === 1));
  check(Math.abs(missingCount) <= 3 && missingCount !== -1);

  const labelLength = hasLabel ? await reader.int32() : 0;
  const label = await reader.take(labelLength);
  await reader.skip(-labelLength & 3);
  const missingValues = await reader.takeEach(Math.abs(missingCount), 8);
  const missingRange = missingCount < 0 ? missingValues.splice(0, 2) : [];

  const slot = dictionary.slots++;
  if (width === CONTINUATION) return;
  dictionary.records.push({
    shortName,
    label,
    width,
    slot,
    formatType: (printFormat >> 16) & 0xff,
    missingValues,
    missingRange,
    valueLabels: [],
  });
}

async function readValueLabels(reader: ByteReader, dictionary: Dictionary): Promise<void> {
  const labels: VariableRecord['valueLabels'] = [];
  for (let left = await reader.int32(); left > 0; left--) {
    const value = await reader.take(8);
    const length = await reader.unsigned(1);
    labels.push([value, await reader.take(length)]);
    await reader.skip(-(length + 1) & 7);
  }
  check((await reader.int32()) === RECORD.labelled);
  for (let left = await reader.int32(); left > 0; left--) {
    const slot = (await reader.int32()) - 1;
    const record = dictionary.records.find((candidate) => candidate.slot === slot);
    dictionary.labelCount += labels.length;
    check(record && dictionary.labelCount <= MOST_LABELS);
    for (const label of labels) record.valueLabels.push(label);
  }
}

async function readExtension(reader: ByteReader, { extensions }: Dictionary): Promise<void> {
  const subtype = await reader.int32();
  const length = (await reader.int32()) * (await reader.int32());
  if (!Object.values(EXTENSION).includes(subtype)) return reader.skip(length);
  const earlier = extensions.get(subtype) ?? Buffer.alloc(0);
  extensions.set(subtype, Buffer.concat([earlier, await reader.take(length)]));
}
