import type { Plan } from '../study/plan';

export const MAX_QUERY_LENGTH = 2000;

// Every group narrows the search, and past these a long title finds nothing.
const MAX_GROUPS = 4;
const MAX_WORDS_IN_GROUP = 4;
const MAX_WORD_LENGTH = 60;

const FILLER = new Set(
  `a about after all also among an and any are as at be been before being between both but by can
  could did do does during each for from had has have how i if in into is it its may might more most
  my no not of on or our over per should so than that the their them then there these they this
  those through to under up us versus vs was we were what when where whether which while who whom
  whose why will with within without would
  admitted affect affects aim analysis associated association based better cohort data develop
  developing development discharged effect effects examine explore factor factors find get good help
  high hospital identify impact investigate know like likely look model models new patient patients people
  record records retrospective risk routine study untitled use used using want well`.split(/\s+/),
);

/** Filler when it stands alone, but part of the subject in "hospital acquired pneumonia". */
const KEPT_IN_A_PHRASE = new Set(['factor', 'high', 'hospital']);

const PREDICTION_WORD = /^(?:predict|prognos|forecast)/i;
const PREDICTION_GROUP = '(predict*[tiab] OR prognos*[tiab])';

// Papers on the same question choose different windows, so "30-day" would lose most of them.
const PERIOD =
  /\b(?:first )?(?:\d+|one|two|three|six)[ -]?(?:h|hours?|days?|weeks?|months?|years?)\b/gi;

/**
 * A first PubMed query from a title's content words; empty if it has none. Words stay untagged and
 * unquoted, so that PubMed expands them to subject headings.
 */
export function suggestQuery(source: Pick<Plan, 'title' | 'topic'> | string): string {
  if (typeof source !== 'string') return suggestQuery(source.title) || suggestQuery(source.topic);

  const tokens =
    source.replace(PERIOD, ',').match(/[\p{L}\d]+(?:[-'’.][\p{L}\d]+)*|[^\s\p{L}\d]/gu) ?? [];
  const groups = [...new Set(phrasesOf(tokens).map(asGroup))].slice(0, MAX_GROUPS);
  if (groups.length > 0 && tokens.some((token) => PREDICTION_WORD.test(token))) {
    groups.push(PREDICTION_GROUP);
  }
  return groups.join(' AND ');
}

/** Runs of content words: PubMed recognises "heart failure" only while the two stay together. */
function phrasesOf(tokens: string[]): string[][] {
  const phrases: string[][] = [[]];
  for (const token of tokens) {
    const phrase = phrases.at(-1) ?? [];
    const endsName = phrase.length > 0 && token === 'A';
    if (endsName || isContent(token)) phrase.push(token.toLowerCase().replaceAll('’', "'"));
    else phrases.push([]);
  }
  return phrases.filter((phrase) => phrase.some(standsAlone));
}

function isContent(token: string): boolean {
  const word = token.toLowerCase();
  if (!/^[\p{L}\d]/u.test(word) || word.length > MAX_WORD_LENGTH) return false;
  return KEPT_IN_A_PHRASE.has(word) || !(FILLER.has(word) || PREDICTION_WORD.test(word));
}

function standsAlone(word: string): boolean {
  return /\p{L}/u.test(word) && word.length > 1 && !FILLER.has(word);
}

function asGroup(phrase: string[]): string {
  const words = phrase.slice(-MAX_WORDS_IN_GROUP).join(' ');
  return phrase.length > 1 ? `(${words})` : words;
}

/** Faults that PubMed would pass over in silence, and so search for something else. */
export function queryProblems(query: string): string[] {
  if (!query.trim()) return ['Type the words to search for.'];
  if (query.length > MAX_QUERY_LENGTH) {
    return [`Shorten the search to ${MAX_QUERY_LENGTH} characters or fewer.`];
  }
  const unquoted = query.replace(/"[^"]*"/g, 'phrase');
  const problems = [];
  if (unquoted.includes('"')) problems.push('A quotation mark in the search is not closed.');
  if (!isBalanced(unquoted, '(', ')') || !isBalanced(unquoted, '[', ']')) {
    problems.push('The brackets in the search do not pair up.');
  }
  return problems;
}

function isBalanced(text: string, open: string, close: string): boolean {
  let depth = 0;
  for (const character of text) {
    if (character === open) depth += 1;
    if (character === close) depth -= 1;
    if (depth < 0) return false;
  }
  return depth === 0;
}
