import { posix } from 'node:path';
import { IMPORT_LIMITS, sizeInWords } from '@/lib/dataset/import-limits';
import { Refusal } from '@/lib/refusal';
import { plainText } from '../cell-text';
import { check } from '../refusals';
import type { SourceFile } from '../types';
import type { Entry, Zip } from '../zip';
import { numberFormatOf, type NumberFormat } from './number-formats';
import { parseXml, unescapeExcel, unescapeXml } from './xml';

export interface Sheet {
  name: string;
  entry: Entry;
}

export interface Workbook {
  /** Hidden ones last. */
  sheets: Sheet[];
  is1904: boolean;
  stringsEntry: Entry | undefined;
  stylesEntry: Entry | undefined;
}

interface Relationship {
  id: string;
  type: string;
  path: string;
}

export async function readWorkbook(file: SourceFile, zip: Zip): Promise<Workbook> {
  const main = (await relationshipsOf(zip, '')).find(({ type }) => type === 'officeDocument');
  if (!main || !/workbook[^/]*\.xml$/i.test(main.path)) throw notAWorkbook(file, zip, main);

  const parts = await relationshipsOf(zip, main.path);
  const entryOf = (part: { path: string }) => {
    const entry = entryAt(zip, part.path);
    check(entry);
    return entry;
  };
  const entryOfType = (type: string) => {
    const part = parts.find((candidate) => candidate.type === type);
    return part && entryOf(part);
  };
  const stringsEntry = entryOfType('sharedStrings');
  const stylesEntry = entryOfType('styles');
  checkSize(file, zip, [stringsEntry, stylesEntry, entryOf(main)]);

  const shown: Sheet[] = [];
  const hidden: Sheet[] = [];
  let is1904 = false;
  await parseXml(zip.read(entryOf(main)), {
    open(tag, attributes) {
      if (tag === 'workbookPr') is1904 ||= ['1', 'true'].includes(attributes().date1904 ?? '');
      if (tag !== 'sheet') return;
      const { name = '', state = 'visible', ...others } = attributes();
      const id = Object.entries(others).find(([key]) => key.endsWith(':id'))?.[1];
      const part = parts.find((candidate) => candidate.id === id);
      check(part || !id);
      if (part?.type !== 'worksheet') return;
      const sheet = { name: unescapeExcel(unescapeXml(name)), entry: entryOf(part) };
      (state === 'visible' ? shown : hidden).push(sheet);
    },
  });
  return { sheets: [...shown, ...hidden], is1904, stringsEntry, stylesEntry };
}

/** The text that cells refer to by number. */
export async function readSharedStrings(zip: Zip, entry: Entry | undefined): Promise<string[]> {
  const strings: string[] = [];
  if (!entry) return strings;
  let text = '';
  let isInText = false;
  // Japanese Excel keeps each name's pronunciation beside it.
  let isInPronunciation = false;
  await parseXml(zip.read(entry), {
    open(tag) {
      if (tag === 't') isInText = !isInPronunciation;
      else if (tag === 'rPh') isInPronunciation = true;
    },
    text(piece) {
      if (isInText) text += piece;
    },
    close(tag) {
      isInText = false;
      if (tag === 'rPh') isInPronunciation = false;
      if (tag !== 'si') return;
      strings.push(plainText(unescapeExcel(text)));
      text = '';
    },
  });
  return strings;
}

/** The number format of each cell style, in order. */
export async function readStyles(zip: Zip, entry: Entry | undefined): Promise<NumberFormat[]> {
  if (!entry) return [];
  const codes = new Map<number, string>();
  const ids: number[] = [];
  let section = '';
  await parseXml(zip.read(entry), {
    open(tag, attributes) {
      if (tag === 'numFmts' || tag === 'cellXfs') section = tag;
      if (tag === 'xf' && section === 'cellXfs') ids.push(Number(attributes().numFmtId ?? 0));
      if (tag === 'numFmt' && section === 'numFmts') {
        const { numFmtId, formatCode = '' } = attributes();
        codes.set(Number(numFmtId), unescapeXml(formatCode));
      }
    },
    close(tag) {
      if (tag === section) section = '';
    },
  });
  return ids.map((id) => numberFormatOf(id, codes.get(id)));
}

/** The parts that a part refers to. The path '' stands for the package itself. */
async function relationshipsOf(zip: Zip, path: string): Promise<Relationship[]> {
  const folder = posix.dirname(path);
  const entry = entryAt(zip, posix.join(folder, '_rels', `${posix.basename(path)}.rels`));
  const found: Relationship[] = [];
  if (!entry) return found;
  check(entry.uncompressedSize <= 10_000_000);
  await parseXml(zip.read(entry), {
    open(tag, attributes) {
      if (tag !== 'Relationship') return;
      const { Id = '', Type = '', Target = '' } = attributes();
      const target = posix.resolve('/', folder, unescapeXml(Target)).slice(1);
      found.push({ id: Id, type: posix.basename(Type), path: target });
    },
  });
  return found;
}

function entryAt(zip: Zip, path: string): Entry | undefined {
  return zip.entries.find(({ fileName }) => fileName.toLowerCase() === path.toLowerCase());
}

/** Sheets are streamed, but the other parts are held in memory. */
function checkSize(file: SourceFile, zip: Zip, held: (Entry | undefined)[]): void {
  const sizeOf = (entries: (Entry | undefined)[]) =>
    entries.reduce((sum, entry) => sum + (entry?.uncompressedSize ?? 0), 0);
  const { workbookBytes, workbookTextBytes } = IMPORT_LIMITS;
  if (sizeOf(zip.entries) <= workbookBytes && sizeOf(held) <= workbookTextBytes) return;
  throw new Refusal(
    `${file.name} is too large. A workbook may unpack to ${sizeInWords(workbookBytes)}, of which ${sizeInWords(workbookTextBytes)} is text. Save the sheet as “CSV UTF-8” and import that.`,
    'limit',
  );
}

function notAWorkbook(file: SourceFile, zip: Zip, main: Relationship | undefined): Refusal {
  if (main || entryAt(zip, 'mimetype') || entryAt(zip, 'Index/Document.iwa')) {
    return new Refusal(
      `${file.name} is a workbook or document of a kind that Wardlab does not read. Save it as “Excel Workbook (.xlsx)” or “CSV UTF-8”, and import that.`,
    );
  }
  return new Refusal(
    `${file.name} is a zip archive. Import it by itself, under a name that ends in .zip.`,
  );
}
