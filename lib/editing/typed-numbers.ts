import { CITATION_PATTERN, FACT_PATTERN } from '../documents/passages';
import type { Plan } from '../study/plan/plan';
import { expressionOf, type StudySpec } from '../study/spec';
import { NUMBER_WORDS, valueOfWords } from './number-words';

const DIGITS = String.raw`(?:\d+(?:,\d{3})*(?:\.\d+)?|\.\d+)`;
const PERCENT = String.raw`\s?(?:%|per ?cent\b)`;
const NUMBER = new RegExp(`(?:${DIGITS}|[¼-¾⅐-⅞]|${NUMBER_WORDS})(?:${PERCENT})?`, 'gi');

/** Digits that are part of a name (HbA1c, COVID-19, Table 1) or of the usual interval. */
const NOT_A_FIGURE =
  /\b[A-Za-z]+\d\w*|\b[A-Z]{2,}-\d+\b(?![.%]\d|%)|\b(?:[Tt]ype|Table) [12]\b|\b95% (?:CI|confidence|interval)/g;

/** Finds each number in a text that appears in none of `sources`, with its place. */
export function numberFinder(sources: string[]): (text: string) => RegExpExecArray[] {
  const known = new Set(sources.flatMap((source) => source.match(NUMBER) ?? []).map(canonical));
  const blank = (match: string) => ' '.repeat(match.length);
  return (text) => {
    const prose = text
      .replace(FACT_PATTERN, blank)
      .replace(CITATION_PATTERN, blank)
      .replace(NOT_A_FIGURE, blank);
    return [...prose.matchAll(NUMBER)].filter(([number]) => !known.has(canonical(number)));
  };
}

/** Numbers in `text` that appear in none of `sources`. "30 days" does not vouch for "30%". */
export function numbersNotIn(text: string, sources: string[]): string[] {
  return [...new Set(numberFinder(sources)(text).map(([number]) => number))];
}

function canonical(number: string): string {
  const [value = '', ...percent] = number.toLowerCase().split(new RegExp(PERCENT));
  const parsed = valueOfWords(value) ?? Number(value.replaceAll(',', ''));
  return `${Number.isNaN(parsed) ? value : parsed}${percent.length > 0 ? '%' : ''}`;
}

/** Leaves out suggested answers, which nobody has agreed to. */
export function planTexts(plan: Plan | null): string[] {
  if (!plan) return [];
  const answers = plan.questions.map(({ answer }) => answer);
  return [plan.topic, plan.title, ...answers, ...Object.values(plan.sections)];
}

export function specTexts({ title, cohort, variables, outcomes, labels }: StudySpec): string[] {
  return [
    title,
    cohort.entry ?? '',
    cohort.index ?? '',
    ...cohort.criteria.flatMap((criterion) => [criterion.label ?? '', expressionOf(criterion)]),
    ...[variables, outcomes, labels].flatMap((record) => Object.values(record)),
  ];
}
