// Like notifications, the home page is worked out afresh, so nothing on it needs dismissing.
import { adminItems } from '@/lib/home/admin';
import { studyItems } from '@/lib/home/clinician';
import { inOrder } from '@/lib/home/item';
import { reviewerItems } from '@/lib/home/reviewer';
import { setUpSteps } from '@/lib/home/set-up';
import type { Actor } from '@/lib/people/roles';
import { reviewerInbox } from '../review/submissions';
import { adminFacts, setUpFacts } from './admin-facts';
import { studiesOf } from './studies';

const RECENT_STUDIES = 5;

export async function homeOf(actor: Actor, now = new Date()) {
  const isAdmin = actor.roles.includes('admin');
  const [studies, submissions, ofAdmin, setUp] = await Promise.all([
    actor.roles.includes('clinician') ? studiesOf(actor) : [],
    actor.roles.includes('reviewer') ? reviewerInbox(actor) : [],
    isAdmin ? adminFacts(actor) : null,
    isAdmin ? setUpFacts() : null,
  ]);
  const own = studies.filter(({ example }) => !example);
  return {
    items: inOrder([
      ...own.flatMap((study) => studyItems(study, actor.id, now)),
      ...reviewerItems(submissions),
      ...(ofAdmin ? adminItems(ofAdmin, now) : []),
    ]),
    studies: studies.slice(0, RECENT_STUDIES),
    setUp: setUp ? setUpSteps(setUp) : [],
  };
}
