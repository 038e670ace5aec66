import { IMPORT_LIMITS, sizeInWords } from '@/lib/dataset/import-limits';
import { isRefusal, Refusal } from '@/lib/refusal';
import type { SourceFile } from './types';

/** Stops a reader at bytes that its format does not allow. `explain` turns it into a refusal. */
export function check(isSound: unknown): asserts isSound {
  if (!isSound) throw new Error('The file breaks the rules of its format');
}

/** A decoder's own message can quote the file, so none is passed on. */
export function explain(file: SourceFile, error: unknown): unknown {
  if (isRefusal(error)) return error;
  const { code, syscall, name } = error as NodeJS.ErrnoException;
  if (code === 'EACCES') {
    return new Refusal(`Wardlab may not read ${file.name}. Check the file’s permissions.`);
  }
  if (syscall || name === 'AbortError') return error;
  return new Refusal(`${file.name} is damaged or was cut short. Copy it afresh and import again.`);
}

export function checkWidth(file: SourceFile, columns: number, rowBytes = 0): void {
  const advice = 'Keep the columns that the study needs, and import again.';
  if (columns > IMPORT_LIMITS.columns) {
    throw new Refusal(
      `${file.name} has more than ${IMPORT_LIMITS.columns} columns. ${advice}`,
      'limit',
    );
  }
  if (rowBytes > IMPORT_LIMITS.rowBytes) {
    throw new Refusal(
      `${file.name} has rows over the limit of ${sizeInWords(IMPORT_LIMITS.rowBytes)}. ${advice}`,
      'limit',
    );
  }
}

export function checkUnpackedSize(file: SourceFile, unpacked: number, packed: number): void {
  const { unpackedBytes, unpackedRatio, anyRatioBytes } = IMPORT_LIMITS;
  const advice = 'Unpack it yourself, and import what is inside.';
  if (unpacked > unpackedBytes) {
    throw new Refusal(
      `${file.name} unpacks to more than the limit of ${sizeInWords(unpackedBytes)}. ${advice}`,
      'limit',
    );
  }
  if (unpacked > anyRatioBytes && unpacked > packed * unpackedRatio) {
    throw new Refusal(
      `${file.name} unpacks to more than ${unpackedRatio} times its size, which is the limit. ${advice}`,
      'limit',
    );
  }
}
