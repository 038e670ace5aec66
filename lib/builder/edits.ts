// How a sentence begins, and what it keeps when one of its parts is changed for another.
import type { Syntax } from '../language/syntax/syntax';
import { amountOf, askingFor, AT_LEAST_ONE, isNone, type Amount } from './amounts';
import type { Lexicon, Place, Use } from './lexicon';
import { censorsFor } from './moments';
import { withNarrowing, withSource } from './narrowings';
import { readValue } from './read';
import { operandsOf, qualityOfValue, startRelation } from './relations';
import type {
  Check,
  Narrowing,
  Relation,
  Rows,
  Summary,
  Test,
  Value,
  ValueOf,
  When,
} from './sentence';
import { columnOf, formOf, formsFor, plainSummary, TIME_TO_EVENT } from './summaries';
import { BLANK, duration, INDEX, same, settingNamed, withSetting } from './trees';
import { sourceWords } from './words';
import { writeValue } from './write';

/** Whether a value can be the whole sentence, with nothing asked of it. */
export function mayStand({ use, nested }: Place): boolean {
  return !nested && use !== 'criteria';
}

/** Whether a sentence has a yes or a no for its answer. */
export function isYesOrNo(test: Test, lexicon: Lexicon): boolean {
  if (test.kind === 'group' || test.relation.is !== 'yes') return true;
  return qualityOfValue(test.value, lexicon).kind === 'boolean';
}

function startWhen(source: Syntax, lexicon: Lexicon, use: Use): When | undefined {
  const table = lexicon.tableOf(source);
  if (!table?.roles.time || !lexicon.hasIndex) return undefined;
  if (use === 'outcomes') return { kind: 'after', length: duration('30d') };
  // Otherwise every ICU stay would count as its own earlier ICU stay.
  const isEntryItself = table.key && table.name === lexicon.entryTable?.name;
  return { kind: isEntryItself ? 'earlier' : 'before' };
}

/** A variable stands as it is. Anything else needs a yes or a no. */
function relationFor(value: Value, lexicon: Lexicon, needsAnswer: boolean): Relation {
  if (!needsAnswer) return { is: 'yes' };
  const usualLength = value.kind === 'difference' ? '24h' : '365d';
  return startRelation(qualityOfValue(value, lexicon), usualLength);
}

/** The sentence that choosing something begins. */
export function startCheck(syntax: Syntax, { lexicon, use, nested }: Place): Check {
  const needsAnswer = nested === true || use !== 'variables';
  if (lexicon.term(syntax)?.type.kind !== 'rows') {
    const read = readValue(syntax);
    const value: Value =
      read.kind === 'difference' && !needsAnswer ? { ...read, unit: 'days' } : read;
    return { kind: 'check', value, relation: relationFor(value, lexicon, needsAnswer) };
  }
  const when = startWhen(syntax, lexicon, use);
  const narrowings: Narrowing[] = when ? [{ kind: 'when', when }] : [];
  const { summary, relation } = askingFor(AT_LEAST_ONE);
  const isLastValue = !needsAnswer && when && sourceWords(syntax, lexicon).measure;
  return {
    kind: 'check',
    value: {
      kind: 'summary',
      rows: { source: syntax, narrowings },
      summary: isLastValue ? { ...plainSummary('last'), column: 'value' } : summary,
    },
    relation,
  };
}

/** "No diabetes" must not become "kidney injury" when only its subject was changed. */
function withDenialOf(old: Check, next: Check, lexicon: Lexicon): Check {
  const amount = amountOf(old);
  const isDenial = amount ? isNone(amount) : old.relation.is === 'no';
  const isAffirmed = next.relation.is === 'yes' && isYesOrNo(next, lexicon);
  return isDenial && isAffirmed ? { ...next, relation: { is: 'no' } } : next;
}

/** A level for one measurement means nothing for another. */
function withoutLevel(summary: Summary): Summary {
  const form = formOf(summary)!;
  return form.takes === 'number' && !form.picks ? { ...summary, args: [BLANK] } : summary;
}

/** Undefined if the new rows cannot be summarised as the old ones were. */
function withRows(check: Check, value: ValueOf<'summary'>, source: Syntax, lexicon: Lexicon) {
  const form = formOf(value.summary)!;
  const bare = { ...value, at: undefined, rows: { source, narrowings: [] } };
  const summary = withoutLevel(value.summary);
  const isSound = summary !== value.summary || lexicon.term(writeValue(bare));
  if (!formsFor(lexicon.tableOf(source)!).includes(form) || !isSound) return undefined;

  const kept = { ...value, summary, rows: withSource(value.rows, source, lexicon) };
  const [before, after] = [qualityOfValue(value, lexicon), qualityOfValue(kept, lexicon)];
  if (before.kind !== after.kind) return undefined;
  const isOfValues = columnOf(summary) !== undefined && form.group !== 'How many';
  const isThreshold = isOfValues && operandsOf(check.relation).length > 0;
  return { ...check, value: kept, relation: isThreshold ? startRelation(after) : check.relation };
}

/** With its window lost, a count would reach across the whole record, and past the index. */
function withWindowOf(fresh: Rows, old: Rows, next: Rows): Rows {
  const hasWhen = ({ narrowings }: Rows) => narrowings.some(({ kind }) => kind === 'when');
  return hasWhen(old) && !hasWhen(next) ? fresh.narrowings.reduce(withNarrowing, next) : next;
}

/** The check with something else as its subject. New rows keep the old ones' count and window. */
export function withSubject(check: Check, syntax: Syntax, place: Place): Check {
  const { lexicon } = place;
  const { value } = check;
  if (same(syntax, subjectOf(value))) return check;
  const fresh = startCheck(syntax, place);
  if (value.kind === 'summary' && fresh.value.kind === 'summary') {
    const next = withRows(check, value, syntax, lexicon);
    if (next?.value.summary.method === TIME_TO_EVENT) return next;
    if (next) {
      const rows = withWindowOf(fresh.value.rows, value.rows, next.value.rows);
      return { ...next, value: { ...next.value, rows } };
    }
  }
  return withDenialOf(check, fresh, lexicon);
}

function subjectOf(value: Value): Syntax {
  if (value.kind === 'summary') return value.rows.source;
  return value.kind === 'named' ? value.name : writeValue({ ...value, at: undefined });
}

/** The days to the first of some rows, for a year or to the end of the record. */
export function startTimeToEvent(source: Syntax, lexicon: Lexicon): Check {
  const [censor] = censorsFor(lexicon).filter((each) => each.kind === 'name');
  const settings = [
    { name: 'within', value: duration('365d') },
    ...(censor ? [{ name: 'until', value: censor }] : []),
  ];
  const summary = { method: TIME_TO_EVENT, args: [], settings, column: 'days' };
  const value: Value = { kind: 'summary', rows: { source, narrowings: [] }, summary };
  return { kind: 'check', value, relation: { is: 'yes' } };
}

/** What was asked of the old summary is kept only if it still means the same. */
export function withSummary(
  check: Check & { value: ValueOf<'summary'> },
  summary: Summary,
  place: Place,
): Check {
  const { lexicon, use } = place;
  const { value } = check;
  const isFollowed = summary.method === TIME_TO_EVENT;
  const next = withFollowing(value, summary);
  const [before, after] = [qualityOfValue(value, lexicon), qualityOfValue(next, lexicon)];
  const isAlike =
    !amountOf(check) &&
    columnOf(value.summary) === columnOf(summary) &&
    before.kind === after.kind &&
    before.unit === after.unit;
  const stands = mayStand(place) && (use === 'variables' || isFollowed || formOf(summary)!.plural);
  const relation = isAlike ? check.relation : relationFor(next, lexicon, !stands);
  return withDenialOf(check, { ...check, value: next, relation }, lexicon);
}

export function withAmount(check: Check & { value: ValueOf<'summary'> }, amount: Amount): Check {
  const { summary, relation } = askingFor(amount);
  return { ...check, value: withFollowing(check.value, summary), relation };
}

/** Whether a window still has a part to play once rows are followed from the index. */
function canFollow(when: When): boolean {
  return when.kind === 'same' || ('to' in when && !same(when.to, INDEX));
}

/** A window after the index and the horizon of a time to an event each become the other. */
function withFollowing(value: ValueOf<'summary'>, summary: Summary): ValueOf<'summary'> {
  const [was, is] = [value.summary, summary].map(({ method }) => method === TIME_TO_EVENT);
  const { rows } = value;
  if (was === is) return { ...value, summary };
  if (was) {
    const when: When = { kind: 'after', length: settingNamed(value.summary.settings, 'within') };
    return { ...value, summary, rows: withNarrowing(rows, { kind: 'when', when }) };
  }
  const whens = rows.narrowings.flatMap((each) => (each.kind === 'when' ? each.when : []));
  const [length] = whens.flatMap((when) => (when.kind === 'after' && when.length) || []);
  const settings = length ? withSetting(summary.settings, 'within', length) : summary.settings;
  const narrowings = rows.narrowings.filter((each) => each.kind !== 'when' || canFollow(each.when));
  return { ...value, summary: { ...summary, settings }, rows: { ...rows, narrowings } };
}
