import { draftStateSchema } from '@/lib/draft/state';
import type { Actor } from '@/lib/people/roles';
import { onlyDescribes } from '@/lib/study/steps';
import { db } from '../db/client';
import { listStudies } from '../studies/find-study';
import { overviewOf } from '../studies/overview';

/** A clinician's studies, the last changed first, with all that may need their attention. */
export async function studiesOf(clinician: Actor) {
  const studies = await listStudies(clinician);
  const where = { studyId: { in: studies.map(({ id }) => id) } };
  const [overviews, comments, drafts] = await Promise.all([
    Promise.all(studies.map(overviewOf)),
    db.comment.findMany({
      where,
      omit: { text: true, quote: true },
      orderBy: { createdAt: 'asc' },
    }),
    db.studyDraft.findMany({ where }),
  ]);
  return overviews.map((study) => {
    const draft = drafts.find(({ studyId }) => studyId === study.id);
    return {
      ...study,
      comments: comments.filter(({ studyId }) => studyId === study.id),
      onlyDescribes: onlyDescribes(study.spec),
      draftStop: draftStateSchema.safeParse(draft?.state).data?.stop?.kind ?? null,
    };
  });
}
