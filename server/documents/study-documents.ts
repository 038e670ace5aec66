import { timelineFor } from '@/lib/advice/timeline';
import type { DocumentKind } from '@/lib/documents/model';
import type { DocumentSources } from '@/lib/documents/sources';
import type { Released } from '@/lib/disclosure/released';
import { editedDocument } from '@/lib/editing/edited-document';
import type { Actor } from '@/lib/people/roles';
import { Refusal } from '@/lib/refusal';
import { checkStudy } from '@/lib/study/check/check';
import type { StudyResults } from '@/lib/study/results';
import { changesBeyondApproval } from '@/lib/study/scope';
import type { StudySpec } from '@/lib/study/spec';
import { db } from '../db/client';
import { currentEdits } from '../editing/writing';
import { modelFor } from '../models/choose';
import { literatureSources } from '../literature/for-documents';
import { releaseAdvice } from '../release/advice';
import { gateRequest, type Study } from '../studies/find-study';
import { latestRun } from '../studies/run-history';
import { refuseUnfinished } from '../studies/runs';
import { approvalSources, NOT_APPROVED } from './approval-sources';
import { provenanceSources } from './provenance';
import { specificationSources } from './specification';

async function sourcesOf(
  study: Study,
  release: { id: string; spec: StudySpec; results: Released<StudyResults> },
): Promise<Omit<DocumentSources, 'approval' | 'addedLater' | 'languageModel'>> {
  const [provenance, literature, clientCalls] = await Promise.all([
    provenanceSources({ ...study, spec: release.spec }),
    literatureSources(study.id),
    db.clientCall.count({ where: { studyId: study.id } }),
  ]);
  return {
    spec: release.spec,
    reading: checkStudy(release.spec, study.mapping).reading,
    results: release.results,
    releaseId: release.id,
    dataset: study.dataset,
    ...provenance,
    plan: study.plan,
    passages: study.passages,
    ...literature,
    investigators: study.members.map((member) => member.name),
    mcpClient: clientCalls > 0,
    date: new Date().toISOString(),
  };
}

async function modelUsed(study: Study): Promise<string | null> {
  const calls = await db.modelCall.findMany({
    where: { studyId: study.id },
    distinct: 'model',
    select: { model: true },
  });
  return calls.map((call) => call.model).join(' and ') || null;
}

export async function protocolSources(
  actor: Actor,
  study: Study,
  signal?: AbortSignal,
): Promise<DocumentSources> {
  refuseUnfinished(study);
  const [{ preview, findings }, model] = await Promise.all([
    releaseAdvice(gateRequest(actor, study), { signal }),
    modelFor({ studyId: study.id }),
  ]);
  const results = { ...preview.results, advice: [...findings.told, ...findings.counted] };
  return {
    ...(await sourcesOf(study, { id: preview.id, results, spec: study.spec })),
    timeline: timelineFor(study.spec, study.mapping),
    ...NOT_APPROVED,
    languageModel: 'name' in model ? model.name : await modelUsed(study),
    ...('name' in model && { modelOnPremises: model.onPremises }),
  };
}

/** The protocol as it would be submitted now. */
export async function draftProtocol(actor: Actor, study: Study, signal?: AbortSignal) {
  return (await editableDocument('protocol', actor, study, signal)).document;
}

export async function reportSources(study: Study): Promise<DocumentSources> {
  const run = await latestRun(study);
  if (!run) throw new Refusal('There are no results yet. Run the analysis in the Vibe ML step.');
  const approval = study.submissions.find(
    ({ status, spec, decidedAt, mappingVersion }) =>
      status === 'approved' &&
      mappingVersion >= study.resultsMapping &&
      decidedAt !== null &&
      decidedAt <= run.createdAt &&
      changesBeyondApproval(spec, run.spec).length === 0,
  );
  const mapping = run.supersededMapping ?? study.mapping;
  const [sources, specification, languageModel] = await Promise.all([
    sourcesOf({ ...study, mapping, mappingVersion: study.resultsMapping }, run),
    specificationSources(approval, run.spec),
    modelUsed(study),
  ]);
  return { ...sources, ...specification, ...approvalSources(approval, run.spec), languageModel };
}

async function withEditsOf(study: Study, kind: DocumentKind, sources: DocumentSources) {
  const edits = await currentEdits(study.id, kind);
  return { ...editedDocument(kind, sources, edits, study.checkedFlags), sources, edits };
}

async function editableReport(study: Study) {
  const [sources, run] = await Promise.all([reportSources(study), latestRun(study)]);
  const report = await withEditsOf(study, 'report', sources);
  if (run?.stale) {
    const changed = run.supersededMapping ? 'dataset’s mapping' : 'study';
    report.document.notices.push(
      `The ${changed} has changed since this analysis was run. The report describes it as it was run.`,
    );
  }
  return report;
}

export async function draftReport(study: Study) {
  return (await editableReport(study)).document;
}

/** A document with its authors' edits in it, and what it was written from. */
export async function editableDocument(
  kind: DocumentKind,
  actor: Actor,
  study: Study,
  signal?: AbortSignal,
) {
  if (kind === 'report') return editableReport(study);
  return withEditsOf(study, kind, await protocolSources(actor, study, signal));
}
