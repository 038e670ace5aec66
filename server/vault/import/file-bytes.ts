import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { Refusal } from '@/lib/refusal';

export interface SourceFile {
  path: string;
  /** What messages call it. */
  name: string;
  bytes: number;
}

export interface Chunk {
  text: Buffer;
  /** How much of the file on disk has been read, from 0 to 1. */
  fraction: number;
}

const CHUNK_BYTES = 1 << 16;
const NEWLINE = 0x0a;
const SAVE_AS_CSV = 'Save it as “CSV UTF-8” and import that.';
const UNPACK = 'Unpack it, and import the file or folder inside.';

/** Matched against a file's first bytes, read as Latin-1. */
const OTHER_FORMATS: [RegExp, string][] = [
  [
    /^PK\x03\x04[^]*(\[Content_Types]|xl\/|opendocument)/,
    `is a workbook or document. ${SAVE_AS_CSV}`,
  ],
  [/^PK(\x03\x04|\x05\x06)/, `is a zip archive. ${UNPACK}`],
  [
    /^([^]{257}ustar|7z\xbc\xaf|Rar!|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|\x1f\x8b)/,
    `is an archive. ${UNPACK}`,
  ],
  [/^\xd0\xcf\x11\xe0/, `is an Excel workbook. ${SAVE_AS_CSV}`],
  [/^PAR1\x15/, `is a Parquet file. ${SAVE_AS_CSV}`],
  [/^\$FL[23]/, `is an SPSS file. ${SAVE_AS_CSV}`],
  [/^(<stata_dta>|[n-s][\x01\x02]\x01\0)/, `is a Stata file. ${SAVE_AS_CSV}`],
  [/^HEADER RECORD\*{7}/, `is a SAS transport file. ${SAVE_AS_CSV}`],
  [/^%PDF-/, 'is a PDF, not a table. Export the data as “CSV UTF-8” and import that.'],
  [/^(\xef\xbb\xbf)?\s*(<[?!a-z]|\{\s*"|\[\s*[{[])/i, `is XML, HTML or JSON. ${SAVE_AS_CSV}`],
  [/^(\xff\xfe|\xfe\xff|([^\0]\0){4}|(\0[^\0]){4})/, `is in UTF-16, not UTF-8. ${SAVE_AS_CSV}`],
];

/** A file's bytes, unpacked if it is gzipped, and checked to be UTF-8 text. */
export async function* readText(file: SourceFile): AsyncGenerator<Chunk> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let line = 1;
  let isFirst = true;
  const isUtf8 = (text?: Buffer) => {
    try {
      decoder.decode(text, { stream: text !== undefined });
      return true;
    } catch {
      return false;
    }
  };

  for await (const chunk of readUnpacked(file)) {
    const { text } = chunk;
    if (isFirst) refuseOtherFormats(file, text);
    isFirst = false;
    if (text.includes(0)) {
      throw new Refusal(
        `${file.name}, line ${line + countLines(text, text.indexOf(0))}: there is a NUL byte, so the file is damaged or is not text. ${SAVE_AS_CSV}`,
      );
    }
    if (!isUtf8(text)) throw notUtf8(file, line + linesBeforeBadCharacter(text));
    line += countLines(text, text.length);
    yield chunk;
  }
  if (!isUtf8()) throw notUtf8(file, line);
}

async function* readUnpacked(file: SourceFile): AsyncGenerator<Chunk> {
  try {
    const gzipped = await isGzipped(file.path);
    const disk = createReadStream(file.path, { highWaterMark: CHUNK_BYTES });
    const gunzip = gzipped ? createGunzip({ chunkSize: CHUNK_BYTES }) : undefined;
    // The pipeline passes any error on to the stream that is read here.
    for await (const text of gunzip ? pipeline(disk, gunzip, () => {}) : disk) {
      const done = gunzip ? gunzip.bytesWritten : disk.bytesRead;
      yield { text: text as Buffer, fraction: Math.min(1, done / file.bytes) };
    }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code?.startsWith('Z_')) {
      throw new Refusal(
        `${file.name} is damaged or was cut short. Copy it afresh and import again.`,
      );
    }
    if (code === 'EACCES') {
      throw new Refusal(`Wardlab may not read ${file.name}. Check the file’s permissions.`);
    }
    throw error;
  }
}

async function isGzipped(path: string): Promise<boolean> {
  const handle = await open(path);
  try {
    const { buffer } = await handle.read(Buffer.alloc(2), 0, 2, 0);
    return buffer.readUInt16BE() === 0x1f8b;
  } finally {
    await handle.close();
  }
}

function refuseOtherFormats(file: SourceFile, start: Buffer): void {
  const text = start.toString('latin1', 0, 4096);
  const format = OTHER_FORMATS.find(([signature]) => signature.test(text));
  if (format) throw new Refusal(`${file.name} ${format[1]}`);
}

function notUtf8(file: SourceFile, line: number): Refusal {
  return new Refusal(`${file.name}, line ${line}: the text is not in UTF-8. ${SAVE_AS_CSV}`);
}

function countLines(text: Buffer, end: number): number {
  let lines = 0;
  for (let at = text.indexOf(NEWLINE); at >= 0 && at < end; at = text.indexOf(NEWLINE, at + 1)) {
    lines++;
  }
  return lines;
}

function linesBeforeBadCharacter(text: Buffer): number {
  // A chunk may begin part of the way through a sound character.
  const decoded = text.toString().replace(/^\uFFFD{1,3}/, '');
  return decoded.slice(0, Math.max(0, decoded.indexOf('\uFFFD'))).split('\n').length - 1;
}
