import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { answersSchema, type Answers } from '@/lib/dataset/answers';
import { Refusal } from '@/lib/refusal';
import { parseOrRefuse } from '@/lib/schema-faults';
import { contentOf, parseYaml } from '@/lib/yaml';

const NAMED_FLAGS = ['person', 'sheet', 'encoding', 'separator'] as const;
const CHOICE_FLAGS = ['dates', 'decimal', 'blankIds', 'duplicates', 'lastRows'] as const;
const NUMBER_FLAGS = ['headerRow', 'latestYear'] as const;
const LONGEST_FILE = 1_000_000;

type Flag = (typeof NAMED_FLAGS | typeof CHOICE_FLAGS | typeof NUMBER_FLAGS)[number];
export type AnswerOptions = Partial<Record<Flag | 'answers', string>>;

const camelCase = (text: string) => text.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());

async function readAnswersFile(file: string): Promise<Answers> {
  const name = path.basename(file);
  const found = await stat(file).catch(() => undefined);
  if (!found?.isFile()) throw new Refusal(`There is no file named ${name}. Check --answers.`);
  if (found.size > LONGEST_FILE) throw new Refusal(`${name} is over 1 MB, too long to be answers.`);
  const content = contentOf(parseYaml(await readFile(file, 'utf8'), name));
  return parseOrRefuse(answersSchema, content ?? {}, name);
}

/** The answers file's, with the flags' over them. */
export async function answersFrom(options: AnswerOptions): Promise<Answers> {
  const given = (flags: readonly Flag[], read: (text: string) => unknown) =>
    flags.flatMap((flag) => (options[flag] === undefined ? [] : [[flag, read(options[flag])]]));
  const flags = Object.fromEntries([
    ...given(NAMED_FLAGS, String),
    ...given(CHOICE_FLAGS, camelCase),
    ...given(NUMBER_FLAGS, (text) => (/^\d+$/.test(text) ? Number(text) : NaN)),
  ]);
  const fromFile = options.answers === undefined ? {} : await readAnswersFile(options.answers);
  return { ...fromFile, ...parseOrRefuse(answersSchema, flags, 'the flags') };
}
