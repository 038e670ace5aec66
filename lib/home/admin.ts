import { counted } from '../documents/prose';
import { isRecent, type EndedJob, type HomeItem } from './item';

/** An admin's own jobs, other than imports, and the page on which each is started. */
export const ADMIN_JOBS = {
  harmonise: { subject: 'Harmonising', href: '/admin/datasets/harmonise' },
  attach: { subject: 'Attaching a database', href: '/admin/datasets/attach' },
  mapping: { subject: 'A change of mapping', href: '/admin/datasets' },
  synthesise: { subject: 'Making synthetic patients', href: '/admin/datasets' },
};
export type AdminJobKind = keyof typeof ADMIN_JOBS;

export interface AdminFacts {
  /** Those that are not yet imported. */
  uploads: { name: string; questions: number; job: EndedJob }[];
  /** The latest of each kind, so that a failure goes once it has been tried again. */
  jobs: (EndedJob & { kind: AdminJobKind })[];
  /** Those that take new studies. */
  datasets: { id: string; name: string; isGranted: boolean; createdAt: Date }[];
  alerts: { personName: string; dataset: string; variants: number; at: Date }[];
  /** Those that this admin may decide. */
  caseRequests: { personName: string; studyTitle: string; reason: string; requestedAt: Date }[];
  /** Submitted protocols that nobody may review, because every reviewer is on the study. */
  stranded: { title: string; submittedAt: Date }[];
}

function uploadItems({ name, questions, job }: AdminFacts['uploads'][number]): HomeItem[] {
  if (job.status === 'queued' || job.status === 'running') return [];
  const about = { subject: name, href: '/admin/datasets', at: job.updatedAt };
  if (questions > 0) {
    const text = `An import has ${counted(questions, 'question')} for you`;
    return [{ ...about, urgency: 'waiting', text, action: 'Answer' }];
  }
  if (job.status === 'failed') {
    const text = 'An import failed';
    return [{ ...about, urgency: 'failed', text, detail: job.message, action: 'Open it' }];
  }
  return [{ ...about, urgency: 'waiting', text: 'An upload is not imported yet', action: 'Go on' }];
}

export function adminItems(facts: AdminFacts, now: Date): HomeItem[] {
  const failures = facts.jobs
    .filter(({ status, updatedAt }) => status === 'failed' && isRecent(updatedAt, now))
    .map(({ kind, message, updatedAt }): HomeItem => ({
      ...ADMIN_JOBS[kind],
      urgency: 'failed',
      text: 'A job failed',
      detail: message,
      action: 'Try again',
      at: updatedAt,
    }));
  // An older dataset may be meant for nobody, such as a source that was harmonised.
  const ungranted = facts.datasets
    .filter(({ isGranted, createdAt }) => !isGranted && isRecent(createdAt, now))
    .map(({ id, name, createdAt }): HomeItem => ({
      urgency: 'waiting',
      text: 'Nobody may study this dataset yet',
      subject: name,
      action: 'Grant it',
      href: `/admin/datasets/${id}`,
      at: createdAt,
    }));
  const alerts = facts.alerts
    .filter(({ at }) => isRecent(at, now))
    .map(({ personName, dataset, variants, at }): HomeItem => ({
      urgency: 'waiting',
      text: `${personName} asked ${variants} near-identical queries`,
      subject: dataset,
      action: 'See the ledger',
      href: '/admin/ledger',
      at,
    }));
  const requests = facts.caseRequests.map(
    ({ personName, studyTitle, reason, requestedAt }): HomeItem => ({
      urgency: 'waiting',
      text: `${personName} asks for case review`,
      subject: studyTitle,
      detail: reason,
      action: 'Decide',
      href: '/admin/case-review',
      at: requestedAt,
    }),
  );
  const stranded = facts.stranded.map(({ title, submittedAt }): HomeItem => ({
    urgency: 'waiting',
    text: 'A protocol is waiting, and nobody may review it',
    subject: title,
    detail: 'It needs a reviewer who has never been on the study.',
    action: 'Add a reviewer',
    href: '/admin/people',
    at: submittedAt,
  }));
  const uploads = facts.uploads.flatMap(uploadItems);
  return [...uploads, ...failures, ...ungranted, ...alerts, ...requests, ...stranded];
}
