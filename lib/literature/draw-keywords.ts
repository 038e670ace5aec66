// First keywords from a plan, with no language model.
import type { Plan } from '../study/plan/plan';
import { cleanTerm, inPimoOrder, MAX_GROUPS, MAX_TERMS, NO_FILTERS } from './strategy';
import type { KeywordGroup, Role, Strategy } from './strategy';
import { comparable, comparableWords, inAmericanSpelling, soughtFor, wordsOf } from './text';
import { TOPICS, type Topic } from './topics';

// Every group narrows the search, and past these a long title finds nothing.
const MAX_SEARCHED = 4;
const MAX_WORDS_IN_PHRASE = 2;
const MAX_WORDS_IN_TOPIC = 4;
const MAX_WORD_LENGTH = 35;

const FILLER = new Set(
  `a about after all also among an and any are as at be been before being between both but by can
  could did do does during each for from had has have how i if in into is it its may might more most
  my no not of on or our over per should so than that the their them then there these they this
  those through to under up us versus vs was we were what when where whether which while who whom
  whose why will with within without would
  admission admitted affect affects age aim alive analysis associated association back based better
  cause causes cohort come comes data develop developing development discharge discharged earlier
  early effect effects everyone examine explore factor factors find first get good help high hospital
  identify impact improve improves increase increases investigate know known level levels like likely
  look lower model models new outcome outcomes patient patients people rate rates record records
  reduce reduces result results retrospective risk routine sex stay stays study unit units unplanned
  untitled use used using want well`.split(/\s+/),
);

// Papers on the same question choose different windows, so "30-day" would lose most of them.
const PERIOD = /\b(?:\d+|one|two|three|six)[ -]?(?:h|hours?|days?|weeks?|months?|years?)\b/gi;
const TOKEN = /[\p{L}\d]+(?:['’.][\p{L}\d]+)*|[^\s\p{L}\d-]/gu;

/** What follows one of these in a title is the outcome, or the patients. */
const CUES: [RegExp, Role][] = [
  [/^(?:predict|forecast|risk$|incidence$|reduc|prevent|caus|increas)/i, 'outcome'],
  [/^(?:in|among|after|undergoing|following)$/i, 'patient'],
  [/^(?:from|using)$/i, 'input'],
];

interface Idea {
  role: Role;
  terms: string[];
  topic?: Topic;
}

function isContent(token: string): boolean {
  const isWord = /\p{L}/u.test(token) && token.length > 1 && token.length <= MAX_WORD_LENGTH;
  return isWord && !FILLER.has(token.toLowerCase());
}

export function contentWords(text: string): string[] {
  return (text.match(TOKEN) ?? []).filter(isContent).flatMap(comparableWords);
}

const NAMES = TOPICS.flatMap((topic) =>
  topic.terms.map((term) => ({ topic, sought: soughtFor(term), length: wordsOf(term).length })),
);

function topicNamed(phrase: string): Topic | undefined {
  const words = comparable(phrase);
  const { length } = wordsOf(phrase);
  return NAMES.find((name) => name.length === length && words.startsWith(name.sought))?.topic;
}

/** The known topic with the longest name that starts here: "septic shock" before "septic". */
function topicAt(tokens: string[], start: number): { topic: Topic; length: number } | undefined {
  for (let length = MAX_WORDS_IN_TOPIC; length > 0; length -= 1) {
    const words = tokens.slice(start, start + length);
    if (words.length < length || !words.every((word) => /^[\p{L}\d]/u.test(word))) continue;
    const topic = topicNamed(words.join(' '));
    if (topic) return { topic, length };
  }
  return undefined;
}

/** A long phrase is seldom written the same way twice, so it is searched in pieces. */
function phrasesOf(run: string[]): string[] {
  const alone = run.slice(0, -MAX_WORDS_IN_PHRASE);
  const last = run.slice(-MAX_WORDS_IN_PHRASE).join(' ');
  return [...alone, last].map(cleanTerm).filter(Boolean);
}

/** Known topics and other runs of content words. `given` is the role that the plan gives the text. */
function ideasIn(text: string, given?: Role): Idea[] {
  const tokens = text.replace(PERIOD, ',').match(TOKEN) ?? [];
  const ideas: Idea[] = [];
  let cued: Role | undefined;
  let run: string[] = [];
  const endRun = () => {
    const role = given ?? cued ?? 'patient';
    ideas.push(...phrasesOf(run).map((phrase) => ({ role, terms: [phrase] })));
    run = [];
  };

  for (let position = 0; position < tokens.length;) {
    const token = tokens[position]!;
    const known = topicAt(tokens, position);
    const endsName = run.length > 0 && /^[A-E]$/.test(token);
    if (!known && (isContent(token) || endsName)) run.push(token.toLowerCase());
    else endRun();
    if (known) {
      const { topic } = known;
      // A disease can be the outcome, but "readmission" and "prediction" never describe patients.
      const isCued = topic.role === 'patient' && cued === 'outcome';
      const role = topic.role === 'model' ? 'model' : (given ?? (isCued ? 'outcome' : topic.role));
      ideas.push({ role, terms: topic.terms, topic });
    }
    const cue = CUES.find(([pattern]) => pattern.test(token))?.[1];
    if (cue) cued = cue;
    else if (token === 'to' || token === 'with') cued = 'patient';
    position += known?.length ?? 1;
  }
  endRun();
  return ideas;
}

function answerTo(plan: Plan, id: string): string {
  return plan.questions.find((question) => question.id === id)?.answer ?? '';
}

/** Sections are prose, in which only known topics can be told from the rest. */
function ideasAbout(plan: Plan, part: 'population' | 'outcome' | 'predictors', role: Role): Idea[] {
  const inSection = ideasIn(plan.sections[part].slice(0, 1000), role);
  return [
    ...ideasIn(answerTo(plan, part).slice(0, 500), role),
    ...inSection.filter(({ topic }) => topic && topic.role !== 'model'),
  ];
}

/** A tagged word is searched only as it is written, so its other forms are added. */
function formsOf(terms: string[]): string[] {
  const spelt = terms.flatMap((term) => [term, inAmericanSpelling(term)]);
  return [...new Set(spelt)].slice(0, MAX_TERMS);
}

/** The title's ideas are searched. What the rest of the plan adds only ranks, unless its role is empty. */
export function drawGroups(plan: Plan): KeywordGroup[] {
  const inTitle = ideasIn(plan.title.replace(/^(Copy of )+/, ''));
  const headline = inTitle.length > 0 ? inTitle : ideasIn(plan.topic.slice(0, 500));
  const details = [
    ...ideasAbout(plan, 'population', 'patient'),
    ...ideasAbout(plan, 'outcome', 'outcome'),
    ...ideasAbout(plan, 'predictors', 'input'),
    ...ideasIn(plan.sections.question.slice(0, 1000)).filter(({ role }) => role === 'model'),
  ];

  const groups: KeywordGroup[] = [];
  for (const idea of [...headline, ...details]) {
    const terms = formsOf(idea.terms);
    if (groups.length === MAX_GROUPS || groups.some((group) => group.terms[0] === terms[0]))
      continue;
    const searching = groups.filter((group) => group.searched);
    const fillsRole =
      (idea.role === 'patient' || idea.role === 'outcome') &&
      !searching.some(({ role }) => role === idea.role);
    const isWanted = (headline.includes(idea) || fillsRole) && !idea.topic?.isBroad;
    const searched = isWanted && searching.length < MAX_SEARCHED;
    groups.push({ role: idea.role, terms, mesh: idea.topic?.mesh ?? [], searched });
  }
  return inPimoOrder(groups);
}

export function drawStrategy(plan: Plan): Strategy {
  return { groups: drawGroups(plan), filters: NO_FILTERS, text: null };
}
