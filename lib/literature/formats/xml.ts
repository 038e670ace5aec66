import { DOMParser, type Element, type Node } from '@xmldom/xmldom';
import { Refusal } from '../../refusal';
import { oneLine } from '../text';

/** An overloaded PubMed sends a web page or half a reply, so this is worth another try. */
export class UnreadableReply extends Refusal {
  constructor() {
    super(
      'PubMed sent a reply that could not be read. Try again in a minute; the study can go on without it.',
      'unavailable',
    );
  }
}

/** The error's own words are not passed on, because they can quote the request and its key. */
export function searchFailed(): Refusal {
  return new Refusal(
    'PubMed could not run this search. Check its wording, or try again in a minute.',
    'unavailable',
  );
}

/** The root element of an E-utilities reply. A cut-off reply is refused, never read as "no results". */
export function parseReply(xml: string, rootName: string): Element {
  const root = parseXml(xml);
  if (!root) throw new UnreadableReply();
  if (textAt(root, 'ERROR')) throw searchFailed();
  if (root.nodeName !== rootName) throw new UnreadableReply();
  return root;
}

/** Prefixes that a record may use without declaring them, because PubMed's DTD does. */
const NAMESPACES = {
  mml: 'http://www.w3.org/1998/Math/MathML',
  xlink: 'http://www.w3.org/1999/xlink',
};

/** Far beyond any formula in an abstract. Text is gathered by recursion, which has to end. */
const MAX_DEPTH = 100;

function isWithin(depth: number, element: Element): boolean {
  return depth > 0 && childrenOf(element).every((child) => isWithin(depth - 1, child));
}

// xmldom neither fetches a DTD nor expands custom entities: it reports them as errors.
export function parseXml(xml: string): Element | null {
  const parser = new DOMParser({
    xmlns: NAMESPACES,
    locator: false,
    onError(level) {
      if (level !== 'warning') throw new UnreadableReply();
    },
  });
  try {
    const root = parser.parseFromString(xml.trim(), 'text/xml').documentElement;
    return root && isWithin(MAX_DEPTH, root) ? root : null;
  } catch {
    return null;
  }
}

function isElement(node: Node): node is Element {
  return node.nodeType === node.ELEMENT_NODE;
}

export function childrenOf(parent: Element): Element[] {
  const children: Element[] = [];
  for (let node = parent.firstChild; node; node = node.nextSibling) {
    if (isElement(node)) children.push(node);
  }
  return children;
}

/** Follows direct children only, since `PMID` and `ArticleId` recur deeper for other papers. */
export function allAt(parent: Element | undefined, path: string): Element[] {
  let found = parent ? [parent] : [];
  for (const name of path.split('/')) {
    found = found.flatMap(childrenOf).filter((child) => child.nodeName === name);
  }
  return found;
}

export function firstAt(parent: Element | undefined, path: string): Element | undefined {
  return allAt(parent, path)[0];
}

export function textAt(parent: Element | undefined, path: string): string | null {
  return textOf(firstAt(parent, path)) || null;
}

/** Plain text in document order. A superscript keeps a caret, so that 10^9 does not become 109. */
export function textOf(element: Element | undefined): string {
  return element ? oneLine(flatten(element)) : '';
}

function flatten(node: Node): string {
  if (node.nodeType === node.TEXT_NODE || node.nodeType === node.CDATA_SECTION_NODE) {
    return node.nodeValue ?? '';
  }
  if (!isElement(node)) return '';
  if (node.localName === 'math') return flattenMath(node);
  const text = Array.from(node.childNodes).map(flatten).join('');
  return node.localName === 'sup' ? raised(text) : text;
}

function raised(text: string): string {
  return /^[\s®™©*†‡°]*$/.test(text) ? text : `^${text}`;
}

/** In MathML the white space between elements is only layout. */
function flattenMath(element: Element): string {
  if (element.localName?.startsWith('annotation')) return '';
  const parts = childrenOf(element).map(flattenMath);
  const [first = '', second = '', third = ''] = parts;
  switch (element.localName) {
    case 'msup':
      return first + raised(second);
    case 'msubsup':
      return first + second + raised(third);
    case 'mfrac':
      return `${grouped(first)}/${grouped(second)}`;
    case 'msqrt':
      return `√${grouped(parts.join(''))}`;
    case 'mover':
      return second === '.' || second === '˙' ? `${first}\u0307` : first + second;
    case 'mspace':
      return ' ';
    default:
      return parts.length > 0 ? parts.join('') : (element.textContent ?? '').trim();
  }
}

function grouped(text: string): string {
  return /^[\p{L}\d.]*$/u.test(text) ? text : `(${text})`;
}
