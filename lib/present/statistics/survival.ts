import type { Inline } from '../../documents/model';
import { present, prose, sentences } from '../../documents/prose';
import type { SurvivalResult } from '../../study/kinds/survival';
import type { PathSegment } from '../fact-path';
import { sentenceCase } from '../format';
import { plainText } from '../prediction/finding';
import { groupHeading, levelName } from '../summary-text';
import type { TableBlock } from '../table-one';
import { curvesChart } from './curves';
import type { Finding, Reading } from './model';
import { formatPlain } from './numbers';
import { SIGNIFICANCE } from './subgroups';
import { wasOrRanged, type Subject } from './subject';
import { row, table } from './tables';

type Survival = Subject<'survival'>;

/** Everyone, or one group. */
interface Column {
  level: string | null;
  path: PathSegment[];
  figures: Omit<NonNullable<SurvivalResult['groups']>[number], 'level'>;
}

const COMPETING = { one: 'competing event', many: 'competing events' };

const isCompeting = ({ result }: Survival) => result.cumulativeIncidence !== undefined;
const headingOf = ({ level }: Column) => (level === null ? 'Overall' : groupHeading(level));

/** A median is read from a binned curve by interpolation. */
function about({ result }: Survival): string {
  return result.curves.some(({ isBinned }) => isBinned) ? 'about ' : '';
}

function columnsOf(subject: Survival): [Column, ...Column[]] {
  const { result } = subject;
  const groups = subject
    .inOrder(result.by ?? '', result.groups ?? [])
    .map(([group, place]) => ({ level: group.level, path: ['groups', place], figures: group }));
  return [{ level: null, path: [], figures: result }, ...groups];
}

function shareAt(subject: Survival, { path, figures }: Column, time: number) {
  const field = isCompeting(subject) ? 'cumulativeIncidence' : 'survival';
  return { path: [...path, field, String(time)], value: figures[field]?.[String(time)] ?? null };
}

function testSentence(subject: Survival): Inline[] {
  const field = isCompeting(subject) ? 'gray' : 'logRank';
  const test = subject.result[field];
  if (!test) return [];
  const tested = prose`${field === 'gray' ? 'Gray’s test' : 'log-rank test'}, ${subject.p([field, 'p'], test.p)}`;
  const curves = `The curves by ${subject.quoted(subject.result.by ?? '')}`;
  return test.p < SIGNIFICANCE
    ? prose`${curves} differed (${tested}).`
    : prose`${curves} did not clearly differ (${tested}), which does not show that they are alike.`;
}

function headline(subject: Survival): Inline[] {
  const { times, outcome } = subject.result;
  const [everyone, ...groups] = columnsOf(subject);
  const stated = (column: Column, time: number) => {
    const { path, value } = shareAt(subject, column, time);
    return value && subject.estimate(path, value, 'share');
  };
  // The last time at which every group has a figure, or failing that everyone together.
  const complete = times.findLastIndex((time) =>
    [everyone, ...groups].every((each) => stated(each, time)),
  );
  const place = complete >= 0 ? complete : times.findLastIndex((time) => stated(everyone, time));
  const time = times[place];
  const named = subject.quoted(outcome);
  if (time === undefined) {
    return sentences(
      `The share with ${named} cannot be given at any of the times.`,
      testSentence(subject),
    );
  }
  const when = subject.duration(['times', place], time);
  const each = (complete >= 0 ? groups : []).map((group) => ({
    size: shareAt(subject, group, time).value!.estimate,
    words: prose`${stated(group, time)!} for “${levelName(group.level!)}”`,
  }));
  const byGroup = each.length > 0 ? prose` overall; by group it ${wasOrRanged(each)}` : '';
  return sentences(
    isCompeting(subject)
      ? prose`By ${when}, the cumulative incidence of ${named} was ${stated(everyone, time)!}${byGroup}.`
      : prose`At ${when}, the estimated share free of ${named} was ${stated(everyone, time)!}${byGroup}.`,
    testSentence(subject),
  );
}

/** Whichever there are more of, times or groups, go down the page. */
function sharesTable(subject: Survival, caption: string): TableBlock {
  const { by = '' } = subject.result;
  const columns = columnsOf(subject);
  const all = subject.result.times.map((time, place) => ({ time, path: ['times', place] }));
  const known = all.filter(({ time }) =>
    columns.some((each) => shareAt(subject, each, time).value),
  );
  // A time that the author asked for stays, so that its lack can be seen.
  const times = subject.settings.at || known.length === 0 ? all : known;
  const cell = (column: Column, time: number) => {
    const { path, value } = shareAt(subject, column, time);
    return subject.cell(path, value, 'share');
  };
  const note = 'In brackets are 95% confidence intervals.';
  if (columns.length > times.length) {
    const headings = times.map(({ time, path }) => `At ${plainText(subject.duration(path, time))}`);
    const rows = columns.map((each) =>
      row([headingOf(each), ...times.map(({ time }) => cell(each, time))]),
    );
    return table(caption, [subject.label(by), ...headings], rows, note);
  }
  const rows = times.map(({ time, path }) =>
    row([subject.fact(path, formatPlain(time)), ...columns.map((each) => cell(each, time))]),
  );
  return table(caption, [subject.timeTitle, ...columns.map(headingOf)], rows, note);
}

function curvesFinding(subject: Survival): Finding {
  const { result, settings } = subject;
  const columns = columnsOf(subject);
  const outcome = subject.quoted(result.outcome);
  const grouped = columns.length > 1 ? `, by ${subject.quoted(result.by ?? '')}` : '';
  const rival = settings.competing ? subject.quoted(settings.competing) : 'the other event';
  const caption = isCompeting(subject)
    ? `Cumulative incidence of ${outcome}, with ${rival} competing${grouped}`
    : `Kaplan-Meier estimate of the share free of ${outcome}${grouped}`;
  const levelled = result.curves.map(({ group, ...curve }) => ({
    level: group ?? undefined,
    curve,
  }));
  const curves = subject.inOrder(result.by ?? '', levelled).map(([{ level, curve }]) => ({
    ...curve,
    label: level === undefined ? 'Everyone' : groupHeading(level),
  }));
  const isRising = isCompeting(subject);
  const yTitle = isRising ? 'Cumulative incidence' : 'Free of the outcome';
  const chart = curvesChart(subject, caption, { yTitle, isRising, curves });
  return {
    id: 'curves',
    title: isRising ? yTitle : `Survival${chart?.type === 'curves' ? ' curves' : ''}`,
    sentence: sentences(
      result.medianFollowUp !== null &&
        prose`Median follow-up was ${about(subject)}${subject.duration(['medianFollowUp'], result.medianFollowUp)}.`,
      !chart && 'There are too few patients to draw a curve.',
    ),
    table: result.times.length > 0 ? sharesTable(subject, caption) : null,
    chart,
  };
}

function medianText({ estimate, low, high }: NonNullable<SurvivalResult['median']>): string {
  const end = (value: number | null) => (value === null ? 'NR' : formatPlain(value));
  return `${formatPlain(estimate)} (${end(low)} to ${end(high)})`;
}

function eventsFinding(subject: Survival): Finding {
  const { result } = subject;
  const columns = columnsOf(subject);
  const competes = isCompeting(subject);
  const medians = columns.map(({ figures }) => figures.median);
  const hasMedians = medians.some(Boolean);
  const rows = columns.map((column) => {
    const { path, figures } = column;
    const count = (field: 'entries' | 'events' | 'competingEvents') =>
      subject.count([...path, field], figures[field] ?? null);
    return row([
      headingOf(column),
      count('entries'),
      count('events'),
      ...(competes ? [count('competingEvents')] : []),
      figures.median ? subject.fact([...path, 'median'], medianText(figures.median)) : 'NR',
    ]);
  });
  const event = competes ? 'either event' : subject.quoted(result.outcome);
  const test = competes ? result.gray : result.logRank;
  const field = competes ? 'gray' : 'logRank';
  const unit = subject.timeUnit ? `, ${subject.timeUnit}` : '';
  return {
    id: 'events',
    title: 'Events',
    sentence: sentences(
      competes &&
        prose`There were ${subject.amount(['competingEvents'], result.competingEvents ?? null, COMPETING)}.`,
      result.median &&
        prose`The median time to ${event} was ${about(subject)}${subject.duration(['median', 'estimate'], result.median.estimate)}.`,
      !result.median && !about(subject) && `Overall, the median time to ${event} was not reached.`,
      test &&
        prose`The test between groups gave χ² = ${subject.fact([field, 'chiSquare'], formatPlain(test.chiSquare))} on ${subject.fact([field, 'df'], String(test.df))} ${test.df === 1 ? 'degree' : 'degrees'} of freedom.`,
    ),
    table: table(
      hasMedians
        ? `Events, and median time to ${event}`
        : `Events of ${subject.quoted(result.outcome)}`,
      present([
        result.groups ? subject.label(result.by ?? '') : 'Group',
        sentenceCase(subject.noun.many),
        'Events',
        competes && 'Competing events',
        hasMedians && `Median${unit} (95% CI)`,
      ]),
      rows,
      hasMedians &&
        about(subject) &&
        'Medians are approximate: they are read from the curves as released, and their intervals reach out to the nearest released times.',
      hasMedians &&
        medians.some((median) => !median || median.low === null || median.high === null) &&
        `NR, not reached${about(subject) && ' in the part of the curve that can be shown'}.`,
    ),
    chart: null,
  };
}

function verdict(subject: Survival): string {
  const { gray, logRank, outcome, by = '' } = subject.result;
  const test = isCompeting(subject) ? gray : logRank;
  if (!test) return '';
  const measure = `the ${isCompeting(subject) ? 'cumulative incidence of' : 'time to'} ${subject.quoted(outcome)}`;
  return test.p < SIGNIFICANCE
    ? `Unadjusted, ${measure} differed by ${subject.quoted(by)}.`
    : `Unadjusted, a difference in ${measure} by ${subject.quoted(by)} was neither shown nor ruled out.`;
}

export function readSurvival(subject: Survival): Reading {
  const events = eventsFinding(subject);
  return {
    headline: headline(subject),
    verdict: verdict(subject),
    caution: present([
      subject.result.groups &&
        'The groups are compared with nothing adjusted for, so a difference does not show cause.',
      'Those whose follow-up ended early are assumed to have had the same outlook as those who remained.',
    ]).join(' '),
    // With one row and no more to say, the table of events would repeat the sample's size.
    findings: present([
      curvesFinding(subject),
      (events.sentence.length > 0 || subject.result.groups) && events,
    ]),
  };
}
