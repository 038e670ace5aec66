'use client';

import { useSearchParams } from 'next/navigation';
import { useState } from 'react';
import { auditsIn, definitionOf, needsNotes, questionOf } from '@/lib/audit/definition';
import { CasePage, NoSuchAnalysis } from '../case-review/case-page';
import { useStudy } from '../study/study-context';
import { Tabs } from '../ui/tabs';
import { AgreementCard, BlindLabelling } from './blind-labelling';
import { CaseQueue } from './queue';

const TABS = [
  { id: 'queue', title: 'Queue' },
  { id: 'blind', title: 'Label blind' },
  { id: 'agreement', title: 'Agreement' },
];

export function CasesPage() {
  const { studyId, study } = useStudy();
  const wanted = useSearchParams().get('audit');
  const [tab, setTab] = useState('queue');
  const audits = auditsIn(study.spec);
  const found = wanted === null ? audits[0] : audits.find(([name]) => name === wanted);
  if (!found) return <NoSuchAnalysis title="Cases" kind="audit" />;

  const [name, analysis] = found;
  const props = { audit: { studyId, analysis: name }, policy: definitionOf(analysis).policy };
  return (
    <CasePage title="Cases" lead={questionOf(analysis)} analysis={name}>
      <Tabs key={name} label="Case review" tabs={TABS} chosen={tab} onChoose={setTab}>
        {tab === 'queue' && (
          <CaseQueue {...props} first={needsNotes(analysis) ? 'waiting' : 'no'} />
        )}
        {tab === 'blind' && <BlindLabelling {...props} />}
        {tab === 'agreement' && <AgreementCard {...props} />}
      </Tabs>
    </CasePage>
  );
}
