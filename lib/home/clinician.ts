// What one study needs of one of its members. An item goes when its cause does.
import { counted } from '../documents/prose';
import type { Stop } from '../draft/state';
import { formatDate, sentenceCase } from '../present/format';
import { isRunningOut } from '../review/decision';
import type { ReviewStanding, SubmissionStatus } from '../review/standing';
import { isRecent, type EndedJob, type HomeItem } from './item';

interface Version {
  status: SubmissionStatus;
  submittedAt: Date;
  decisionNote: string | null;
  decidedAt: Date | null;
  expiresAt: Date | null;
}

interface StudyComment {
  id: string;
  threadId: string | null;
  /** Null among the study's members. */
  submissionId: string | null;
  document: string;
  authorId: string | null;
  resolverName: string | null;
  createdAt: Date;
}

export interface OwnStudy {
  id: string;
  title: string;
  updatedAt: Date;
  members: { id: string }[];
  review: Pick<ReviewStanding, 'status'>;
  /** The protocol that is with the reviewer was written under another mapping. */
  protocolOutdated: boolean;
  /** Newest first. */
  submissions: Version[];
  /** Oldest first. */
  comments: StudyComment[];
  /** The latest run. */
  job: EndedJob | null;
  /** It has tables alone, so its results are its report. */
  onlyDescribes: boolean;
  /** What "Draft it all" has stopped for. */
  draftStop: Stop['kind'] | null;
}

type Found = Omit<HomeItem, 'subject' | 'href'> & { page: string };

export const PAGE_OF_DOCUMENT: Record<string, string> = {
  plan: 'plan',
  protocol: 'irb',
  report: 'report',
};

const latestOf = ({ submissions }: OwnStudy) =>
  submissions.find(({ status }) => status !== 'withdrawn');

function decision(study: OwnStudy, now: Date): Found[] {
  const latest = latestOf(study);
  if (!latest) return [];
  const at = latest.decidedAt ?? latest.submittedAt;
  const about = { page: 'irb', at, detail: latest.decisionNote || undefined };
  if (study.protocolOutdated) {
    const text = 'The dataset’s mapping changed while the protocol was waiting';
    return [{ ...about, urgency: 'waiting', text, action: 'Send it again' }];
  }
  if (study.review.status === 'returned') {
    const text = 'The protocol was returned for changes';
    return [{ ...about, urgency: 'waiting', text, action: 'Revise it' }];
  }
  if (!isRecent(at, now)) return [];
  if (latest.status === 'rejected') {
    return [{ ...about, urgency: 'news', text: 'The protocol was rejected', action: 'Read why' }];
  }
  const hasRun = study.job !== null && study.job.updatedAt > at;
  if (latest.status !== 'approved' || study.review.status !== 'approved' || hasRun) return [];
  const next = study.onlyDescribes
    ? { page: 'report', action: 'Write the report' }
    : { page: 'vibe-ml', action: 'Run the analysis' };
  return [{ ...about, ...next, urgency: 'waiting', text: 'The protocol was approved' }];
}

function expiry({ review, submissions }: OwnStudy, now: Date): Found[] {
  const end = submissions.find(({ status }) => status === 'approved')?.expiresAt;
  if (!end) return [];
  const renew = { page: 'irb', action: 'Renew it', at: end };
  if (review.status === 'approved' && isRunningOut(end, now)) {
    return [{ ...renew, urgency: 'waiting', text: `The approval ends on ${formatDate(end)}` }];
  }
  // Most studies are finished by then, so an ended approval is not held against anyone for long.
  return review.status === 'expired' && isRecent(end, now)
    ? [{ ...renew, urgency: 'news', text: 'The approval has ended, and its results are kept' }]
    : [];
}

/** Any member may answer a reviewer. Among members, a thread stays with those who are in it. */
function awaits(personId: string, thread: StudyComment[], study: OwnStudy): boolean {
  const [first] = thread;
  const last = thread.at(-1);
  if (!first || !last || first.resolverName !== null) return false;
  if (first.submissionId !== null) {
    const isOpen = ['submitted', 'returned'].includes(latestOf(study)?.status ?? '');
    return isOpen && !study.members.some(({ id }) => id === last.authorId);
  }
  const isIn = thread.length === 1 || thread.some(({ authorId }) => authorId === personId);
  return isIn && last.authorId !== personId;
}

function unanswered(study: OwnStudy, personId: string): Found[] {
  const { comments } = study;
  const threads = comments
    .filter(({ threadId }) => threadId === null)
    .map((first) => [first, ...comments.filter(({ threadId }) => threadId === first.id)])
    .filter((thread) => awaits(personId, thread, study));
  return Object.entries(PAGE_OF_DOCUMENT).flatMap(([document, page]): Found[] => {
    const open = threads.filter(([first]) => first?.document === document);
    const at = open[0]?.at(-1)?.createdAt;
    const text = sentenceCase(`${counted(open.length, 'unanswered comment')} on the ${document}`);
    return at ? [{ urgency: 'waiting', text, action: 'Reply', page, at }] : [];
  });
}

function run({ job, onlyDescribes }: OwnStudy, now: Date): Found[] {
  if (!job || !isRecent(job.updatedAt, now)) return [];
  const about = { page: onlyDescribes ? 'report' : 'vibe-ml', at: job.updatedAt };
  if (job.status === 'failed') {
    const text = 'The analysis failed';
    return [{ ...about, urgency: 'failed', text, detail: job.message, action: 'Open the study' }];
  }
  return job.status === 'done'
    ? [{ ...about, urgency: 'news', text: 'The analysis finished', action: 'See the results' }]
    : [];
}

function draft({ draftStop, updatedAt: at }: OwnStudy): Found[] {
  if (draftStop === null || draftStop === 'review' || draftStop === 'run') return [];
  const text = 'The draft has stopped to ask you something';
  return [{ urgency: 'waiting', text, action: 'Answer', page: 'draft', at }];
}

export function studyItems(study: OwnStudy, personId: string, now: Date): HomeItem[] {
  const found = [
    ...decision(study, now),
    ...expiry(study, now),
    ...unanswered(study, personId),
    ...run(study, now),
    ...draft(study),
  ];
  return found.map(({ page, ...item }) => ({
    ...item,
    subject: study.title,
    href: `/studies/${study.id}/${page}`,
  }));
}
