'use client';

import { shorten } from '@/lib/present/shorten';
import { lateNames } from '@/lib/study/check';
import { addOutcome, nameFor, outcomesOf } from '@/lib/study/edit';
import { datasetNames, type Offers } from '@/lib/study/offers';
import { useStudy } from '../study/study-context';
import { Chip } from '../ui/button';
import { Card } from '../ui/card';
import { Adders } from './adders';
import { ComparisonForm } from './comparison-form';
import { Rows } from './definition-row';
import { NameRow } from './name-row';

export function OutcomesCard({ offers }: { offers: Offers }) {
  const { spec, editSpec, study, reading } = useStudy();
  const names = outcomesOf(spec);
  const add = (label: string, expression: string, wanted = label) =>
    editSpec((current) => {
      const name = nameFor(wanted, current, datasetNames(study.mapping));
      return addOutcome(
        current,
        { name, label: shorten(label, 300), expression },
        lateNames(reading),
      );
    });
  const unused = offers.outcomes.filter(
    ({ expression }) => !Object.values(spec.outcomes).includes(expression),
  );

  return (
    <Card title="Outcome" hint="The event to predict. It may look past the index.">
      <Rows>
        {names.map((name) => (
          <NameRow key={name} section="outcomes" name={name} />
        ))}
      </Rows>
      <Adders
        chips={unused.map(({ name, label, expression }) => (
          <Chip key={name} adds onClick={() => add(label, expression, name)}>
            {label}
          </Chip>
        ))}
        opener="Build an outcome"
        form={(close) => (
          <ComparisonForm
            offers={offers.outcomeSubjects}
            action="Add outcome"
            onAdd={({ label, expression }) => add(label, expression)}
            onClose={close}
          />
        )}
        onWrite={(label) => add(label, '')}
      />
    </Card>
  );
}
