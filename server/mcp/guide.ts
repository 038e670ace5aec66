// The manual's own pages, whose examples are run as tests, so the guide cannot drift from the language.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { SHIPPED_AUDITS, studyOf } from '@/lib/audit/definition';
import { Refusal } from '@/lib/refusal';
import { projectRoot } from '../paths';

export const MAIN_TOPIC = 'language';
const AUDITS = 'audits';
const FUNCTION_LIST = 'functions-and-methods';
/** They are about the web app, and about limits that a refusal states anyway. */
const LEFT_OUT = ['ready-made-pieces', 'mistakes-and-limits'];

/** Without the padding of tables, and without links, which a model cannot follow. */
function compact(markdown: string): string {
  return markdown
    .replace(/^\|.*\|$/gm, (row) => row.replace(/ {2,}/g, ' ').replace(/-{4,}/g, '---'))
    .replace(/(?<!`)\[((?:`[^`]*`|[^[\]`])+)\]\([\w./#-]+\)/g, '$1')
    .replace(/<!--.*-->\n+/g, '');
}

/** A page's text under each of its headings. What comes before the first is under ''. */
async function sectionsOf(page: string): Promise<Map<string, string>> {
  const file = path.join(/* turbopackIgnore: true */ projectRoot(), 'docs', page);
  const text = compact((await readFile(file, 'utf8')).replaceAll('\r\n', '\n'));
  return new Map(
    text.split(/^(?=## )/m).map((section) => {
      const heading = /^## (.*)/.exec(section)?.[1] ?? '';
      return [heading.toLowerCase().replaceAll(' ', '-'), section.trim()];
    }),
  );
}

async function auditGuide(): Promise<string> {
  const sections = await sectionsOf('clinician/audits.md');
  const specs = SHIPPED_AUDITS.map((audit) => JSON.stringify(studyOf(audit)));
  const wanted = ['', 'in-the-study-file', 'ready-made-audits'].map((name) => sections.get(name));
  return [...wanted, 'The spec of each:', ...specs].join('\n\n');
}

export async function readGuide(topic: string): Promise<string> {
  const reference = await sectionsOf('language-reference.md');
  const topics = [...reference.keys()].filter((each) => each !== '' && each !== FUNCTION_LIST);
  topics.push(AUDITS);
  if (topic === AUDITS) return auditGuide();
  if (topics.includes(topic)) return `${reference.get('')}\n\n${reference.get(topic)}`;
  if (topic !== MAIN_TOPIC) {
    const all = [MAIN_TOPIC, ...topics].join(', ');
    throw new Refusal(`The guide has no such topic. It has: ${all}.`, 'notFound');
  }

  const manual = [...(await sectionsOf('language.md'))];
  return [
    'Over MCP a study file is called a spec. Send it to save_spec as JSON, with the fields that the YAML here has.',
    ...manual.filter(([name]) => !LEFT_OUT.includes(name)).map(([, text]) => text),
    reference.get(FUNCTION_LIST),
    `For worked examples, call read_guide with one of these topics: ${topics.join(', ')}.`,
  ].join('\n\n');
}
