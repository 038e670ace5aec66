import { crc32 } from 'node:zlib';
import { openPromise, type Entry, type ZipFile } from 'yauzl';
import { IMPORT_LIMITS } from '@/lib/dataset/import-limits';
import { Refusal } from '@/lib/refusal';
import { check, checkUnpackedSize } from './refusals';
import type { SourceFile } from './types';

export type { Entry };

/** A zip archive whose directory is within the limits. Workbooks are such archives too. */
export class Zip {
  private constructor(
    private readonly zip: ZipFile,
    readonly entries: Entry[],
  ) {}

  static async open(file: SourceFile): Promise<Zip> {
    let zip: ZipFile | undefined;
    try {
      zip = await openPromise(file.path, { autoClose: false });
      return new Zip(zip, await checkedEntries(file, zip));
    } catch (error) {
      zip?.close();
      throw directoryRefusal(file, error as Error);
    }
  }

  /** yauzl stops an entry that outgrows its stated size, but leaves its checksum unchecked. */
  async *read(entry: Entry): AsyncGenerator<Buffer> {
    let checksum = 0;
    for await (const bytes of await this.zip.openReadStreamPromise(entry)) {
      checksum = crc32(bytes, checksum);
      yield bytes;
    }
    check(checksum === entry.crc32);
  }

  close(): void {
    this.zip.close();
  }
}

async function checkedEntries(file: SourceFile, zip: ZipFile): Promise<Entry[]> {
  if (zip.entryCount > IMPORT_LIMITS.files) {
    throw new Refusal(
      `${file.name} holds more than ${IMPORT_LIMITS.files.toLocaleString('en')} files and folders. Zip only the tables, and import again.`,
      'limit',
    );
  }
  const entries: Entry[] = [];
  let unpacked = 0;
  for await (const entry of zip.eachEntry()) {
    if (entry.isEncrypted()) throw encrypted(file);
    if (!entry.canDecodeFileData()) {
      throw new Refusal(
        `${file.name} is compressed by a method other than zip’s usual Deflate. Unpack it, and import the file or folder inside.`,
      );
    }
    unpacked += entry.uncompressedSize;
    entries.push(entry);
  }
  checkUnpackedSize(file, unpacked, zip.fileSize);
  return entries;
}

function encrypted(file: SourceFile): Refusal {
  return new Refusal(
    `${file.name} has a password. Unpack it, and import the file or folder inside.`,
  );
}

/** An entry's name is never shown, as files are sometimes named after patients. */
function directoryRefusal(file: SourceFile, error: Error): Error {
  if (error instanceof Refusal || 'syscall' in error) return error;
  if (/^strong encryption/.test(error.message)) return encrypted(file);
  if (/^(absolute path|invalid relative path|invalid characters in fileName)/.test(error.message)) {
    return new Refusal(
      `${file.name} names a file outside its own folder, so it was not unpacked. Zip the tables afresh, and import again.`,
    );
  }
  return new Refusal(
    `${file.name} is a zip archive or a workbook that is damaged or was cut short. Copy it afresh and import again.`,
  );
}
