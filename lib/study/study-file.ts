import { parse, stringify } from 'yaml';
import { Refusal } from '../refusal';
import { parseOrRefuse } from '../schema-faults';
import { studySpecSchema, type StudySpec } from './spec';

export const MAX_STUDY_FILE_LENGTH = 1_000_000;

/** Gives the line but not the text, in case the file was a table of patients. */
function parseYaml(text: string): unknown {
  try {
    return parse(text, { prettyErrors: false, logLevel: 'error' });
  } catch (error) {
    const { pos, code } = error as { pos?: [number, number]; code?: string };
    const place = pos ? ` at line ${text.slice(0, pos[0]).split('\n').length}` : '';
    const advice =
      code === 'DUPLICATE_KEY'
        ? 'The same name is given twice.'
        : 'Check the indentation, and put quotes around an expression that holds ": " or starts with a symbol.';
    throw new Refusal(`The study file is not valid YAML or JSON${place}. ${advice}`);
  }
}

/** Reads a study file, in YAML or JSON. */
export function readStudyFile(text: string): StudySpec {
  if (text.length > MAX_STUDY_FILE_LENGTH) {
    throw new Refusal(
      'A study file may be at most 1 MB. Check that this is the right file.',
      'limit',
    );
  }
  const content = parseYaml(text);
  if (typeof content !== 'object' || content === null || Array.isArray(content)) {
    throw new Refusal('This is not a study file, which has fields such as "title" and "cohort".');
  }
  return parseOrRefuse(studySpecSchema, content, 'the study file');
}

export function writeStudyFile(spec: StudySpec): string {
  return stringify(studySpecSchema.parse(spec), { lineWidth: 0, aliasDuplicateObjects: false });
}
