'use client';

import { MISSING_NAMES } from '@/lib/present/analysis-settings';
import { timeFor } from '@/lib/study/follow-up';
import type { TimeUnit } from '@/lib/study/kinds/fields';
import { useStudy } from '../study/study-context';
import { FieldRow, Folded, OptionField } from './fields';
import { isGrouping, isNumber, mayExplain } from './form-context';
import { FewNames, NameField } from './name-fields';
import { YesOrNoField } from './yes-or-no-field';

const UNIT_NAMES = { hours: 'Hours', days: 'Days', months: 'Months', years: 'Years' };

interface FollowedProps {
  analysis: { kind: string; outcome: string; time?: string; timeUnit?: TimeUnit };
  change(parts: Partial<Omit<FollowedProps['analysis'], 'kind'>>): void;
}

/** An event that has a follow-up time of its own brings it along. */
export function EventField({ label = 'Outcome', ...props }: FollowedProps & { label?: string }) {
  const { analysis, change } = props;
  const { spec } = useStudy();
  return (
    <YesOrNoField
      label={label}
      section="outcomes"
      value={analysis.outcome}
      onChange={(outcome) => {
        const time = analysis.time === undefined ? undefined : timeFor(spec, outcome);
        change({ outcome, ...(time && { time }) });
      }}
    />
  );
}

export function TimeFields({ analysis, change, none }: FollowedProps & { none?: string }) {
  const { reading } = useStudy();
  const own = reading.names[analysis.time ?? '']?.unit ?? '';
  const usual = analysis.kind === 'incidence' ? 'Days, unless you say otherwise' : 'Not stated';
  const unstated = Object.hasOwn(UNIT_NAMES, own) ? `Its own unit: ${own}` : usual;
  return (
    <>
      <NameField
        label="Follow-up time"
        hint="Until the event, or until the patient was last seen."
        offer={isNumber}
        value={analysis.time}
        none={none}
        onChange={(time) => change(time ? { time } : { time: undefined, timeUnit: undefined })}
      />
      {analysis.time && (
        <OptionField
          label="It is counted in"
          options={{ '': unstated, ...UNIT_NAMES }}
          value={analysis.timeUnit ?? ''}
          onChange={(timeUnit) => change({ timeUnit: timeUnit || undefined })}
        />
      )}
    </>
  );
}

interface MissingFieldProps {
  value: keyof typeof MISSING_NAMES | undefined;
  change(parts: { missing: MissingFieldProps['value'] }): void;
}

function MissingField({ value = 'complete', change }: MissingFieldProps) {
  return (
    <OptionField
      label="Patients with an unknown value"
      hint="Imputation keeps them in, and widens the intervals for what had to be guessed."
      options={MISSING_NAMES}
      value={value}
      onChange={(missing) => change({ missing: missing === 'complete' ? undefined : missing })}
    />
  );
}

interface SubgroupProps {
  analysis: { subgroups?: string[]; missing?: MissingFieldProps['value'] };
  change(parts: SubgroupProps['analysis']): void;
  hint: string;
  /** A name that cannot be a subgroup. */
  except?: string;
}

export function SubgroupFields({ analysis, change, hint, except }: SubgroupProps) {
  const { subgroups, missing } = analysis;
  return (
    <Folded title="Subgroups and unknown values" isUsed={!!(subgroups ?? missing)}>
      <FieldRow>
        <FewNames
          label="Subgroups"
          hint={hint}
          offer={(choice) => isGrouping(choice) && choice.name !== except}
          values={subgroups}
          onChange={(next) => change({ subgroups: next })}
        />
        <MissingField value={missing} change={change} />
      </FieldRow>
    </Folded>
  );
}

interface TestedProps {
  analysis: { groups?: string[]; compareWith?: string[] };
  change(parts: TestedProps['analysis']): void;
  /** What else it is compared with. */
  rivals?: string;
}

/** In whom a model or a checklist is tested, and against what. */
export function PerformanceFields({ analysis, change, rivals }: TestedProps) {
  return (
    <>
      <FewNames
        label="Check performance by"
        hint="Such as sex and age, to see whether it serves everyone alike."
        offer={isGrouping}
        values={analysis.groups}
        onChange={(groups) => change({ groups })}
      />
      <FewNames
        label="Existing scores to beat"
        hint={rivals}
        offer={(choice) => isNumber(choice) && mayExplain(choice)}
        values={analysis.compareWith}
        onChange={(compareWith) => change({ compareWith })}
      />
    </>
  );
}
