import { timelineFor } from '@/lib/advice/timeline';
import { withoutClosedLabels } from '@/lib/catalogue/access';
import type { DocumentSources } from '@/lib/documents/sources';
import type { WorkControl } from '@/lib/progress';
import { Refusal } from '@/lib/refusal';
import { withCopies } from '@/lib/skills/copies';
import { checkStudy } from '@/lib/study/check/check';
import type { StudySpec } from '@/lib/study/spec';
import { latestVersions, mappingOf, profileOf } from '../datasets/catalogue';
import { findCoveringApproval } from '../release/approval';
import { releaseRun } from '../release/study';
import { publishedSkills } from '../skills/published';
import { approvalSources } from './approval-sources';
import { provenanceSources } from './provenance';
import { specificationSources } from './specification';
import { withTableOne } from '@/lib/documents/report/table-one';

async function datasetNamed(name: string | undefined) {
  const versions = await latestVersions({});
  const version = versions.find(({ dataset }) => dataset.name === name);
  if (version) return version;
  const cause = name ? `There is no dataset called "${name}".` : 'The study names no dataset.';
  const names = versions.map(({ dataset }) => dataset.name).join(', ');
  const advice = names ? `Choose one with --dataset: ${names}.` : 'Load one with wardlab import.';
  throw new Refusal(`${cause} ${advice}`, 'notFound');
}

/** Runs a study file that belongs to nobody in the app, through the same gate as any other. */
export async function runStudyFile(file: StudySpec, control: WorkControl, forReport = true) {
  const version = await datasetNamed(file.dataset);
  const mapping = withoutClosedLabels(mappingOf(version));
  const given = withCopies(file, mappingOf(version), await publishedSkills());
  // On a protected dataset, one more analysis could take the study beyond its approval.
  const isOpen = profileOf(version).openReason !== null;
  const spec = forReport && isOpen ? withTableOne(given, mapping) : given;
  const request = { datasetVersionId: version.id, spec, userId: null, studyId: null };
  const { id, results } = await releaseRun(request, control);
  const approval = await findCoveringApproval(request);
  const sources = {
    spec,
    reading: checkStudy(spec, mapping).reading,
    timeline: timelineFor(spec, mapping),
    results,
    releaseId: id,
    dataset: profileOf(version),
    ...(await provenanceSources({ ...request, mapping, mappingVersion: version.mappingVersion })),
    plan: null,
    passages: {},
    papers: [],
    literature: null,
    investigators: [],
    languageModel: null,
    date: new Date().toISOString(),
    ...approvalSources(approval, spec),
    ...(await specificationSources(approval, spec)),
  } satisfies DocumentSources;
  return { sources, mapping };
}
