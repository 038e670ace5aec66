import { isUtf8 } from 'node:buffer';
import type { SchemaElement } from 'hyparquet';
import { parseFloat16 } from 'hyparquet/src/convert.js';
import { clockText, DAY_MS, floatText, momentText, numberText, plainText } from '../cell-text';
import { check } from '../refusals';
import type { DeclaredColumn } from '../types';

/** A value as Parquet stores it, before its logical type is applied. */
export type Stored = boolean | number | bigint | Uint8Array;

export interface ColumnStyle {
  type?: DeclaredColumn['type'];
  text(value: Stored): string;
}

const PER_MILLISECOND = { MILLIS: 1n, MICROS: 1000n, NANOS: 1_000_000n };
const SAFE_DIGITS = 15;
const UNREADABLE = ['INTERVAL', 'BSON', 'GEOMETRY', 'GEOGRAPHY', 'VARIANT'];

/**
 * How a column's values are spelt, or undefined if no cell can hold them. Done here because
 * hyparquet turns decimals into doubles, which would round an id that a database kept as one.
 */
export function styleOf(element: SchemaElement): ColumnStyle | undefined {
  const { type, logical_type: logical, converted_type: converted = '' } = element;
  const kind: string = logical?.type ?? converted.replace(/_(MILLIS|MICROS)$/, '');
  if (UNREADABLE.includes(kind) || UNREADABLE.includes(converted)) return undefined;
  const olderUnit = converted.endsWith('MICROS') ? 'MICROS' : 'MILLIS';
  const unit = logical && 'unit' in logical ? logical.unit : olderUnit;

  if (type === 'INT96') return momentColumn((value) => milliseconds(value, 'NANOS'));
  if (kind === 'TIMESTAMP') return momentColumn((value) => milliseconds(value, unit));
  if (kind === 'DATE') return momentColumn((days) => Number(days) * DAY_MS);
  if (kind === 'TIME') return { text: (value) => clockText(milliseconds(value, unit)) ?? '' };
  if (kind === 'DECIMAL') return decimalColumn(logical?.type === 'DECIMAL' ? logical : element);
  if (kind === 'UUID') return { text: (value) => uuidText(bufferOf(value)) };
  if (kind === 'FLOAT16') {
    return { type: 'number', text: (value) => numberText(parseFloat16(bufferOf(value))!) };
  }

  const isUnsigned = logical?.type === 'INTEGER' ? !logical.isSigned : converted.startsWith('UINT');
  switch (type) {
    case 'BOOLEAN':
      return { type: 'boolean', text: String };
    case 'INT32':
      return { type: 'number', text: isUnsigned ? (value) => `${Number(value) >>> 0}` : String };
    case 'INT64':
      // No type is declared, since the values may be ids that a number cannot hold.
      return { text: isUnsigned ? (value) => `${BigInt.asUintN(64, value as bigint)}` : String };
    case 'FLOAT':
      return { type: 'number', text: (value) => floatText(value as number) };
    case 'DOUBLE':
      return { type: 'number', text: (value) => numberText(value as number) };
    default:
      return { text: (value) => bytesText(bufferOf(value), kind !== '') };
  }
}

function momentColumn(toMilliseconds: (value: Stored) => number): ColumnStyle {
  return { type: 'time', text: (value) => momentText(toMilliseconds(value)) ?? String(value) };
}

/** Rounded down, so that the last microsecond of a day stays in that day. */
function milliseconds(value: Stored, unit: keyof typeof PER_MILLISECOND): number {
  const count = BigInt(value as bigint | number);
  const per = PER_MILLISECOND[unit];
  return Number(count / per) - (count % per < 0n ? 1 : 0);
}

function decimalColumn({ scale = 0, precision = 38 }: { scale?: number; precision?: number }) {
  check(scale >= 0 && scale <= 1000);
  const text = (value: Stored) => {
    const unscaled = value instanceof Uint8Array ? signedOf(bufferOf(value)) : BigInt(value);
    const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, '0');
    const point = digits.length - scale;
    const fraction = digits.slice(point).replace(/0+$/, '');
    return `${unscaled < 0n ? '-' : ''}${digits.slice(0, point)}${fraction && '.'}${fraction}`;
  };
  const mayBeLongIds = scale === 0 && precision > SAFE_DIGITS;
  return mayBeLongIds ? { text } : { type: 'number' as const, text };
}

function signedOf(bytes: Buffer): bigint {
  return BigInt.asIntN(bytes.length * 8, BigInt(`0x0${bytes.toString('hex')}`));
}

function uuidText(bytes: Buffer): string {
  return bytes.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** Older programs do not mark text as text. Other bytes, such as a hashed id, are given in hex. */
function bytesText(bytes: Buffer, isMarkedAsText: boolean): string {
  const isValid = isUtf8(bytes);
  check(isValid || !isMarkedAsText);
  const text = isValid ? bytes.toString() : undefined;
  const isText = text !== undefined && (isMarkedAsText || !/[\0-\x08]/.test(text));
  return isText ? plainText(text) : bytes.toString('hex');
}

function bufferOf(value: Stored): Buffer {
  check(value instanceof Uint8Array);
  return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
}
