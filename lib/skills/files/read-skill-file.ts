// Reads one SKILL.md. docs/clinician/skills.md describes the format.
import { z } from 'zod';
import { contentOf, parseYaml } from '../../yaml';
import GROUPS from '../groups.json';
import type { Skill, SkillCitation, SkillDetails, TestPatient, TestRows } from '../types';

const text = z.string().trim().min(1);
const flag = z.literal('true').optional();

/** The Agent Skills specification allows only text in `metadata`. */
const frontMatterSchema = z.strictObject({
  name: z
    .string()
    .max(64)
    .regex(/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/, 'must be lower-case words joined by hyphens'),
  description: text.max(1024),
  license: text.optional(),
  compatibility: text.max(500).optional(),
  metadata: z.strictObject({
    version: z.string().regex(/^[1-9]\d*$/, "must be a whole number in quotes, as in '1'"),
    label: text,
    unit: text.optional(),
    group: z.enum(GROUPS),
    outcome: flag,
    helper: flag,
  }),
});

const localName = z.string().regex(/^[a-z][a-z0-9_]*$/);
const partsSchema = z.record(localName, text);
const parametersSchema = z.record(
  localName,
  z.strictObject({ default: text, label: text, description: text }),
);

const patientsSchema = z
  .array(
    z
      .object({
        name: text,
        expect: text,
        with: z.record(text, text).optional(),
        without: z.array(text).optional(),
      })
      .catchall(z.union([text, z.array(text), z.record(text, z.union([text, z.array(text)]))])),
  )
  .min(2);

const HEADINGS = ['Expression', 'Parts', 'Parameters', 'Source', 'Limits', 'Test patients'];
const OPTIONAL_HEADINGS = ['Parts', 'Parameters'];

type Sections = Map<string, string>;

/** All that one SKILL.md says. */
export interface SkillFile {
  definition: Skill;
  citation: SkillCitation;
  details: SkillDetails;
}

function checked<Value>(schema: z.ZodType<Value>, value: unknown, part: string): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new Error(`${part}:\n${z.prettifyError(result.error)}`);
}

function sectionsOf(body: string) {
  const [opening = '', ...rest] = body.split(/^## (.+)$/m);
  const sections: Sections = new Map();
  for (let place = 0; place < rest.length; place += 2) {
    const heading = rest[place]!.trim();
    if (!HEADINGS.includes(heading) || sections.has(heading)) {
      throw new Error(`"## ${heading}" is repeated, or is not one of: ${HEADINGS.join(', ')}.`);
    }
    sections.set(heading, rest[place + 1]!);
  }
  const absent = HEADINGS.find(
    (heading) => !OPTIONAL_HEADINGS.includes(heading) && !sections.has(heading),
  );
  if (absent) throw new Error(`It needs a section "## ${absent}".`);
  return { opening, sections };
}

function fenced(sections: Sections, heading: string): string {
  const block = /^```\w*\n([^]*?)\n```$/m.exec(sections.get(heading)!);
  if (!block) throw new Error(`"## ${heading}" needs a block between lines of \`\`\`.`);
  return block[1]!;
}

/** Every value stays text, so that `1.10` and `250.00` are shown and matched as written. */
function yamlIn(sections: Sections, heading: string): unknown {
  return contentOf(parseYaml(fenced(sections, heading), heading, { schema: 'failsafe' }));
}

function onOneLine(lines: string): string {
  return lines
    .split('\n')
    .flatMap((line) => line.trim() || [])
    .join(' ');
}

/** Paragraphs and the items of a list alike. */
function paragraphsOf(markdown: string, part: string): string[] {
  const paragraphs = markdown
    .split(/\n\s*\n|^- /m)
    .map(onOneLine)
    .filter(Boolean);
  return checked(z.array(text).min(1), paragraphs, part);
}

function rowsOf(written: string[] | Record<string, string | string[]>): TestRows[] {
  if (Array.isArray(written)) return written.map((when) => ({ when }));
  return Object.entries(written).flatMap(([when, values]) =>
    [values].flat().map((value) => ({ when, value })),
  );
}

function testPatient(patient: z.output<typeof patientsSchema>[number]): TestPatient {
  const { name, expect, with: given = {}, without = [], ...concepts } = patient;
  const facts = Object.entries(concepts).map(([concept, written]) =>
    typeof written === 'string' ? { concept, value: written } : { concept, rows: rowsOf(written) },
  );
  return { name, expect, given, without, facts };
}

/** Throws an Error that says what is wrong with it. */
export function readSkillFile(contents: string, folder: string): SkillFile {
  const pieces = /^---\n([^]*?)\n---\n\s*# (.+)\n([^]*)$/.exec(contents.replaceAll('\r\n', '\n'));
  if (!pieces)
    throw new Error('It must start with front matter between lines of ---, then # Title.');
  const [, frontMatter = '', title = '', body = ''] = pieces;
  const { name, description, metadata } = checked(
    frontMatterSchema,
    contentOf(parseYaml(frontMatter, 'Its front matter')),
    'Front matter',
  );
  if (name !== folder) throw new Error(`Its name must be its folder's, "${folder}".`);

  const { opening, sections } = sectionsOf(body);
  const entriesOf = <Value>(heading: string, schema: z.ZodType<Record<string, Value>>) =>
    sections.has(heading)
      ? Object.entries(checked(schema, yamlIn(sections, heading), heading))
      : undefined;
  const parameters = entriesOf('Parameters', parametersSchema);
  const parts = entriesOf('Parts', partsSchema);
  const patients = checked(patientsSchema, yamlIn(sections, 'Test patients'), 'Test patients');
  const expression = fenced(sections, 'Expression');
  return {
    definition: {
      name: name.replaceAll('-', '_'),
      version: Number(metadata.version),
      label: metadata.label,
      description,
      expression: onOneLine(expression),
      unit: metadata.unit,
      parts: parts?.map(([name, lines]) => ({ name, expression: onOneLine(lines) })),
      parameters: parameters?.map(([name, rest]) => ({ name, ...rest })),
      group: metadata.group,
      isOutcome: metadata.outcome && true,
      isHelper: metadata.helper && true,
    },
    citation: { title: title.trim(), source: paragraphsOf(sections.get('Source')!, 'Source') },
    details: {
      meaning: paragraphsOf(opening, 'The meaning, under the title'),
      laidOut: { expression, parts: parts ?? [] },
      limits: paragraphsOf(sections.get('Limits')!, 'Limits'),
      patients: patients.map(testPatient),
    },
  };
}
