// A second dataset has a gate of its own: its grant, its approval, its threshold and its ledger.
import type { Threshold } from '@/lib/disclosure/policy';
import { COMMAND_LINE } from '@/lib/people/roles';
import { isRefusal, Refusal } from '@/lib/refusal';
import { describeProblem } from '@/lib/study/check/check';
import type { StudyResults } from '@/lib/study/results';
import type { StudySpec } from '@/lib/study/spec';
import { checkValidation, validationStudy } from '@/lib/study/validation';
import { db } from '../db/client';
import type { SecondCohorts } from '../vault/summaries/external';
import { findCoveringApproval } from './approval';
import { loadDataset, readSteadily, type GatedDataset } from './dataset';
import { meaningOf, releaseKey } from './key';
import { enter } from './ledger';
import type { Request } from './request';

interface Permitted {
  name: string;
  dataset: GatedDataset;
  spec: StudySpec;
  threshold: Threshold;
}

/** By the name of the analysis that asks for it. */
export type Validations = [analysis: string, second: Permitted | { withheld: string }][];

/** The newest version with rows of a dataset other than the study's own. */
export async function findSecondVersion(
  name: string,
  { userId, datasetVersionId }: Omit<Request, 'spec'>,
): Promise<string> {
  const needsNoGrant = userId === null || userId === COMMAND_LINE.id;
  const granted = needsNoGrant ? {} : { grants: { some: { userId } } };
  const version = await db.datasetVersion.findFirst({
    where: { purgedAt: null, dataset: { name, retiredAt: null, ...granted } },
    select: {
      id: true,
      dataset: { select: { versions: { where: { id: datasetVersionId }, select: { id: true } } } },
    },
    orderBy: { number: 'desc' },
  });
  if (!version) {
    throw new Refusal(
      `No dataset called “${name}” is available to you. Choose another, or ask an admin.`,
    );
  }
  if (version.dataset.versions.length > 0) {
    throw new Refusal(
      `“${name}” is the study’s own dataset, so it cannot validate the model. Choose another.`,
    );
  }
  return version.id;
}

/** The command line may borrow any study's approval, and a person only those of their own. */
async function isApproved(datasetVersionId: string, spec: StudySpec, userId: string | null) {
  const studies =
    userId === null
      ? [{ id: null }]
      : await db.study.findMany({
          where: { datasetVersionId, members: { some: { userId } } },
          select: { id: true },
        });
  for (const { id: studyId } of studies) {
    if (await findCoveringApproval({ datasetVersionId, studyId, spec })) return true;
  }
  return false;
}

async function permit(request: Request, first: GatedDataset, spec: StudySpec): Promise<Permitted> {
  const name = spec.dataset!;
  const dataset = await loadDataset(await findSecondVersion(name, request));
  const [problem] = checkValidation(
    { spec: request.spec, mapping: first.stored.mapping },
    { spec, mapping: dataset.stored.mapping },
  );
  if (problem) throw new Refusal(`The study does not fit “${name}”. ${describeProblem(problem)}`);
  if (!dataset.isOpen && !(await isApproved(dataset.versionId, spec, request.userId))) {
    throw new Refusal(
      `“${name}” is protected. Start a study on it with the same cohort, variables and kind of analysis, and have that approved. Then run this one again.`,
    );
  }
  const access = dataset.isOpen ? 'open' : 'approved';
  return { name, dataset, spec, threshold: { access, minimumCell: dataset.minimumCell } };
}

/** A second dataset that may not be read costs the study nothing but its validation. */
export async function decideValidations(
  request: Request,
  first: GatedDataset,
  asked: StudySpec,
): Promise<Validations> {
  const validations: Validations = [];
  for (const analysis of Object.keys(asked.analyses)) {
    const spec = validationStudy(asked, analysis);
    if (!spec) continue;
    const second = await permit(request, first, spec).catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
      return { withheld: error.message };
    });
    validations.push([analysis, second]);
  }
  return validations;
}

/** What of the second datasets decides an answer. */
export function validationKeys(validations: Validations): string[] {
  return validations.map(([, second]) =>
    'withheld' in second ? second.withheld : releaseKey(second.dataset, second.threshold),
  );
}

/** Runs `work` while the rows of every second dataset hold still. */
export function readingSeconds<Result>(
  [next, ...rest]: Validations,
  work: (seconds: SecondCohorts) => Promise<Result>,
  held: SecondCohorts = new Map(),
): Promise<Result> {
  if (!next) return work(held);
  const [analysis, second] = next;
  if ('withheld' in second) return readingSeconds(rest, work, held.set(analysis, second));
  const { name, dataset, spec, threshold } = second;
  return readSteadily(dataset, (stored) => {
    const rows = { ...stored, stamp: undefined };
    return readingSeconds(rest, work, held.set(analysis, { dataset: name, rows, spec, threshold }));
  });
}

/** So that a second dataset's admins and reviewers see what was released of it, and to whom. */
export async function enterValidations(
  validations: Validations,
  { studyId, userId }: Request,
  results: StudyResults,
): Promise<void> {
  for (const [analysis, second] of validations) {
    const answer = results.analyses[analysis];
    if ('withheld' in second || !answer || !('external' in answer)) continue;
    const { dataset, spec } = second;
    const result = { external: answer.external };
    await enter({
      kind: 'validation',
      datasetVersionId: dataset.versionId,
      studyId,
      userId,
      precision: 'exact',
      key: releaseKey(dataset, [meaningOf(spec), result]),
      request: spec,
      result,
    });
  }
}
