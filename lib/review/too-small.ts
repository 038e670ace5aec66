// Which results the gate will probably hide. It reads only figures that have already been released.
import { POOLED_LABEL } from '../disclosure/pooling';
import { TEST_SHARE } from '../ml/settings';
import { titleOf } from '../present/analysis-settings';
import { formatList } from '../present/format';
import { withColumnLabels } from '../study/check/check';
import type { StudyReading } from '../study/reading';
import { isWithheld, type StudyResults, type VariableSummary } from '../study/results';
import { inputsOf, namesIn, outcomesIn } from '../study/roles';
import { labelOf, type Analysis, type StudySpec } from '../study/spec';

export interface Shortfall {
  title: string;
  /** Whether all of the result is at stake, or only some figures in it. */
  extent: 'whole' | 'part';
  text: string;
}

/** An expected count this close to the minimum may still fall under it by chance. */
const MARGIN = 1.5;
const COUNTS = 'counts';

/** The study with one table of every name that its analyses use, which the gate can count at once. */
export function countingSpec(spec: StudySpec, reading: StudyReading): StudySpec {
  const analyses = Object.values(spec.analyses);
  // In a table, an outcome that the study does not define would see only what was known at the index.
  const isCountable = (name: string) =>
    reading.index === null || Object.hasOwn(spec.outcomes, name);
  const names = [
    ...analyses.flatMap(inputsOf),
    ...analyses.flatMap(outcomesIn).filter(isCountable),
  ];
  const variables = [...new Set(names)];
  if (variables.length === 0) return spec;
  // The other analyses stay, since they mark which names are outcomes.
  const others = analyses.filter(({ kind }) => kind !== 'describe');
  return {
    ...spec,
    analyses: {
      ...Object.fromEntries(others.map((analysis, place) => [`analysis${place}`, analysis])),
      [COUNTS]: { kind: 'describe', variables },
    },
  };
}

/** The entries at the rarest level. Zero where that is hidden, and undefined for a measurement. */
function rarestOf(summary: VariableSummary | undefined): number | undefined {
  if (!summary) return undefined;
  if (isWithheld(summary)) return 0;
  if (summary.type === 'number') return undefined;
  return Math.min(...Object.values(summary.levels).map((count) => count ?? 0));
}

function hasRareLevels(summary: VariableSummary | undefined): boolean {
  if (!summary || isWithheld(summary) || summary.type !== 'category') return false;
  return Object.keys(summary.levels).some(
    (level) => level.startsWith(POOLED_LABEL) || level.includes(' or a rare value'),
  );
}

/** The names by which an analysis counts its outcome. */
function groupingsOf(analysis: Analysis): string[] {
  return [
    ...('exposure' in analysis ? [analysis.exposure] : []),
    ...('test' in analysis ? [analysis.test] : []),
    ...('by' in analysis && analysis.by ? [analysis.by] : []),
    ...('subgroups' in analysis ? (analysis.subgroups ?? []) : []),
    ...('groups' in analysis ? (analysis.groups ?? []) : []),
  ];
}

interface Counted {
  summaries: Map<string, VariableSummary>;
  entries: number;
  /** Under 1 where patients have several entries. */
  patientsPerEntry: number;
  minimumCell: number;
  quoted(names: string[]): string;
}

function shortfallsOf(analysis: Analysis, counted: Counted): Omit<Shortfall, 'title'>[] {
  const { summaries, entries, patientsPerEntry, minimumCell, quoted } = counted;
  const rarest = (name: string) => rarestOf(summaries.get(name));
  const isClose = (count: number) => count * patientsPerEntry < MARGIN * minimumCell;
  const few = `fewer than ${minimumCell} patients`;

  const essential = [
    ...outcomesIn(analysis),
    ...('exposure' in analysis ? [analysis.exposure] : []),
  ];
  const lacking = essential.filter((name) => rarest(name) === 0);
  if (lacking.length > 0) {
    const text = `${quoted(lacking)} is the same in all but ${few}, or is rarely known.`;
    return [{ extent: 'whole', text }];
  }
  const events = 'outcome' in analysis ? rarest(analysis.outcome) : undefined;
  if (analysis.kind === 'prediction' && events !== undefined && isClose(events * TEST_SHARE)) {
    const expected = Math.max(1, Math.round(events * TEST_SHARE * patientsPerEntry));
    const text = `The test set needs ${minimumCell} patients with the outcome and ${minimumCell} without. It can expect about ${expected} of the rarer kind.`;
    return [{ extent: 'whole', text }];
  }

  const names = [...new Set(namesIn(analysis))];
  const hidden = names.filter((name) => rarest(name) === 0);
  const pooled = names.filter(
    (name) => !hidden.includes(name) && hasRareLevels(summaries.get(name)),
  );
  // If the outcome is equally common in every group, the smallest has its share of the events.
  const thin = groupingsOf(analysis).filter((name) => {
    const smallest = rarest(name);
    return events !== undefined && smallest && isClose((events * smallest) / entries);
  });
  const texts = [
    hidden.length > 0 &&
      `Too few patients differ from the rest, or have a value, in ${quoted(hidden)}.`,
    pooled.length > 0 && `Values held by ${few} cannot be shown by name, in ${quoted(pooled)}.`,
    thin.length > 0 &&
      `By ${quoted(thin)}, a group may have ${few} with the outcome, or without it.`,
  ];
  return texts.flatMap((text) => (text ? [{ extent: 'part', text }] : []));
}

/** `results` are those of `countingSpec`. */
export function shortfalls(
  spec: StudySpec,
  reading: StudyReading,
  results: StudyResults,
  minimumCell: number,
): Shortfall[] {
  const { entries, patients } = results.cohort;
  if (entries === null) {
    const text = `The cohort has fewer than ${minimumCell} patients.`;
    return [{ title: 'Every result', extent: 'whole', text }];
  }
  const table = results.analyses[COUNTS];
  if (!table || isWithheld(table) || table.kind !== 'describe') return [];

  const labelled = withColumnLabels(spec, reading);
  const label = (name: string) => labelOf(labelled, name);
  const counted: Counted = {
    summaries: new Map(Object.entries(table.variables)),
    entries,
    patientsPerEntry: (patients ?? entries) / entries,
    minimumCell,
    quoted: (names) => formatList(names.map((name) => `“${label(name)}”`)),
  };
  return Object.values(spec.analyses).flatMap((analysis) =>
    shortfallsOf(analysis, counted).map((each) => ({ title: titleOf(analysis, label), ...each })),
  );
}
