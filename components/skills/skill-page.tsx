'use client';

import Link from 'next/link';
import { useParams, useSearchParams } from 'next/navigation';
import { sentenceCase } from '@/lib/present/format';
import { itemsOf } from '@/lib/skills/drafts/draft';
import { DETAILS } from '@/lib/skills/generated/details';
import { asSkills } from '@/lib/skills/local';
import { keyOf, versionsOf } from '@/lib/skills/registry';
import type { Skill, SkillDetails } from '@/lib/skills/types';
import { pathOfSkill, valueWords } from '@/lib/skills/words';
import type { Outputs } from '../api/client';
import { ButtonLink } from '../ui/button';
import { Card, Empty } from '../ui/card';
import { LoadedPage } from '../ui/loaded';
import { Badge, Notice } from '../ui/notice';
import { Page } from '../ui/page-frame';
import { Table } from '../ui/table';
import { citationOf, useLibrary, usePublishedVersions } from './library';
import { useIsClinician } from './published';
import {
  CitedClauses,
  History,
  provenanceWords,
  StudiesUsing,
  type PublishedVersion,
} from './published-cards';
import { SkillActions } from './skill-actions';
import { WhatItRestsOn, WhereItRuns } from './skill-aside';
import { SkillGraph } from './skill-graph';
import { TestPatients } from './test-patients';

const UNREVIEWED =
  'A language model wrote this skill and its test patients, and no clinician has reviewed them. Check it against the source before a study rests on it.';

function Meaning({
  skill,
  details,
  provenance,
}: {
  skill: Skill;
  details: SkillDetails;
  provenance: string;
}) {
  return (
    <Card title="What it means">
      {details.meaning.map((paragraph) => (
        <p key={paragraph}>{paragraph.replaceAll('`', '')}</p>
      ))}
      <p className="flex flex-wrap gap-1.5">
        <Badge>Version {skill.version}</Badge>
        {skill.unit && <Badge>In {skill.unit}</Badge>}
        {skill.isOutcome && <Badge tone="info">Looks past the index, so it cannot predict</Badge>}
      </p>
      <div className="space-y-1.5">
        <h3 className="eyebrow">Limits</h3>
        <ul className="list-disc space-y-1 pl-5">
          {details.limits.map((limit) => (
            <li key={limit}>{limit.replaceAll('`', '')}</li>
          ))}
        </ul>
      </div>
      <div className="space-y-1.5">
        <h3 className="eyebrow">Source</h3>
        {citationOf(skill).source.map((source) => (
          <p key={source}>{source}</p>
        ))}
        <p className="text-[13px] text-muted">{provenance}</p>
      </div>
    </Card>
  );
}

function Parameters({ skill: { parameters } }: { skill: Skill }) {
  if (!parameters) return null;
  return (
    <Card title="What you can change">
      <Table
        label="Parameters"
        columns={['Setting', 'Default', 'Meaning', 'Written as']}
        rows={parameters.map((parameter) => [
          sentenceCase(parameter.label),
          <span key="default" className="whitespace-nowrap">
            {valueWords(parameter.default)}
          </span>,
          parameter.description,
          <code key="name" className="text-xs whitespace-nowrap">
            {parameter.name}: {parameter.default}
          </code>,
        ])}
      />
    </Card>
  );
}

function Definition({ skill, details }: { skill: Skill; details: SkillDetails }) {
  const { expression, parts } = details.laidOut;
  const named = parts.map(([name, lines]) => `${name} = ${lines.trim().replaceAll('\n', '\n  ')}`);
  return (
    <Card
      title="Exact definition"
      hint={
        <>
          In an expression, write <code>{skill.name}</code>.
        </>
      }
    >
      <pre className="rounded-lg bg-canvas p-3 text-xs leading-5 wrap-anywhere whitespace-pre-wrap">
        {[expression, ...(named.length > 0 ? ['', 'where', ...named] : [])].join('\n')}
      </pre>
    </Card>
  );
}

function OtherVersions({ skill, versions }: { skill: Skill; versions: Skill[] }) {
  if (versions.length === 1) return null;
  const isLatest = skill === versions.at(-1);
  return (
    <Notice tone={isLatest ? 'neutral' : 'caution'}>
      <p className="flex flex-wrap gap-x-3">
        {isLatest ? 'This is the latest version.' : 'This is an earlier version.'} A study keeps the
        one that it is pinned to.
        {versions
          .filter((other) => other !== skill)
          .map(({ name, version }) => (
            <Link key={version} href={pathOfSkill(name, version)} className="link">
              Version {version}
            </Link>
          ))}
      </p>
    </Notice>
  );
}

function detailsOf({ content }: PublishedVersion): SkillDetails {
  const parts = content.parts.map(({ name, expression }): [string, string] => [name, expression]);
  const limits = itemsOf(content.limits);
  return {
    meaning: [],
    laidOut: { expression: content.expression, parts },
    limits: limits.length > 0 ? limits : ['Its author stated none.'],
    patients: content.patients,
  };
}

function Versions({ name, local }: { name: string; local: Outputs['getPublishedSkill'] }) {
  const wanted = useSearchParams().get('version');
  const library = useLibrary();
  const isClinician = useIsClinician();
  const builtIn = versionsOf(name);
  const own = builtIn.length > 0 ? [] : local.versions;
  const versions = [
    ...builtIn,
    ...own.flatMap(({ definition }) => asSkills({ [name]: definition })),
  ];
  const skill = wanted
    ? versions.find(({ version }) => String(version) === wanted)
    : versions.at(-1);
  const back = <ButtonLink href="/skills">All skills</ButtonLink>;
  if (!skill) {
    return (
      <Page title="Skills">
        <Empty title={versions.length > 0 ? 'There is no such version' : 'There is no such skill'}>
          <p>It may belong to a later release of Wardlab, or to another installation.</p>
          {back}
        </Empty>
      </Page>
    );
  }

  const published = own.find(({ version }) => version === skill.version);
  const isWithdrawn = own.at(-1)?.isOffered === false;
  const mayRevise = published !== undefined && local.mayRevise;
  const details = published ? detailsOf(published) : DETAILS[keyOf(skill)]!;
  return (
    <Page title={citationOf(skill).title} lead={skill.description} action={back}>
      {isWithdrawn && (
        <Notice tone="caution">
          This skill has been withdrawn. Studies that use it keep their copy.
        </Notice>
      )}
      <OtherVersions skill={skill} versions={versions} />
      <div className="grid items-start gap-5 lg:grid-cols-[minmax(0,1fr)_20rem]">
        <div className="min-w-0 space-y-5">
          <Meaning
            skill={skill}
            details={details}
            provenance={published ? provenanceWords(published) : UNREVIEWED}
          />
          {published && <CitedClauses published={published} />}
          <Parameters skill={skill} />
          <SkillGraph skill={skill} library={library} />
          <TestPatients skill={skill} patients={details.patients} />
          <Definition skill={skill} details={details} />
        </div>
        <div className="min-w-0 space-y-5">
          {skill === versions.at(-1) && !isWithdrawn && <WhereItRuns skill={skill} />}
          <WhatItRestsOn skill={skill} library={library} />
          {isClinician && <StudiesUsing skillName={name} />}
          {published && <History versions={own} />}
          {isClinician && (
            <SkillActions
              skill={skill}
              mayRevise={mayRevise}
              mayWithdraw={mayRevise && !isWithdrawn}
            />
          )}
        </div>
      </div>
    </Page>
  );
}

export function SkillPage() {
  const name = useParams<{ name: string }>().name.replaceAll('-', '_').toLowerCase();
  const query = usePublishedVersions(name);
  const local =
    query.data ?? (versionsOf(name).length > 0 ? { versions: [], mayRevise: false } : undefined);
  if (local) return <Versions name={name} local={local} />;
  return (
    <LoadedPage query={query} back={{ name: 'Skills', href: '/skills' }}>
      {() => null}
    </LoadedPage>
  );
}
