// From a fact back to the analysis, definitions and release behind it.
import type { DatasetProfile } from '../dataset/profile';
import { methodOf, settingChanges, titleOf } from '../present/analysis-settings';
import { segmentsOf } from '../present/fact-path';
import { withColumnLabels } from '../study/check/check';
import { studyInWords } from '../study/in-words';
import type { StudyReading } from '../study/reading';
import type { Precision } from '../study/results';
import { outcomesIn } from '../study/roles';
import { labelOf, type StudySpec } from '../study/spec';

/** Where all of one document's facts come from. */
export interface Provenance {
  spec: StudySpec;
  reading: StudyReading;
  dataset: Pick<DatasetProfile, 'name' | 'version'>;
  release: { id: string; precision: Precision; createdAt: string };
}

interface Headed {
  heading: string;
  text: string;
}

export interface Trace {
  analysis: { title: string; settings: Headed[] };
  /** The cohort, the analysis's outcomes, and any variable that the fact is about. */
  definitions: Headed[];
}

const OTHER_SOURCES: Record<string, string> = {
  cohort: 'The count of the cohort',
  advice: 'The checks of the study’s design',
  warnings: 'The warnings that came with the results',
};

export function traceFact(path: string, { spec, reading }: Provenance): Trace {
  const [root = '', name = '', ...rest] = segmentsOf(path);
  const analysis =
    root === 'analyses' && Object.hasOwn(spec.analyses, name) ? spec.analyses[name] : undefined;
  const named = [
    ...rest.map((segment) => segment.split('=')[0]),
    ...(analysis ? outcomesIn(analysis) : []),
  ];
  const definitions = studyInWords(spec, reading).filter(({ key }) => {
    const [, defined] = /^(?:Outcome|Variable) (.*)$/s.exec(key) ?? [];
    return defined === undefined || named.includes(defined);
  });
  if (!analysis) {
    return { analysis: { title: OTHER_SOURCES[root] ?? 'The results', settings: [] }, definitions };
  }

  const labelled = withColumnLabels(spec, reading);
  const label = (each: string) => labelOf(labelled, each);
  const settings = settingChanges(undefined, analysis, label).map(({ heading, after }) => ({
    heading,
    text: after.replaceAll('\n', ', '),
  }));
  return {
    analysis: {
      title: titleOf(analysis, label),
      settings: [{ heading: 'Method', text: methodOf(analysis) }, ...settings],
    },
    definitions,
  };
}
