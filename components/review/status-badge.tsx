import type { SubmissionStatus } from '@/lib/review/standing';
import { Badge, type Tone } from '../ui/notice';

const STATUSES: Record<SubmissionStatus, [Tone, string]> = {
  submitted: ['info', 'Waiting for review'],
  withdrawn: ['neutral', 'Withdrawn'],
  returned: ['caution', 'Returned'],
  approved: ['good', 'Approved'],
};

export function StatusBadge({ status }: { status: SubmissionStatus }) {
  const [tone, words] = STATUSES[status];
  return <Badge tone={tone}>{words}</Badge>;
}
