import { FORMAT_VERSION } from '@/lib/format-version';
import type { Prisma } from './generated/client';

/** Prisma's JSON input type does not accept interfaces, though they are plain data. */
export function toJson(value: object): Prisma.InputJsonValue {
  return value as Prisma.InputJsonValue;
}

/** For what people have written, where its type has no `formatVersion` of its own. */
export function toVersionedJson(value: object): Prisma.InputJsonValue {
  return toJson({ ...value, formatVersion: FORMAT_VERSION });
}

/** Reads back a value that Wardlab itself wrote with `toJson`. */
export function fromJson<Value>(stored: Prisma.JsonValue): Value {
  return stored as Value;
}
