'use client';

import { checkStudy } from '@/lib/study/check';
import { studyInWords } from '@/lib/study/in-words';
import type { Outputs } from '../api/client';
import { Changes, Proposal, type Change } from '../assistant/proposal';
import { useStudy } from '../study/study-context';

type Lines = ReturnType<typeof studyInWords>;

function changesBetween(before: Lines, after: Lines): Change[] {
  const textOf = (lines: Lines, key: string) => lines.find((line) => line.key === key)?.text;
  const dropped = before.filter(({ key }) => textOf(after, key) === undefined);
  return [
    ...after.map(({ key, heading, text }) => ({
      heading,
      before: textOf(before, key),
      after: text,
    })),
    ...dropped.map(({ heading, text }) => ({ heading, before: text })),
  ];
}

/** The differences are read back by the checker, so they say what would run, whatever the model says. */
export function CohortProposal(props: { proposed: Outputs['proposeCohort']; onClose(): void }) {
  const { proposed, onClose } = props;
  const { spec, reading, editSpec, study } = useStudy();
  const proposedReading = checkStudy(proposed.spec, study.mapping).reading;

  function accept() {
    editSpec((current) => ({ ...proposed.spec, title: current.title }));
    onClose();
  }

  return (
    <Proposal onAccept={proposed.answerable ? accept : undefined} onReject={onClose}>
      <p>{proposed.explanation}</p>
      {proposed.answerable && (
        <Changes
          changes={changesBetween(
            studyInWords(spec, reading),
            studyInWords(proposed.spec, proposedReading),
          )}
        />
      )}
    </Proposal>
  );
}
