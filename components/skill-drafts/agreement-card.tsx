'use client';

import { useQuery } from '@tanstack/react-query';
import { formatCount, formatPercent } from '@/lib/present/format';
import { AGREEING, AGREEMENT, DIFFERING } from '@/lib/skills/drafts/agreement';
import { isWithheld, type StudyResults } from '@/lib/study/results';
import { api, client } from '../api/client';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Field, Select, TextField, withFields } from '../ui/field';
import { Loaded } from '../ui/loaded';
import { Failure, Notice } from '../ui/notice';
import { Table } from '../ui/table';
import type { Editing } from './use-draft';

const ORDER = [...AGREEING, ...DIFFERING];
const rankOf = (level: string) => (ORDER.includes(level) ? ORDER.indexOf(level) : ORDER.length);

function Agreement({ results: { analyses, precision } }: { results: StudyResults }) {
  const table = analyses[AGREEMENT];
  const summary = table && 'variables' in table ? table.variables[AGREEMENT] : table;
  if (!summary || isWithheld(summary) || !('levels' in summary)) {
    const reason = summary && isWithheld(summary) ? summary.withheld : '';
    return (
      <Notice tone="caution">
        The counts are hidden. {reason} That happens when the cohort is small, or when all but a few
        patients fall in one row.
      </Notice>
    );
  }
  const levels = Object.entries(summary.levels).sort(([a], [b]) => rankOf(a) - rankOf(b));
  return (
    <>
      <Table
        label="Agreement"
        columns={[
          'Skill and reference',
          { heading: 'Count', align: 'right' },
          { heading: 'Share', align: 'right' },
        ]}
        rows={levels.map(([level, entries]) => [
          level,
          formatCount(entries, precision),
          formatPercent(entries, summary.n, precision),
        ])}
      />
      <p className="text-[13px] text-muted">
        {precision === 'approximate' &&
          'These are approximate, and small groups are pooled or hidden. '}
        They are in the study’s ledger, and are not published with the skill.
      </p>
    </>
  );
}

export function AgreementCard({ editing: { draftId, draft, verified } }: { editing: Editing }) {
  const listed = useQuery(api.listStudies.queryOptions());
  const formula = JSON.stringify([draft.expression, draft.parts, draft.parameters]);
  const compare = useAction(async (asked: { studyId: string; reference: string }) => ({
    formula,
    ...(await client.compareSkillDraft.query({ draftId, ...asked })),
  }));
  return (
    <Card
      title="Agreement on real records"
      hint="Optional. Compare it with a column or another skill, in the cohort of one of your studies."
    >
      <Loaded query={listed}>
        {(studies) =>
          studies.length === 0 ? (
            <p className="text-muted">Start a study and choose its cohort first.</p>
          ) : (
            <form
              className="grid items-end gap-3 sm:grid-cols-[1fr_1fr_auto]"
              onSubmit={withFields((field) =>
                compare.mutate({ studyId: field('studyId'), reference: field('reference') }),
              )}
            >
              <Field label="Study">
                {(control) => (
                  <Select {...control} name="studyId">
                    {studies.map(({ id, title }) => (
                      <option key={id} value={id}>
                        {title}
                      </option>
                    ))}
                  </Select>
                )}
              </Field>
              <TextField
                label="Reference"
                name="reference"
                required
                maxLength={1000}
                spellCheck={false}
                placeholder="sepsis3, or sofa >= 2"
              />
              <Button type="submit" disabled={!verified?.runs} busy={compare.isPending}>
                Compare
              </Button>
            </form>
          )
        }
      </Loaded>
      <Failure error={compare.error} />
      {compare.data && compare.data.formula !== formula && (
        <Notice tone="caution">The skill has changed since this comparison.</Notice>
      )}
      {compare.data && <Agreement results={compare.data.results} />}
    </Card>
  );
}
