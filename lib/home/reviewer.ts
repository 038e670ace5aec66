import type { Purpose } from '../review/purpose';
import type { SubmissionStatus } from '../review/standing';
import type { HomeItem } from './item';

interface Submission {
  id: string;
  status: SubmissionStatus;
  purpose: Purpose;
  title: string;
  submitterName: string;
  submittedAt: Date;
}

const SENT: Record<Purpose, string> = {
  new: 'a protocol',
  resubmission: 'a revised protocol',
  amendment: 'an amendment',
  renewal: 'a renewal',
};

export function reviewerItems(submissions: Submission[]): HomeItem[] {
  return submissions
    .filter(({ status }) => status === 'submitted')
    .map(({ id, purpose, title, submitterName, submittedAt }) => ({
      urgency: 'waiting',
      text: `${submitterName} submitted ${SENT[purpose]}`,
      subject: title,
      action: 'Review it',
      href: `/reviews/${id}`,
      at: submittedAt,
    }));
}
