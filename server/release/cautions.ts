import { OPT_OUT_CAUTION } from '@/lib/attachment/opt-outs';
import type { Mapping } from '@/lib/dataset/mapping';
import type { Released } from '@/lib/disclosure/released';
import { formatList } from '@/lib/present/format';
import { checkStudy, criterionLabel, withColumnLabels } from '@/lib/study/check/check';
import { keepLabel, keepOf } from '@/lib/study/cohort/keep';
import { innerTests } from '@/lib/study/inner-tests';
import { labelOf, type StudySpec } from '@/lib/study/spec';
import { db } from '../db/client';
import { findNearMatches } from '../vault/summaries/review';
import { readOrRefuse } from './checked';
import { loadDataset, readSteadily, type GatedDataset } from './dataset';
import { describableIn, earlierProtocols } from './earlier-protocols';
import { releaseKey } from './key';
import { enter, COHORT_KINDS } from './ledger';
import type { Request } from './request';

const MOST_LISTED = 20;

const TOO_LARGE_CAUTION =
  'The study is large, so not every variable was searched for sums that leave a few patients. Those with the most levels were left out: read their definitions.';
const LIVE_ROWS_CAUTION =
  'The rows are in an attached database, and can change. Exact results from before and after a small change would together describe the patients who changed.';

/**
 * Where exact results could be subtracted to describe a few patients. They give no sizes, but they
 * do say that a difference is small, so they are for the reviewer and not the study's members.
 */
export async function reviewCautions(request: Request): Promise<Released<string[]>> {
  const { datasetVersionId, studyId, userId, spec } = request;
  const dataset = await loadDataset(datasetVersionId);
  const cautions = dataset.isOpen
    ? []
    : [
        ...(await readSteadily(dataset, (stored) => findCautions({ ...dataset, stored }, spec))),
        ...(await cautionsOfChange(dataset)),
      ];
  const { result } = await enter({
    kind: 'cautions',
    datasetVersionId,
    studyId,
    userId,
    precision: 'exact',
    key: releaseKey(dataset, { spec, cautions }),
    request: spec,
    result: cautions,
  });
  return result;
}

/** Earlier cohorts are built again from today's rows, so comparing them cannot show these. */
async function cautionsOfChange({ versionId, stored, optOutsChangedAt }: GatedDataset) {
  const cautions: string[] = stored.attachment ? [LIVE_ROWS_CAUTION] : [];
  if (!optOutsChangedAt) return cautions;
  const earlier = await db.release.findFirst({
    where: {
      datasetVersion: { dataset: { versions: { some: { id: versionId } } } },
      precision: 'exact',
      kind: { in: [...COHORT_KINDS] },
      createdAt: { lt: optOutsChangedAt },
    },
    select: { id: true },
  });
  return earlier ? [...cautions, OPT_OUT_CAUTION] : cautions;
}

/** The study with the test of each `if` as a definition of its own, and where each came from. */
function withInnerTests(spec: StudySpec, mapping: Mapping) {
  const origins = new Map<string, { owner: string; test: string }>();
  const extended = { variables: { ...spec.variables }, outcomes: { ...spec.outcomes } };
  for (const section of ['variables', 'outcomes'] as const) {
    for (const [owner, expression] of Object.entries(spec[section])) {
      for (const test of innerTests(expression)) {
        // No name of a study or a dataset holds a NUL.
        const name = `\0${origins.size}`;
        origins.set(name, { owner, test });
        extended[section][name] = test;
      }
    }
  }
  // A test that names its own definition may not stand alone.
  const { reading } = checkStudy({ ...spec, ...extended }, mapping);
  const tests = [...origins.keys()].filter((name) => reading.names[name]?.kind === 'boolean');
  return { spec: { ...spec, ...extended }, tests, origins };
}

async function findCautions(dataset: GatedDataset, written: StudySpec): Promise<string[]> {
  const { stored, minimumCell } = dataset;
  const reading = readOrRefuse(written, stored.mapping);
  const { spec, tests, origins } = withInnerTests(
    withColumnLabels(written, reading),
    stored.mapping,
  );
  const matches = await findNearMatches(
    {
      dataset: stored,
      spec,
      tests,
      names: describableIn(reading),
      earlier: await earlierProtocols(dataset),
    },
    { access: 'approved', minimumCell },
  );

  const few = `fewer than ${minimumCell} patients`;
  const keep = keepOf(spec);
  const stepAt = (position: number) =>
    keep && position === spec.cohort.criteria.length
      ? `The step “${keepLabel(keep, reading.noun)}” removes entries of`
      : `The criterion “${criterionLabel(written, reading, position)}” removes`;
  const cautions = matches.criteria.map(
    (position) =>
      `${stepAt(position)} ${few}. Exact results with and without it would together describe them.`,
  );
  if (matches.earlierCohort) {
    cautions.push(
      `This cohort differs in ${few} from one whose exact results have already been released, or that an earlier protocol asks for. Subtracting the two would describe those patients.`,
    );
  }
  const ofVariables = new Set([
    ...matches.twins.map(
      ([a, b]) =>
        `${a} and ${b} match, or mirror each other, in all but ${few}. Exact results for both would describe those patients.`,
    ),
    ...matches.sums.map(
      (labels) =>
        `${formatList(labels)} can be added or subtracted to leave ${few}. Exact results for them would together describe those patients.`,
    ),
    ...matches.rareTests.map((name) => {
      const { owner, test } = origins.get(name)!;
      return `“${labelOf(spec, owner)}” treats ${few} differently from the rest, by the test ${test}. Its exact figures could carry their values.`;
    }),
  ]);
  cautions.push(...[...ofVariables].slice(0, MOST_LISTED));
  if (ofVariables.size > MOST_LISTED) cautions.push(`Further variables also single out ${few}.`);
  if (!matches.isComplete) cautions.push(TOO_LARGE_CAUTION);
  return cautions;
}
