// A tested card as a SKILL.md. Its inputs are parameters, since a skill sees no study and no column.
import { stringify } from 'yaml';
import { MISSING_SCORES_NOTHING, RESEARCH_ONLY } from '../present/checklist/card';
import { formatCount } from '../present/format';
import { inSentence } from '../present/statistics/numbers';
import { ROW_NAMES } from '../skills/uses';
import { tidy } from '../stats/round-numbers';
import { withColumnLabels } from '../study/check/check';
import { quoteName, quoteText } from '../study/forms/comparison';
import { freeName } from '../study/forms/edit';
import type { FrameColumn } from '../study/frame';
import type { ChecklistResult } from '../study/kinds/checklist-result';
import type { StudyReading } from '../study/reading';
import { labelOf, type StudySpec } from '../study/spec';
import { scoresOf } from './evaluate';
import { readRule, type Kinds } from './read-rule';
import { namesOfRule, numeral, pointFor, pointsUp, renamedRule, ruleText } from './rule';
import type { Condition, Rule } from './rule';

export interface TestedCard {
  result: ChecklistResult;
  spec: StudySpec;
  reading: StudyReading;
  dataset: { name: string; synthetic: boolean };
}

type Values = Record<string, number | boolean | string>;

const MOST_NAME_LENGTH = 50;

function slugOf(name: string): string {
  const words =
    name
      .toLowerCase()
      .slice(0, MOST_NAME_LENGTH)
      .match(/[a-z0-9]+/g) ?? [];
  const slug = words.join('_');
  return /^[a-z]/.test(slug) && quoteName(slug) === slug ? slug : ['input', ...words].join('_');
}

/** Values exactly at a condition's edge, or a step from it. */
function valuesFor(condition: Condition, step: 0 | 1): Values {
  if (condition.kind === 'presence') return { [condition.name]: step === 0 };
  if (condition.kind === 'category') {
    return { [condition.name]: step === 0 ? condition.levels[0]! : 'another value' };
  }
  const { measure, operator, cutOff } = condition;
  const scoresAtEdge = operator.endsWith('=');
  const value = tidy(cutOff + (pointsUp(condition) === scoresAtEdge ? -step : step));
  if (measure.form === 'value') return { [measure.name]: value };
  return { [measure.name]: measure.form === 'ratio' ? value : tidy(value + 1), [measure.other]: 1 };
}

/** The search's own evaluator gives the answer, which the study language must then agree with. */
function testPatient(name: string, values: Values, rules: Rule[], kinds: Kinds) {
  const given = new Map(Object.entries(values));
  const columns = [...kinds].map(([input, kind]): [string, FrameColumn] => {
    const value = given.get(input);
    if (kind !== 'category')
      return [input, { kind: 'number', values: Float64Array.of(Number(value)) }];
    const codes = Int32Array.of(value === undefined ? -1 : 0);
    return [input, { kind, levels: [String(value)], codes }];
  });
  const spelt = [...given].map(([input, value]) => {
    if (typeof value === 'string') return [input, quoteText(value)];
    return [input, typeof value === 'number' ? numeral(value) : String(value)];
  });
  return { name, with: Object.fromEntries(spelt), expect: scoresOf(rules, new Map(columns), 1)[0] };
}

const oneLine = (text: string) => text.replace(/\s+/g, ' ');
const yaml = (value: unknown) => `\`\`\`yaml\n${stringify(value, { lineWidth: 0 })}\`\`\``;

export function skillFileOf({ result, spec, reading, dataset }: TestedCard) {
  const label = (name: string) => oneLine(labelOf(withColumnLabels(spec, reading), name));
  const known = new Map(Object.entries(reading.names).map(([name, { kind }]) => [name, kind]));
  const written = result.rules.map(({ expression }) => readRule(expression, known) as Rule);
  const parts = written.map((_, place) => `rule_${place + 1}`);
  const taken = new Set([...ROW_NAMES, ...parts]);
  const inputs = new Map<string, string>();
  for (const name of new Set(written.flatMap(namesOfRule))) {
    // A bare `age` would hide the skill of that name.
    inputs.set(name, freeName(`given_${slugOf(name)}`, taken));
    taken.add(inputs.get(name)!);
  }
  const rules = written.map((rule) => renamedRule(rule, (name) => inputs.get(name)!));
  const kinds = new Map([...inputs].map(([name, input]) => [input, known.get(name)!]));

  const skill = `${slugOf(result.outcome)}_checklist`;
  const name = skill.replaceAll('_', '-');
  const title = `Checklist for ${label(result.outcome)}`;
  const call = `${skill}(${[...inputs].map(([own, input]) => `${input}: ${quoteName(own)}`).join(', ')})`;
  const noneKnown = [...kinds.keys()].map((input) => `missing(${input})`).join(' and ');
  const parameters = [...inputs].map(([own, input]) => {
    const { text, unit } = reading.names[own]!;
    const description = `In the study that made the card, ${text}${unit ? `, in ${unit}` : ''}.`;
    return [input, { default: 'null', label: label(own), description }];
  });
  const patients = rules.flatMap(({ conditions }, place) =>
    ([0, 1] as const).map((step) =>
      testPatient(
        `${step === 0 ? 'At' : 'Across'} the edge of rule ${place + 1}`,
        Object.assign({}, ...conditions.map((condition) => valuesFor(condition, step))),
        rules,
        kinds,
      ),
    ),
  );
  const frontMatter = {
    name,
    description: `${title}, 0 to ${rules.length}. ${result.threshold} or more is positive. ${RESEARCH_ONLY}`,
    metadata: { version: '1', label: title, unit: 'points', group: 'Early warning' },
  };
  const limits = [
    RESEARCH_ONLY,
    dataset.synthetic && 'It was made from synthetic data, and describes no real patient.',
    !result.isUseful && 'It did not do clearly better than chance.',
    ...result.rules.map(
      ({ text, failedCheck }) => failedCheck && `“${text}” was pinned, though it failed a check.`,
    ),
    'Each input must be defined and timed as in that study, and be in the same unit.',
  ];
  const blocks = [
    `---\n${stringify(frontMatter, { lineWidth: 0 })}---`,
    `# ${title}`,
    'One point for each of these:',
    result.rules.map(({ text }) => `- ${oneLine(text)}`).join('\n'),
    `${MISSING_SCORES_NOTHING} With every input missing, the score is unknown.`,
    oneLine(`Give it its inputs by name: ${call}`),
    '## Expression',
    `\`\`\`wardlab\nif(${noneKnown}, null, ${parts.join(' + ')})\n\`\`\``,
    '## Parts',
    yaml(Object.fromEntries(rules.map((rule, place) => [parts[place], pointFor(ruleText(rule))]))),
    '## Parameters',
    yaml(Object.fromEntries(parameters)),
    '## Source',
    oneLine(
      `Made in Wardlab by the study “${spec.title}”, on the dataset “${dataset.name}”. In a test set of ${formatCount(result.test.entries)} ${reading.noun.many}, its AUROC was ${inSentence(result.test.auroc, 'index')}.`,
    ),
    '## Limits',
    limits.flatMap((limit) => (limit ? `- ${oneLine(limit)}` : [])).join('\n'),
    '## Test patients',
    yaml([{ name: 'Nothing is known', expect: null }, ...patients]),
  ];
  return { name, contents: `${blocks.join('\n\n')}\n` };
}
