// What a checklist is made of, and how it came to be.
import { code, prose, sentences } from '../../documents/prose';
import { formatFixed } from '../format';
import { AUROC_NOTE, tableOf } from '../prediction/finding';
import type { Finding } from '../statistics/model';
import type { Subject } from '../statistics/subject';
import { row, table } from '../statistics/tables';
import { AUTHOR_NAMES, MISSING_SCORES_NOTHING, RESEARCH_ONLY } from './card';
import { STATUS_NAMES, wholePercent } from './card';

export type Checklist = Subject<'checklist'>;

/** A card within this much of the whole one's AUROC is offered as a shorter choice. */
const NEARLY_AS_GOOD = 0.01;
const UNSTABLE_BELOW = 0.5;

export function rulesFinding(subject: Checklist): Finding {
  const { rules, threshold, outcome } = subject.result;
  const rows = rules.map((rule, place) => {
    const share = (field: 'met' | 'unknown' | 'riskIfMet' | 'riskIfNot') =>
      subject.fact(['rules', place, field], wholePercent(rule[field]));
    const text = `${rule.text}${rule.failedCheck ? ' *' : ''}`;
    return row([
      subject.fact(['rules', place, 'text'], text),
      ...(['met', 'unknown', 'riskIfMet', 'riskIfNot'] as const).map(share),
    ]);
  });
  return {
    id: 'rules',
    title: 'The rules',
    sentence: prose`Each rule that holds scores one point, and a score of ${subject.count(['threshold'], threshold)} or more is positive.`,
    table: table(
      `The checklist for ${subject.quoted(outcome)}, with each rule’s figures in the training set`,
      ['Rule', 'Met', 'Could not be scored', 'Risk if met', 'Risk if not'],
      rows,
      MISSING_SCORES_NOTHING,
      rules.some(({ failedCheck }) => failedCheck) && '* Pinned, though it failed a check.',
      RESEARCH_ONLY,
    ),
    chart: null,
  };
}

export function gainsFinding(subject: Checklist): Finding {
  const { rules } = subject.result;
  const whole = rules.at(-1)!.cvAuroc;
  const enough = rules.findIndex(({ cvAuroc }) => cvAuroc >= whole - NEARLY_AS_GOOD);
  const auroc = (place: number) =>
    subject.fact(['rules', place, 'cvAuroc'], formatFixed(rules[place]!.cvAuroc, 3));
  const rows = rules.map(({ text, stability }, place) =>
    row([
      subject.fact(['rules', place, 'text'], text),
      auroc(place),
      ...(['whole', 'parts'] as const).map((field) =>
        subject.fact(
          ['rules', place, 'stability', field],
          `${formatFixed(100 * stability[field], 0)}%`,
        ),
      ),
    ]),
  );
  return {
    id: 'gains',
    title: 'What each rule adds',
    sentence: sentences(
      prose`The whole card’s cross-validated AUROC was ${subject.estimate(['cv', 'auroc'], subject.result.cv.auroc, 'index')}.`,
      enough < rules.length - 1 &&
        prose`A card that stopped at “${subject.fact(['rules', enough, 'text'], rules[enough]!.text)}” did nearly as well, at ${auroc(enough)}.`,
      rules.some(({ stability }) => stability.parts < UNSTABLE_BELOW) &&
        'Some conditions came back in under half of the resamples, so other rules would serve about as well.',
    ),
    table: table(
      'The cross-validated AUROC as each rule is added, and how often the rule came back when the search was repeated on resamples',
      ['Rule added', 'AUROC so far', 'Came back whole', 'Its parts came back'],
      rows,
      'A rule counts as coming back at any cut-off.',
      `${AUROC_NOTE}.`,
    ),
    chart: null,
  };
}

export function expressionsFinding(subject: Checklist): Finding {
  return {
    id: 'expressions',
    title: 'The rules as expressions',
    sentence: prose`A patient’s score is the number of the card’s expressions that are true.`,
    table: tableOf({
      caption: 'The checklist in the study language',
      words: ['Rule', 'Expression'],
      figures: [],
      rows: subject.result.rules.map(({ text, expression }, place) => [
        subject.fact(['rules', place, 'text'], text),
        code(expression),
      ]),
    }),
    chart: null,
  };
}

export function proposalsFinding(subject: Checklist): Finding | null {
  const { proposals } = subject.result;
  if (proposals.length === 0) return null;
  const rows = proposals.map(({ text, by, status, reason }, place) => [
    subject.fact(['proposals', place, 'text'], text),
    AUTHOR_NAMES[by],
    sentences(
      `${STATUS_NAMES[status]}.`,
      reason && subject.fact(['proposals', place, 'reason'], reason),
    ),
  ]);
  return {
    id: 'proposals',
    title: 'Rules that were proposed or pinned',
    sentence: prose`Each was put to the same checks as the search’s own rules.`,
    table: tableOf({
      caption: 'Rules that were proposed or pinned, and what became of them',
      words: ['Rule', 'From', 'Verdict'],
      figures: [],
      rows,
    }),
    chart: null,
  };
}
