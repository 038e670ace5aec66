'use client';

import { useStudy } from '../study/study-context';
import { Notice } from '../ui/notice';

/** Says what an edit to the cohort means for its review. */
export function ReviewWarning() {
  const { study, readOnly } = useStudy();
  const { status, changes } = study.review;
  if (readOnly || study.dataset.openReason !== null) return null;
  if (status === 'approved') {
    return (
      <Notice>
        This cohort is approved. Changing who is in it, or a definition, will need an amendment.
      </Notice>
    );
  }
  if (status === 'submitted') {
    return (
      <Notice>
        The reviewer has the version that you submitted. Changes made now are not part of it.
      </Notice>
    );
  }
  if (changes.length === 0) return null;
  return (
    <Notice tone="caution">
      <p className="font-semibold">
        The study now goes beyond its approval, and needs an amendment.
      </p>
      <ul className="list-disc pl-5">
        {changes.map((change) => (
          <li key={change}>{change}</li>
        ))}
      </ul>
    </Notice>
  );
}
