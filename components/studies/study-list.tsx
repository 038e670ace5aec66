'use client';

import { useQuery } from '@tanstack/react-query';
import { api } from '../api/client';
import { Loaded } from '../ui/loaded';
import { Page } from '../ui/page-frame';
import { NewStudy } from './new-study';
import { StudyRow } from './study-row';

export function StudyList() {
  const studies = useQuery(api.listStudies.queryOptions());
  return (
    <Page title="Studies" lead="Start from a question, or pick up where you left off.">
      <NewStudy />
      <Loaded query={studies}>
        {(loaded) => (
          <ul aria-label="Your studies" className="space-y-2.5">
            {loaded.map((study) => (
              <li key={study.id}>
                <StudyRow study={study} />
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Page>
  );
}
