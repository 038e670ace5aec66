// The words of a Word document (ECMA-376 part 1, §17), as its reader would see them.
import { DOMParser, onErrorStopParsing, type Element, type Node } from '@xmldom/xmldom';
import { strFromU8, unzipSync } from 'fflate';
import { overLimit } from '@/lib/guidelines/guideline';
import { Refusal } from '@/lib/refusal';

const BODY = 'word/document.xml';
const MOST_XML_BYTES = 15 * 1024 * 1024;

/** Deleted text, hidden settings, and the second copy that Word keeps of each text box. */
const UNSEEN = ['del', 'moveFrom', 'instrText', 'pPr', 'rPr', 'Fallback'];
const CHARACTERS = new Map(Object.entries({ tab: ' ', br: '\n', cr: '\n', noBreakHyphen: '-' }));

/** The Symbol font keeps its signs where other fonts have ³ and £. */
const SYMBOLS = new Map(
  Object.entries({
    B3: '≥',
    A3: '≤',
    B1: '±',
    B4: '×',
    B0: '°',
    B7: '•',
    '6D': 'µ',
    '3C': '<',
    '3E': '>',
  }),
);

function symbolFor(code: string): string {
  return SYMBOLS.get(code.slice(-2).toUpperCase()) ?? '\uFFFD';
}

function childrenOf(node: Node | undefined): Element[] {
  return [...(node?.childNodes ?? [])].filter((child): child is Element => child.nodeType === 1);
}

function textWithin(node: Node): string {
  return childrenOf(node).map(textOf).join('');
}

function textOfRun(run: Element): string {
  const settings = childrenOf(childrenOf(run).find(({ localName }) => localName === 'rPr'));
  const setting = (name: string) => settings.find(({ localName }) => localName === name);
  const isOn = (name: string) => {
    const value = setting(name)?.getAttribute('w:val');
    return value !== undefined && value !== '0' && value !== 'false';
  };
  if (['vanish', 'strike', 'dstrike'].some(isOn)) return '';
  const isSymbolic = setting('rFonts')?.getAttribute('w:ascii') === 'Symbol';
  const text = textWithin(run).replace(
    isSymbolic ? /[\uF000-\uF0FF³£m]/g : /[\uF000-\uF0FF]/g,
    (sign) => symbolFor(sign.charCodeAt(0).toString(16)),
  );
  // Or 10⁹ would read as 109, and a footnote's mark as one more digit.
  return text && setting('vertAlign')?.getAttribute('w:val') === 'superscript' ? `^${text}` : text;
}

function textOf(element: Element): string {
  const name = element.localName ?? '';
  if (UNSEEN.includes(name)) return '';
  if (name === 't') return element.textContent ?? '';
  if (name === 'sym') return symbolFor(element.getAttribute('w:char') ?? '');
  if (name === 'r') return textOfRun(element);
  if (name === 'p') return `${textWithin(element)}\n`;
  if (name !== 'tr') return CHARACTERS.get(name) ?? textWithin(element);
  const cells = childrenOf(element).filter(({ localName }) => localName === 'tc');
  return `${cells.map((cell) => textWithin(cell).trim().replaceAll('\n', ' ')).join(' | ')}\n`;
}

function damaged(): Refusal {
  return new Refusal(
    'That Word file is damaged. Open it in Word and save it again, or paste its text.',
  );
}

function bodyOf(bytes: Uint8Array): Uint8Array {
  let isTooLarge = false;
  let body: Uint8Array | undefined;
  try {
    body = unzipSync(bytes, {
      filter: ({ name, originalSize }) =>
        name === BODY && !(isTooLarge = originalSize > MOST_XML_BYTES),
    })[BODY];
  } catch {
    throw damaged();
  }
  if (isTooLarge) throw overLimit('characters');
  if (!body)
    throw new Refusal('That is not a Word document. Choose a .docx, .pdf, .md or .txt file.');
  return body;
}

export function readDocx(bytes: Uint8Array): { text: string; warnings: string[] } {
  const xml = strFromU8(bodyOf(bytes));
  let text: string;
  try {
    text = textWithin(
      new DOMParser({ onError: onErrorStopParsing }).parseFromString(xml, 'text/xml'),
    );
  } catch {
    throw damaged();
  }
  const hasPictures = /<w:(drawing|pict|object)\b/.test(xml);
  if (hasPictures && !text.trim()) {
    throw new Refusal(
      'That Word file holds only pictures, whose words cannot be read. Paste the text instead.',
    );
  }
  const warnings = [
    hasPictures && 'Its pictures were left out, with any words or flow charts in them.',
    xml.includes('<w:footnoteReference') && 'Its footnotes were left out.',
    /<w:(ins|del) /.test(xml) && 'It has tracked changes, which were read as accepted.',
  ];
  return { text, warnings: warnings.filter((warning) => warning !== false) };
}
