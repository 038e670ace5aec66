import { Parser } from 'saxen';
import { check } from '../refusals';

export type Attributes = Record<string, string | undefined>;

/** Tags come without their namespace prefix. Attributes are parsed only if they are asked for. */
export interface XmlListener {
  open?(tag: string, attributes: () => Attributes): void;
  close?(tag: string): void;
  text?(text: string): void;
}

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
/** Far more than Excel's longest cell, so that text with no tags cannot fill memory. */
const MOST_BETWEEN_TAGS = 2_000_000;

/** A part of a workbook as text, cut only where a tag begins. */
export async function* xmlPieces(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let rest = '';
  for await (const bytes of chunks) {
    decoder ??= new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8', { fatal: true });
    const text = rest + decoder.decode(bytes, { stream: true });
    const cut = Math.max(0, text.lastIndexOf('<'));
    rest = text.slice(cut);
    check(rest.length <= MOST_BETWEEN_TAGS);
    yield text.slice(0, cut);
  }
  yield rest;
}

/** Parses a piece at a time, and pauses after each with the number of characters read so far. */
export async function* parseInSteps(
  chunks: AsyncIterable<Buffer>,
  listener: XmlListener,
): AsyncGenerator<number> {
  const parser = new Parser()
    .on('openTag', (tag, attributes) => listener.open?.(localName(tag), attributes))
    .on('closeTag', (tag) => listener.close?.(localName(tag)))
    .on('text', (text) => listener.text?.(unescapeXml(text)))
    .on('cdata', (text) => listener.text?.(text));
  let length = 0;
  for await (const piece of xmlPieces(chunks)) {
    parser.write(piece);
    yield (length += piece.length);
  }
  check(!parser.end());
}

export async function parseXml(chunks: AsyncIterable<Buffer>, listener: XmlListener) {
  const steps = parseInSteps(chunks, listener);
  while (!(await steps.next()).done);
}

function localName(tag: string): string {
  return tag.slice(tag.indexOf(':') + 1);
}

/** saxen's own decoder garbles characters beyond U+FFFF. */
export function unescapeXml(text: string): string {
  if (!text.includes('&')) return text;
  return text.replace(/&(?:#(x[\da-fA-F]+|\d+)|(amp|lt|gt|quot|apos));/g, (_, code, name) =>
    name ? ENTITIES[name]! : String.fromCodePoint(Number(`0${code}`)),
  );
}

/** Excel writes the characters that XML forbids as `_x000D_`. */
export function unescapeExcel(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
}
