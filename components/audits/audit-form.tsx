'use client';

import {
  cohortOf,
  hasPopulationOf,
  ownDefinition,
  SHIPPED_AUDITS,
  shippedAudit,
} from '@/lib/audit/definition';
import type { ShippedAudit } from '@/lib/audit/definition';
import { midSentence } from '@/lib/present/format';
import type { AuditAnalysis } from '@/lib/study/kinds/audit';
import { UNCHOSEN } from '@/lib/study/forms/starters';
import { FieldRow, OptionField } from '../analysis-forms/fields';
import { isGrouping, type FormProps } from '../analysis-forms/form-context';
import { NameField } from '../analysis-forms/name-fields';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { OwnAuditFields } from './own-audit-fields';
import { StandardView } from './policy-view';

const OWN = 'own';
const TRENDS = { none: 'None', month: 'By month', quarter: 'By quarter', year: 'By year' };

function Population({ audit }: { audit: ShippedAudit }) {
  const { spec, editSpec } = useStudy();
  if (hasPopulationOf(audit, spec)) return null;
  function adopt() {
    if (spec.cohort.entry && !window.confirm('Replace the study’s entry, index and criteria?'))
      return;
    editSpec((current) => ({ ...current, cohort: cohortOf(audit) }));
  }
  return (
    <Notice tone="caution">
      <p>
        This audit was written for {midSentence(audit.population.words)}. The study’s cohort is
        defined differently.
      </p>
      <Button onClick={adopt}>Use that cohort</Button>
    </Notice>
  );
}

export function AuditForm(props: FormProps<AuditAnalysis>) {
  const { analysis, change } = props;
  const { audit, by, trend } = analysis;
  const { calendar } = useStudy().study.mapping;
  const saved = shippedAudit(audit);

  function choose(name: string) {
    const own = Object.keys(ownDefinition(analysis));
    if (name === OWN) return change({ audit: undefined, criteria: [{ label: '', met: '' }] });
    if (own.length > 0 && !window.confirm('Discard your own criteria and policy?')) return;
    change({ ...Object.fromEntries(own.map((field) => [field, undefined])), audit: name });
  }

  return (
    <>
      <OptionField
        label="Audit"
        hint={saved?.definition.question}
        options={[
          ...(audit === undefined || saved
            ? []
            : [[audit, audit === UNCHOSEN ? 'Choose…' : audit] as const]),
          [OWN, 'My own'],
          ...SHIPPED_AUDITS.map(({ name, title }) => [name, title] as const),
        ]}
        value={saved?.name ?? audit ?? OWN}
        onChange={choose}
      />
      {saved && (
        <>
          <Population audit={saved} />
          <StandardView {...saved.definition} />
          <Button onClick={() => change({ ...saved.definition, audit: undefined })}>
            Change it to fit our policy
          </Button>
        </>
      )}
      {audit === undefined && <OwnAuditFields {...props} />}
      {audit !== UNCHOSEN && (
        <FieldRow>
          <NameField
            label="Compare by"
            none="No groups"
            offer={isGrouping}
            value={by}
            onChange={(next) => change({ by: next || undefined })}
          />
          {(!calendar || trend) && (
            <OptionField
              label="Trend"
              options={TRENDS}
              value={trend ?? 'none'}
              onChange={(next) => change({ trend: next === 'none' ? undefined : next })}
            />
          )}
        </FieldRow>
      )}
    </>
  );
}
