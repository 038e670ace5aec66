'use client';

import { useState } from 'react';
import type { Review } from '@/lib/dataset/questions';
import { Choice, Field, Select } from '../ui/field';
import type { Answering } from './use-draft';

type Props = Answering & { person: NonNullable<Review['person']> };

export function PatientColumn({
  person,
  answers,
  answer,
  required,
}: Props & { required?: boolean }) {
  return (
    <Field label="Column of patient ids">
      {(control) => (
        <Select
          {...control}
          required={required}
          value={answers.person ?? ''}
          onChange={({ target }) => answer(['person'], target.value || undefined)}
        >
          <option value="">{required ? 'Choose…' : 'As found in the tables'}</option>
          {person.columns.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      )}
    </Field>
  );
}

/** No answer is assumed, since a wrong one would count visits as patients. */
export function PatientFields(props: Props) {
  const { person, answers, answer } = props;
  const [wantsColumn, setWantsColumn] = useState(false);
  const hasColumn = typeof answers.person === 'string' || (wantsColumn && answers.person !== null);
  const chooseColumn = () => {
    setWantsColumn(true);
    answer(['person'], person.suggested);
  };
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="mb-1.5 font-medium">Patients</legend>
      <Choice
        type="radio"
        name="rows"
        label="Each row is a different patient"
        checked={answers.person === null}
        onChange={() => answer(['person'], null)}
      />
      <Choice
        type="radio"
        name="rows"
        label="A patient may have several rows"
        checked={hasColumn}
        onChange={chooseColumn}
      />
      {hasColumn && <PatientColumn {...props} required />}
    </fieldset>
  );
}
