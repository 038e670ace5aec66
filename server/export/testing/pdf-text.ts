import { inflateSync } from 'node:zlib';

function objectsOf(pdf: Buffer): Map<string, string> {
  const found = pdf.toString('latin1').matchAll(/(\d+) 0 obj\n([^]*?)\nendobj/g);
  return new Map([...found].map(([, id, body]) => [id, body]));
}

function streamOf(object: string): string {
  const data = object.slice(object.indexOf('stream\n') + 7, object.lastIndexOf('\nendstream'));
  return inflateSync(Buffer.from(data, 'latin1')).toString('latin1');
}

/** The text of each glyph of a font, by the glyph's number. */
function glyphsOf(cmap: string): string[] {
  const ranges = [...cmap.matchAll(/\[([^\]]*)\]/g)].map(([, range]) => range).join(' ');
  return [...ranges.matchAll(/<([\da-f ]*)>/g)].map(([, hex]) =>
    Buffer.from(hex.replaceAll(' ', ''), 'hex').swap16().toString('utf16le'),
  );
}

/** The text on each page of a PDF that pdfmake wrote. A glyph that the font lacks reads as NUL. */
export function pagesOf(pdf: Buffer): string[] {
  const objects = objectsOf(pdf);
  const follow = (object: string, key: string) =>
    objects.get(new RegExp(`/${key} (\\d+) 0 R`).exec(object)?.[1] ?? '') ?? '';
  const pages = [...objects.values()].filter((object) => object.includes('/Type /Page\n'));

  return pages.map((page) => {
    const resources = follow(page, 'Resources');
    const fonts = new Map(
      (resources.match(/F\d+(?= \d+ 0 R)/g) ?? []).map((font) => [
        font,
        glyphsOf(streamOf(follow(follow(resources, font), 'ToUnicode'))),
      ]),
    );
    let glyphs: string[] = [];
    let text = '';
    const operations = /\/(F\d+) [\d.]+ Tf|<([\da-f]+)>/g;
    for (const [, font, hex = ''] of streamOf(follow(page, 'Contents')).matchAll(operations)) {
      if (font) glyphs = fonts.get(font) ?? [];
      for (const glyph of hex.match(/.{4}/g) ?? []) text += glyphs[parseInt(glyph, 16)];
    }
    return text;
  });
}
