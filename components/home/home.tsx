'use client';

import { useQuery } from '@tanstack/react-query';
import { api, type Outputs } from '../api/client';
import { HOMES } from '../shell/places';
import { useSession } from '../shell/session';
import { NewStudy } from '../studies/new-study';
import { StudyRow } from '../studies/study-row';
import { ButtonLink } from '../ui/button';
import { Empty } from '../ui/card';
import { Loaded } from '../ui/loaded';
import { Page } from '../ui/page-frame';
import { Shelf } from '../ui/shelf';
import { Items, NothingNeeded } from './items';
import { SetUp } from './set-up';
import { Shortcuts } from './shortcuts';

const POLL_MS = 30_000;

function Overview({ items, studies, setUp }: Outputs['getHome']) {
  const { roles } = useSession().person;
  const needs = items.filter(({ urgency }) => urgency !== 'news');
  const news = items.filter(({ urgency }) => urgency === 'news');
  const hasNoStudy = roles.includes('clinician') && studies.every(({ example }) => example);
  return (
    <>
      {needs.length > 0 && <Items heading="Needs you" items={needs} />}
      {needs.length === 0 && setUp.length === 0 && !hasNoStudy && <NothingNeeded roles={roles} />}
      {setUp.length > 0 && <SetUp steps={setUp} />}
      {news.length > 0 && <Items heading="This past week" items={news} />}
      {hasNoStudy && <NewStudy />}
      {studies.length > 0 && (
        <Shelf heading="Recent studies">
          {studies.map((study) => (
            <StudyRow key={study.id} study={study} />
          ))}
        </Shelf>
      )}
      {setUp.length === 0 && <Shortcuts roles={roles} />}
    </>
  );
}

export function Home() {
  const { person } = useSession();
  const home = useQuery({
    ...api.getHome.queryOptions(),
    // What has been dealt with since the last visit must not flash up again.
    gcTime: 0,
    refetchInterval: POLL_MS,
    refetchOnWindowFocus: true,
  });
  const hasStudy = home.data?.studies.some(({ example }) => !example);
  const start = hasStudy && (
    <ButtonLink look="primary" href={HOMES.clinician}>
      Start a study
    </ButtonLink>
  );
  return (
    <Page title="Home" lead="What needs you, and where your work stands." action={start}>
      {person.roles.length === 0 ? (
        <Empty title="You have no role yet">
          <p>Ask an admin to make you a clinician, a reviewer or an admin.</p>
        </Empty>
      ) : (
        <Loaded query={home}>{(loaded) => <Overview {...loaded} />}</Loaded>
      )}
    </Page>
  );
}
