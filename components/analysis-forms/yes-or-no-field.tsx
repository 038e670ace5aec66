'use client';

import { useRef, useState } from 'react';
import { quoteName, quoteText } from '@/lib/study/forms/comparison';
import { nameFor, withDefinition } from '@/lib/study/forms/edit';
import { datasetNames } from '@/lib/study/forms/offers';
import { useStudy } from '../study/study-context';
import { Field } from '../ui/field';
import { Failure } from '../ui/notice';
import { useChoices, type Filter } from './form-context';
import { NameField } from './name-fields';
import { Pick } from './pick';
import { useLevels } from './use-levels';

interface YesOrNoFieldProps {
  label: string;
  hint?: string;
  /** Where a definition that it writes belongs. */
  section: 'variables' | 'outcomes';
  offer?: Filter;
  value: string | undefined;
  none?: string;
  /** `spent` can explain nothing now: the name, and any category that it was just made from. */
  onChange(name: string, spent: string[]): void;
}

/** A category may be chosen too: the value that means yes then becomes a definition of its own. */
export function YesOrNoField({ section, offer = () => true, ...field }: YesOrNoFieldProps) {
  const { study, spec, editSpec } = useStudy();
  const { label, kindOf } = useChoices();
  const [category, setCategory] = useState<string>();
  const frame = useRef<HTMLDivElement>(null);
  const { levelsOf, isLoading, error } = useLevels(category ? [category] : []);

  function choose(name: string) {
    const isCategory = kindOf(name) === 'category';
    setCategory(isCategory ? name : undefined);
    if (!isCategory) field.onChange(name, [name]);
  }

  function define(of: string, level: string) {
    const expression = `${quoteName(of)} == ${quoteText(level)}`;
    const existing = Object.keys(spec[section]).find((name) => spec[section][name] === expression);
    const name = existing ?? nameFor(`${of} ${level}`, spec, datasetNames(study.mapping));
    const definition = { name, label: `${label(of)}: ${level}`.slice(0, 300), expression };
    if (!existing) editSpec((current) => withDefinition(current, section, definition));
    setCategory(undefined);
    field.onChange(name, [name, of]);
    frame.current?.querySelector('select')?.focus();
  }

  return (
    <div ref={frame} className="min-w-0 space-y-3">
      <NameField
        {...field}
        value={category ?? field.value}
        offer={(choice) => choice.kind !== 'other' && offer(choice)}
        onChange={choose}
      />
      {category && (
        <Field label="Which value counts as yes?" hint="Nothing changes until you choose one.">
          {(control) => (
            <Pick {...control} onPick={(level) => define(category, level)}>
              <option value="">{isLoading ? 'Finding its values…' : 'Choose…'}</option>
              {levelsOf(category).map((level) => (
                <option key={level}>{level}</option>
              ))}
            </Pick>
          )}
        </Field>
      )}
      <Failure error={error} />
    </div>
  );
}
