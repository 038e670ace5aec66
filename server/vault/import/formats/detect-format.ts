import { Refusal } from '@/lib/refusal';
import { withReader } from './byte-reader';
import { isGzipped } from './file-bytes';
import type { Format, SourceFile } from './types';

const SAVE_AS_CSV = 'Save it as “CSV UTF-8” and import that.';

// Both lists are matched against a file's first bytes, read as Latin-1.
const SIGNATURES: [RegExp, Format][] = [
  [/^PK(\x03\x04|\x05\x06)/, 'xlsx'],
  [/^PAR1[\x00-\x08\x15]/, 'parquet'],
  [/^\$FL[23]/, 'spss'],
  [/^(<stata_dta>|[f-s][\x01\x02]\x01[\x00-\x08])/, 'stata'],
  [/^HEADER RECORD\*{7}LIB/, 'sas'],
];

const UNREADABLE: [RegExp, string][] = [
  [
    /^([^]{257}ustar|7z\xbc\xaf|Rar!|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|\x1f\x8b)/,
    'is an archive of a kind that Wardlab does not open. Unpack it, and import the file or folder inside.',
  ],
  [
    /^\xd0\xcf\x11\xe0/,
    'is an old Excel workbook (.xls), or one with a password. Open it in Excel, save it as “Excel Workbook (.xlsx)” with no password, and import that.',
  ],
  [/^PARE[^ -~]/, 'is an encrypted Parquet file. Export it without encryption, and import that.'],
  [/^[^]{8}ENCRYPTEDSAV/, 'is an SPSS file with a password. Save it without one, and import that.'],
  [/^[^]{40}ASCII SPSS PORT/, 'is an SPSS portable file. Save it as .sav, and import that.'],
  [
    /^(\0{12}\xc2\xea\x81\x60|\*\*COMPRESSED\*\*)/,
    'is a SAS data set or CPORT file. Export it as CSV, or with the XPORT engine as .xpt, and import that.',
  ],
  [/^(RD[XA][23]\n|X\n\0\0\0)/, 'is an R data file. Write it as CSV or Parquet, and import that.'],
  [/^(SQLite format 3|\0\x01\0\0Standard )/, 'is a database. Export its tables as CSV files.'],
  [/^%PDF-/, 'is a PDF, not a table. Export the data as “CSV UTF-8” and import that.'],
  [/^(\xef\xbb\xbf)?\s*(<[?!a-z]|\{\s*"|\[\s*[{[])/i, `is XML, HTML or JSON. ${SAVE_AS_CSV}`],
];

/** Goes by content, since files are so often misnamed. */
export async function detectFormat(file: SourceFile): Promise<Format> {
  const start = (await withReader(file, (reader) => reader.peek(512))).toString('latin1');
  const format = SIGNATURES.find(([signature]) => signature.test(start))?.[1];
  if ((format === 'xlsx' || format === 'parquet') && (await isGzipped(file))) {
    throw new Refusal(`${file.name} was compressed twice. Unpack it, and import the file inside.`);
  }
  if (format) return format;
  const unreadable = UNREADABLE.find(([signature]) => signature.test(start));
  if (unreadable) throw new Refusal(`${file.name} ${unreadable[1]}`);
  return 'csv';
}
