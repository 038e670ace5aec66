'use client';

import { X } from 'lucide-react';
import type { NameChoice } from '@/lib/study/forms/choices';
import { MAX_GROUPINGS } from '@/lib/study/kinds/fields';
import { UNCHOSEN } from '@/lib/study/forms/starters';
import { GroupedOptions } from '../cohort/grouped-options';
import { IconButton } from '../ui/button';
import { Field } from '../ui/field';
import { useChoices, type Filter } from './form-context';
import { Pick } from './pick';

export const ROLE_NAMES: Record<NameChoice['role'], string> = {
  outcome: 'Outcomes',
  variable: 'Variables',
  column: 'Other columns',
};

function Options({ offer }: { offer: Filter }) {
  const options = useChoices()
    .choices.filter(offer)
    .map(({ name, label, role }) => ({ value: name, label, group: ROLE_NAMES[role] }));
  return <GroupedOptions options={options} />;
}

interface NameFieldProps {
  label: string;
  hint?: string;
  offer: Filter;
  value: string | undefined;
  /** What no choice is called. Without it, one must be made. */
  none?: string;
  onChange(name: string): void;
}

/** One name. With `none`, it may be `UNCHOSEN`. */
export function NameField({
  label,
  hint,
  offer,
  value = UNCHOSEN,
  none,
  onChange,
}: NameFieldProps) {
  const { choices } = useChoices();
  const isUnknown = value !== UNCHOSEN && !choices.some(({ name }) => name === value);
  const isBare = value === UNCHOSEN && none === undefined && !choices.some(offer);
  return (
    <Field
      label={label}
      hint={isBare ? 'The study has none yet. Add one in the Cohort step.' : hint}
    >
      {(control) => (
        <Pick {...control} value={value} onPick={onChange}>
          {(none !== undefined || value === UNCHOSEN) && (
            <option value={UNCHOSEN}>{none ?? 'Choose…'}</option>
          )}
          {isUnknown && <option>{value}</option>}
          <Options offer={(choice) => choice.name === value || offer(choice)} />
        </Pick>
      )}
    </Field>
  );
}

interface FewNamesProps {
  label: string;
  hint?: string;
  offer: Filter;
  values: string[] | undefined;
  most?: number;
  onChange(names: string[]): void;
}

/** A short list, added to one name at a time. */
export function FewNames(props: FewNamesProps) {
  const { label, hint, offer, values = [], most = MAX_GROUPINGS, onChange } = props;
  const { label: labelOf } = useChoices();
  const isFull = values.length >= most;
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <>
          <Pick {...control} onPick={(name) => onChange([...values, name])}>
            <option value="">{isFull ? `At most ${most}` : 'Add…'}</option>
            <Options offer={(each) => !isFull && offer(each) && !values.includes(each.name)} />
          </Pick>
          {values.length > 0 && (
            <ul aria-label={`${label}: chosen`} className="flex flex-wrap gap-1.5">
              {values.map((name) => (
                <li key={name} className="flex items-center rounded-lg bg-tint pl-2.5 text-[13px]">
                  {labelOf(name)}
                  <IconButton
                    icon={X}
                    label={`Remove ${labelOf(name)} from ${label}`}
                    onClick={() => {
                      onChange(values.filter((other) => other !== name));
                      document.getElementById(control.id)?.focus();
                    }}
                  />
                </li>
              ))}
            </ul>
          )}
        </>
      )}
    </Field>
  );
}
