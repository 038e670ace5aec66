// YAML that someone else wrote. Left to itself, the library takes minutes over a file with many
// keys, aliases or errors, so it is stopped at the first error and those checks are made here.
import { Composer, isAlias, isCollection, isPair, isScalar, Lexer, Parser } from 'yaml';
import type { CST, Document, ErrorCode, Pair, SchemaOptions } from 'yaml';
import { Refusal } from './refusal';

export const YAML_LIMITS = { depth: 50, aliases: 1000, writtenOut: 10_000_000 };

/** What a value adds to a file that is written out, beyond its own characters. */
const VALUE_SIZE = 10;

const ADVICE: Partial<Record<ErrorCode, string>> = {
  DUPLICATE_KEY: 'The same name is given twice.',
  MULTIPLE_DOCS: 'A file may hold only one document.',
  TAB_AS_INDENT: 'Indent with spaces, not tabs.',
  RESOURCE_EXHAUSTION: 'It is nested too deeply.',
  BAD_ALIAS: 'An alias (*name) is undefined or used too often. Write its value out.',
};
const QUOTING_ADVICE =
  'Check the indentation, and put quotes around a value that holds ": " or starts with a symbol.';

type Refuse = (offset: number, code: ErrorCode) => never;
/** The forms in which the library gives the place of an error. */
type Place = number | number[] | { offset: number };

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

function* tokensOf(text: string, refuse: Refuse): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > YAML_LIMITS.depth) refuse(parser.offset, 'RESOURCE_EXHAUSTION');
  }
  yield* parser.end();
}

function offsetOf(place: Place): number {
  if (typeof place === 'number') return place;
  return Array.isArray(place) ? place[0]! : place.offset;
}

function compose(text: string, options: SchemaOptions, refuse: Refuse): Document {
  const composer = new Composer({
    ...{ schema: 'core', resolveKnownTags: false, uniqueKeys: false, logLevel: 'error' },
    ...options,
  });
  // The library catches what is thrown here and reports it again, as another error.
  let first: Parameters<Refuse> | undefined;
  const onError = (place: Place, code: ErrorCode, _: string, isWarning?: boolean) => {
    if (!isWarning) refuse(...(first ??= [offsetOf(place), code]));
  };
  Object.assign(composer, { onError });

  let documents = 0;
  for (const token of tokensOf(text, refuse)) {
    if (token.type === 'error') refuse(token.offset, 'UNEXPECTED_TOKEN');
    if (token.type === 'document' && ++documents > 1) refuse(token.offset, 'MULTIPLE_DOCS');
    // It yields a document only when a second one starts.
    composer.next(token).next();
  }
  const [document] = composer.end(true, text.length);
  return document!;
}

function checkKeys(items: unknown[], refuse: Refuse): void {
  const seen = new Set<string>();
  for (const { key } of items.filter<Pair>(isPair)) {
    if (!isScalar(key) || typeof key.value === 'symbol') continue;
    if (seen.has(String(key.value))) refuse(key.range![0], 'DUPLICATE_KEY');
    seen.add(String(key.value));
  }
}

/** Refuses a repeated key, and aliases that would write out to more than the limit. */
function checkNodes(document: Document, refuse: Refuse): void {
  const sizes = new Map<string, number>();
  let aliases = 0;
  let total = 0;

  function add(node: unknown): void {
    const before = total;
    if (isPair(node)) [node.key, node.value].forEach(add);
    if (isAlias(node)) {
      total += sizes.get(node.source) ?? Infinity;
      const isOver = ++aliases > YAML_LIMITS.aliases || total > YAML_LIMITS.writtenOut;
      if (isOver) refuse(node.range![0], 'BAD_ALIAS');
    }
    if (!isScalar(node) && !isCollection(node)) return;
    // Until the value ends, an alias of it would be inside itself.
    if (node.anchor) sizes.delete(node.anchor);
    total += VALUE_SIZE + (isScalar(node) ? String(node.source).length : 0);
    if (isCollection(node)) {
      checkKeys(node.items, refuse);
      node.items.forEach(add);
    }
    if (node.anchor) sizes.set(node.anchor, total - before);
  }
  add(document.contents);
}

/** `what` starts a refusal, which gives the line but not its text, in case that is a patient's. */
export function parseYaml(text: string, what: string, options: SchemaOptions = {}): Document {
  const refuse: Refuse = (offset, code) => {
    const advice = ADVICE[code] ?? QUOTING_ADVICE;
    throw new Refusal(
      `${what} is not valid YAML or JSON at line ${lineAt(text, offset)}. ${advice}`,
    );
  };
  const document = compose(text, options, refuse);
  checkNodes(document, refuse);
  return document;
}

export function contentOf(document: Document): unknown {
  try {
    return document.toJS({ maxAliasCount: -1 });
  } catch {
    throw new Refusal('Only a set of names can be merged with "<<". Write the value out.');
  }
}
