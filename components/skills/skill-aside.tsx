import Link from 'next/link';
import { sentenceCase } from '@/lib/present/format';
import type { Skill } from '@/lib/skills/types';
import { conceptsUnder, finderOf, namesUsedBy, SkillFitter } from '@/lib/skills/uses';
import { conceptLabel, pathOfSkill } from '@/lib/skills/words';
import { Card } from '../ui/card';
import { DatasetBadges } from '../ui/dataset-badges';
import { Loaded } from '../ui/loaded';
import { citationOf } from './library';
import { Standing, standingOn, useAvailability } from './standing';

export function WhereItRuns({ skill }: { skill: Skill }) {
  return (
    <Card
      title="Your datasets"
      hint="It can run where the dataset has a place for each input. Check that they were measured."
    >
      <Loaded query={useAvailability()}>
        {(datasets) =>
          datasets.length === 0 ? (
            <p className="text-muted">No dataset has been granted to you.</p>
          ) : (
            <ul className="space-y-3">
              {datasets.map((each) => {
                const standing = standingOn(each, skill.name);
                return (
                  <li key={each.id} className="space-y-1">
                    <DatasetBadges dataset={each.dataset} />
                    {standing && <Standing standing={standing} />}
                  </li>
                );
              })}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}

function SkillLinks({ heading, skills }: { heading: string; skills: Skill[] }) {
  if (skills.length === 0) return null;
  return (
    <div className="space-y-1">
      <h3 className="eyebrow">{heading}</h3>
      <ul className="space-y-1.5 text-[13px]">
        {skills.map((skill) => (
          <li key={skill.name}>
            <Link href={pathOfSkill(skill.name)} prefetch={false} className="link">
              {citationOf(skill).title}
            </Link>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Concepts({ heading, names }: { heading: string; names: string[] }) {
  if (names.length === 0) return null;
  return (
    <div className="space-y-1">
      <h3 className="eyebrow">{heading}</h3>
      <p className="text-[13px]">{sentenceCase(names.map(conceptLabel).join('; '))}</p>
    </div>
  );
}

export function WhatItRestsOn({ skill, library }: { skill: Skill; library: Skill[] }) {
  const findSkill = finderOf(library);
  const concepts = conceptsUnder(skill, findSkill);
  const needed = concepts.filter((concept) => {
    const withoutIt = new SkillFitter(findSkill, (name) => name !== concept && !findSkill(name));
    return withoutIt.needsOf(skill).missing.size > 0;
  });
  const used = namesUsedBy(skill).flatMap((name) => findSkill(name) ?? []);
  const users = library.filter((other) => namesUsedBy(other).includes(skill.name));
  return (
    <Card title="What it rests on">
      <Concepts heading="Needs" names={needed} />
      <Concepts
        heading="Uses, where the dataset has it"
        names={concepts.filter((name) => !needed.includes(name))}
      />
      <SkillLinks heading="Other skills" skills={used} />
      <SkillLinks heading="Used by" skills={users} />
    </Card>
  );
}
