import { z } from 'zod';
import type { Concept, Mapping } from '../dataset/mapping';
import { LAYOUT_NAMES } from '../dataset/profile';
import { libraryScope } from '../language/check/library';
import { Mistake } from '../language/mistake';
import { columnNamed } from '../language/names';
import { findPart } from '../language/term';
import { shorten } from '../present/shorten';
import { Refusal } from '../refusal';
import { parseOrRefuse } from '../schema-faults';
import { termOf } from './check-concepts';
import { withoutMisfits, type Fitted } from './fit';
import { renamedLike } from './flat-names';
import { tableNamed } from './parts';
import { fromPortable, toPortable } from './portable';
import { MAPPING_LIMITS, portableMappingSchema, type PortableMapping } from './schema';

const FORMAT = 'wardlab-mapping';
const FORMAT_VERSION = 1;

const headerSchema = z.object({ format: z.literal(FORMAT), formatVersion: z.number() });
const fileSchema = portableMappingSchema.extend({ ...headerSchema.shape, layout: z.string() });

export function writeMappingFile(mapping: Mapping): string {
  const header = { format: FORMAT, formatVersion: FORMAT_VERSION, layout: mapping.layout };
  return `${JSON.stringify({ ...header, ...toPortable(mapping) }, null, 2)}\n`;
}

export function checkMappingFileSize(bytes: number): void {
  if (bytes <= MAPPING_LIMITS.fileBytes) return;
  const limit = `${MAPPING_LIMITS.fileBytes / 1e6} MB`;
  throw new Refusal(`That is too large to be a mapping, which may be at most ${limit}.`, 'limit');
}

function parseFile(text: string): z.output<typeof fileSchema> {
  checkMappingFileSize(text.length);
  let content: unknown;
  try {
    content = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    // The parser's own message quotes the text, which may be a file of patients chosen by mistake.
    throw new Refusal('That is not a mapping: it is not valid JSON. Choose an exported mapping.');
  }
  const header = headerSchema.safeParse(content);
  if (!header.success)
    throw new Refusal('That is not a mapping. Choose one that Wardlab exported.');
  if (header.data.formatVersion !== FORMAT_VERSION) {
    throw new Refusal(
      `That mapping is in format ${header.data.formatVersion}, and this Wardlab reads format ${FORMAT_VERSION}. Update Wardlab, or export it again.`,
    );
  }
  return parseOrRefuse(fileSchema, content, 'the mapping file');
}

function unmatchedNames(current: Mapping, file: PortableMapping): string[] {
  const absent = file.tables.flatMap(({ name, columns }) => {
    const table = tableNamed(current, name);
    if (!table) return [name];
    return columns.flatMap((column) =>
      columnNamed(table, column.name) ? [] : `${name}.${column.name}`,
    );
  });
  const unmentioned = current.tables.flatMap(({ name, columns }) => {
    const named = file.tables.find((table) => table.name === name)?.columns.map((c) => c.name);
    if (!named) return [name];
    return columns.flatMap((column) =>
      named.includes(column.name) ? [] : `${name}.${column.name}`,
    );
  });
  const note = (lead: string, names: string[]) =>
    names.length > 0 ? [`${lead}: ${shorten(names.join(', '), 400)}.`] : [];
  return [
    ...note('In the file but not in this dataset', absent),
    ...note('Not in the file, and left as they are', unmentioned),
  ];
}

/** The dataset's own concepts for tables of which the file knows nothing. */
function conceptsBeyond(current: Mapping, file: PortableMapping): Concept[] {
  const scope = libraryScope(current);
  const known = new Set(file.tables.map(({ name }) => name));
  return current.concepts.filter((concept) => {
    const term = termOf(concept, scope);
    if (term instanceof Mistake || file.concepts.some(({ name }) => name === concept.name)) {
      return false;
    }
    return findPart(term, (part) => part.kind === 'table' && !known.has(part.table.name));
  });
}

/** Fits an exported mapping to a dataset's tables. The result has yet to be checked and saved. */
export function readMappingFile(text: string, current: Mapping): Fitted {
  const parsed = parseFile(text);
  if (parsed.layout !== current.layout) {
    throw new Refusal(
      `That mapping is for another layout than this dataset’s (${LAYOUT_NAMES[current.layout]}).`,
    );
  }
  const file = renamedLike(current, parsed);
  const sharesColumns = file.tables.some(({ name, columns }) => {
    const table = tableNamed(current, name);
    return table && columns.some((column) => columnNamed(table, column.name));
  });
  if (!sharesColumns) {
    throw new Refusal('That mapping names none of this dataset’s tables and columns.');
  }
  const concepts = [...file.concepts, ...conceptsBeyond(current, file)];
  const { mapping, notes } = withoutMisfits(fromPortable(current, { ...file, concepts }));
  return { mapping, notes: [...unmatchedNames(current, file), ...notes] };
}
