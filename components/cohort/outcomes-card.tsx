'use client';

import { lateNames } from '@/lib/study/check/check';
import { addOutcome, nameFor, outcomesOf } from '@/lib/study/forms/edit';
import { datasetNames, type Offers } from '@/lib/study/forms/offers';
import { AddDefinition } from '../builder/add-definition';
import { ReadyMade } from '../builder/add-sentence';
import { Line } from '../builder/part';
import { useStudy } from '../study/study-context';
import { Card } from '../ui/card';
import { Rows } from './definition-row';
import { NameRow } from './name-row';

export function OutcomesCard({ offers }: { offers: Offers }) {
  const { spec, editSpec, study, reading, readOnly } = useStudy();
  const add = (offer: Offers['outcomes'][number]) =>
    editSpec((current) => {
      const name = nameFor(offer.name, current, datasetNames(study.mapping));
      return addOutcome(current, { ...offer, name }, lateNames(reading));
    });
  const readyMade = offers.outcomes.map(({ label }) => label);
  const unused = offers.outcomes.filter(
    ({ expression }) => !Object.values(spec.outcomes).includes(expression),
  );

  return (
    <Card title="Outcome" hint="What happens afterwards. It may look past the index.">
      <Rows>
        {outcomesOf(spec).map((name) => (
          <NameRow key={name} section="outcomes" name={name} readyMade={readyMade} />
        ))}
      </Rows>
      {!readOnly && (
        <>
          <Line className="gap-2!">
            <AddDefinition section="outcomes" />
          </Line>
          <ReadyMade offers={unused.map((offer) => [offer.label, () => add(offer)])} />
        </>
      )}
    </Card>
  );
}
