import { isMap, isScalar, stringify, visit, type Document } from 'yaml';
import { Refusal } from '../refusal';
import { parseOrRefuse } from '../schema-faults';
import { contentOf, lineAt, parseYaml } from '../yaml';
import { studySpecSchema, type StudySpec } from './spec';

export const MAX_STUDY_FILE_LENGTH = 1_000_000;

/** What UTF-16 and the Windows code pages turn into when they are read as UTF-8. */
const MISREAD_CHARACTER = /[\0\uFFFD]/;
const SECTIONS = ['cohort', 'criteria', 'variables', 'outcomes', 'labels', 'analyses'];

/** YAML takes the `!` of `! died` for a tag and drops it, which would turn a criterion round. */
function refuseTags(document: Document, text: string): void {
  visit(document, {
    Node(_, { tag, range }) {
      if (!tag?.startsWith('!')) return;
      throw new Refusal(
        `In the study file, a value at line ${lineAt(text, range?.[0] ?? 0)} starts with "!". Write "not" instead.`,
      );
    },
  });
}

/** A heading with nothing under it, as when its items are commented out, is an empty section. */
function dropEmptySections(document: Document): void {
  visit(document, {
    Pair(_, { key, value }, ancestors) {
      const isSection = isScalar(key) && SECTIONS.includes(String(key.value));
      if (!isSection || !isScalar(value) || value.value !== null) return undefined;
      const owner = key.value === 'criteria' ? document.get('cohort') : document.contents;
      return ancestors.at(-1) === owner ? visit.REMOVE : undefined;
    },
  });
}

/** YAML would read the code 0389 as 389, and round a long id. An expression is kept as it is spelt. */
function keepSpelling(document: Document): void {
  for (const section of [document.get('variables'), document.get('outcomes')]) {
    for (const { value } of isMap(section) ? section.items : []) {
      if (isScalar(value) && typeof value.value === 'number') value.value = value.source;
    }
  }
}

function readYaml(text: string): unknown {
  const document = parseYaml(text, 'The study file', { merge: true });
  refuseTags(document, text);
  dropEmptySections(document);
  keepSpelling(document);
  return contentOf(document);
}

/** Reads a study file, in YAML or JSON. */
export function readStudyFile(text: string): StudySpec {
  if (text.length > MAX_STUDY_FILE_LENGTH) {
    throw new Refusal(
      'A study file may be at most 1 MB. Check that this is the right file.',
      'limit',
    );
  }
  const misreadAt = text.search(MISREAD_CHARACTER);
  if (misreadAt >= 0) {
    throw new Refusal(
      `The study file is not UTF-8 text (see line ${lineAt(text, misreadAt)}). Save it as UTF-8.`,
    );
  }
  const content = readYaml(text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'));
  if (typeof content !== 'object' || content === null || Array.isArray(content)) {
    throw new Refusal('This is not a study file, which has fields such as "title" and "cohort".');
  }
  return parseOrRefuse(studySpecSchema, content, 'the study file');
}

export function writeStudyFile(spec: StudySpec): string {
  return stringify(studySpecSchema.parse(spec), { lineWidth: 0, aliasDuplicateObjects: false });
}
