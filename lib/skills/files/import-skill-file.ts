// Reads a SKILL.md from anywhere. It is only ever parsed as text.
import { z } from 'zod';
import { shorten } from '../../present/shorten';
import { Refusal } from '../../refusal';
import { parseOrRefuse } from '../../schema-faults';
import { parseYaml } from '../../yaml';
import { MAX_DESCRIPTION, MAX_NOTES, skillDraftSchema, type SkillDraft } from '../drafts/draft';
import { MAX_SKILL_NAME } from '../local';
import { readSkillFile, type SkillFile } from './read-skill-file';

export const MAX_SKILL_FILE_LENGTH = 100_000;

const instructionsSchema = z.object({
  name: z.string(),
  description: z.string(),
  body: z.string(),
});

/** Words for the assistant to read, with nothing to compute. */
export type Instructions = z.output<typeof instructionsSchema>;

export type ImportedSkill = { draft: SkillDraft } | { instructions: Instructions };

export function draftOfFile({ definition, citation, details }: SkillFile): SkillDraft {
  const { name, label, description, group, unit = '', expression } = definition;
  const { parts = [], parameters = [] } = definition;
  return {
    ...{ name, title: citation.title, label, description, group, unit },
    ...{ expression, parts, parameters, patients: details.patients },
    source: shorten(citation.source.join('\n'), MAX_NOTES),
    limits: shorten(details.limits.join('\n'), MAX_NOTES),
  };
}

/** Other collections often leave a colon unquoted in a description, which is not valid YAML. */
function valueOf(frontMatter: string, field: string): unknown {
  try {
    return parseYaml(frontMatter, 'Its front matter', { schema: 'failsafe' }).get(field);
  } catch {
    return new RegExp(`^${field}:(.*)$`, 'm').exec(frontMatter)?.[1];
  }
}

function fieldOf(frontMatter: string, field: 'name' | 'description'): string {
  const value = valueOf(frontMatter, field);
  const text = typeof value === 'string' ? value.replace(/\s+/g, ' ').trim() : '';
  if (text && !/^[|>][-+]?$/.test(text)) return text;
  throw new Refusal(`Its front matter needs a ${field}, in valid YAML.`);
}

function computing(text: string, name: string): SkillDraft {
  let file: SkillFile;
  try {
    file = readSkillFile(text, name);
  } catch (error) {
    const cause = error instanceof Error ? shorten(error.message, 400) : '';
    throw new Refusal(`It has a Wardlab expression, but is not a whole skill. ${cause}`);
  }
  return parseOrRefuse(skillDraftSchema, draftOfFile(file), 'the skill');
}

export function importSkillFile(contents: string): ImportedSkill {
  const text = contents
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .trimStart();
  const [, frontMatter, body = ''] = /^--- *\n([^]*?)\n--- *(?:\n([^]*))?$/.exec(text) ?? [];
  if (frontMatter === undefined) {
    throw new Refusal('It must start with a name and a description, between two lines of ---.');
  }
  const name = fieldOf(frontMatter, 'name');
  if (/^## Expression *\n+```wardlab/m.test(body)) return { draft: computing(text, name) };

  const description = shorten(fieldOf(frontMatter, 'description'), MAX_DESCRIPTION);
  const plainName = name
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join('-')
    .slice(0, MAX_SKILL_NAME);
  if (!plainName) throw new Refusal('Its name needs a letter from a to z, or a digit.');
  if (!body.trim()) throw new Refusal('It has no instructions under its front matter.');
  const read = { name: plainName, description, body: body.trim() };
  // YAML's escapes can spell characters that cannot be stored.
  return { instructions: parseOrRefuse(instructionsSchema, read, 'the file') };
}
