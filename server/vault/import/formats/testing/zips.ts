import JSZip from 'jszip';

export function zipOf(files: Record<string, string | Buffer>): Promise<Buffer> {
  const zip = new JSZip();
  for (const [name, content] of Object.entries(files)) {
    zip.file(name, content, { createFolders: false, date: new Date(2024, 0) });
  }
  return zip.generateAsync({ type: 'nodebuffer', compression: 'DEFLATE' });
}

/** Overwrites a field of the last entry in a zip's directory. */
export function withField(zip: Buffer, offset: number, width: number, value: number): Buffer {
  const changed = Buffer.from(zip);
  changed.writeUIntLE(value, zip.lastIndexOf('PK\x01\x02') + offset, width);
  return changed;
}

export const ZIP_FIELD = { flags: 8, method: 10, checksum: 16, size: 24, attributes: 38 };

interface WorkbookParts {
  /** The rows of each sheet, by name. A name that starts with `hidden` is hidden. */
  sheets: Record<string, string>;
  properties?: string;
  strings?: string;
  /** Cell style 0 is General, and these follow: a built-in format's number, or a format code. */
  formats?: (number | string)[];
  merged?: string[];
}

/** A workbook from its XML, for what the libraries that write workbooks will not write. */
export function workbookOf(parts: WorkbookParts): Promise<Buffer> {
  const { sheets, properties = '', strings = '', formats = [], merged = [] } = parts;
  const names = Object.keys(sheets);
  const each = <T>(items: T[], xml: (item: T, place: number) => string) => items.map(xml).join('');
  const relationship = (id: string, type: string, target: string) =>
    `<Relationship Id="${id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/>`;

  const tabs = each(names, (name, place) => {
    const state = name.startsWith('hidden') ? 'hidden' : 'visible';
    return `<sheet name="${name}" state="${state}" r:id="s${place}"/>`;
  });
  const relationships = [
    relationship('strings', 'sharedStrings', 'sharedStrings.xml'),
    relationship('styles', 'styles', '/xl/styles.xml'),
    ...names.map((_, place) => relationship(`s${place}`, 'worksheet', `sheets/${place}.xml`)),
  ];
  const codes = each(formats, (code, place) =>
    typeof code === 'string' ? `<numFmt numFmtId="${164 + place}" formatCode="${code}"/>` : '',
  );
  const styles = each(
    formats,
    (code, place) => `<xf numFmtId="${typeof code === 'string' ? 164 + place : code}"/>`,
  );
  const merges = each(merged, (range) => `<mergeCell ref="${range}"/>`);
  const sheetFiles = Object.values(sheets).map((rows, place) => [
    `xl/sheets/${place}.xml`,
    `<worksheet><sheetData>${rows}</sheetData><mergeCells>${merges}</mergeCells></worksheet>`,
  ]);
  return zipOf({
    '_rels/.rels': `<Relationships>${relationship('main', 'officeDocument', 'xl/workbook.xml')}</Relationships>`,
    'xl/workbook.xml': `<workbook><workbookPr ${properties}/><sheets>${tabs}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${relationships.join('')}</Relationships>`,
    'xl/styles.xml': `<styleSheet><numFmts>${codes}</numFmts><cellXfs><xf/>${styles}</cellXfs></styleSheet>`,
    ...Object.fromEntries(sheetFiles),
    'xl/sharedStrings.xml': `<sst>${strings}</sst>`,
  });
}
