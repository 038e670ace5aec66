import { MAX_GROUPS } from '@/lib/disclosure/describe';
import { isLarge, type Threshold } from '@/lib/disclosure/policy';
import type { DescribeTally, VariableTally } from '@/lib/disclosure/tally';
import type { Frame, FrameColumn } from '@/lib/study/frame';
import type { DescribeAnalysis } from '@/lib/study/spec';
import { Counter } from './counter';
import { linesOf, splitByCode } from './lines';
import { tallyNumbers } from './numbers';

export function tallyDescription(
  frame: Frame,
  { variables, by }: DescribeAnalysis,
  threshold: Threshold,
): DescribeTally {
  const counter = new Counter(frame.personIds, frame.person, threshold);
  const { grouping, members = [] } = by === undefined ? {} : group(columnOf(frame, by), counter);
  return {
    kind: 'describe',
    grouping,
    variables: new Map(
      variables.map((name) => [name, tallyVariable(columnOf(frame, name), members, counter)]),
    ),
  };
}

function columnOf(frame: Frame, name: string): FrameColumn {
  const column = frame.columns.get(name);
  if (!column) throw new Error('The frame lacks a column that was asked for.');
  return column;
}

interface Groups {
  grouping?: DescribeTally['grouping'];
  /** The entries of each group. */
  members?: number[][];
}

function group(column: FrameColumn, counter: Counter): Groups {
  const lines = linesOf(column, counter);
  if (lines.labels.length > MAX_GROUPS) return { grouping: 'tooManyGroups' };

  const { byCode, unknown } = splitByCode(lines, counter.everyEntry());
  const parts = [...byCode, unknown]
    .map((entries, code) => ({ entries, label: lines.labels[code] ?? null }))
    .filter(({ entries }) => entries.length > 0);
  const groups = parts.map(({ entries, label }) => ({ label, sample: counter.sample(entries) }));

  const { threshold } = counter;
  const labelled = groups.filter(({ label }) => label !== null).length;
  const areEnough = labelled >= (threshold.access === 'open' ? 1 : 2);
  if (!areEnough || !groups.every(({ sample }) => isLarge(sample, threshold))) {
    return { grouping: 'tooFewGroups' };
  }

  const { person } = counter;
  const changesGroup = (entry: number) =>
    person[entry] === person[entry - 1] && lines.codes[entry] !== lines.codes[entry - 1];
  const straddlers = counter.tally(counter.everyEntry().filter(changesGroup)).patients;
  return {
    grouping: { groups, straddlers, includesUnknown: lines.includesUnknown },
    members: parts.map(({ entries }) => entries),
  };
}

function tallyVariable(column: FrameColumn, members: number[][], counter: Counter): VariableTally {
  const split = <Part>(tally: (entries: number[]) => Part) => ({
    overall: tally(counter.everyEntry()),
    groups: members.map(tally),
  });
  if (column.kind === 'number') {
    return { type: 'number', ...split((entries) => tallyNumbers(column.values, entries, counter)) };
  }

  const lines = linesOf(column, counter);
  const cellsOf = (entries: number[]) => {
    const { byCode, unknown } = splitByCode(lines, entries);
    return { levels: byCode.map((each) => counter.tally(each)), missing: counter.tally(unknown) };
  };
  const { type, labels, includesUnknown } = lines;
  return { type, labels, includesUnknown, ...split(cellsOf) };
}
