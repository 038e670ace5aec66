'use client';

import { ArrowUp } from 'lucide-react';
import { criterionLabel } from '@/lib/study/check';
import { withCriteria } from '@/lib/study/edit';
import type { Offers } from '@/lib/study/offers';
import { expressionOf, MAX_CRITERIA, type Criterion } from '@/lib/study/spec';
import { useStudy } from '../study/study-context';
import { Chip, IconButton } from '../ui/button';
import { Card } from '../ui/card';
import { Choice } from '../ui/field';
import { Badge } from '../ui/notice';
import { Adders } from './adders';
import { ComparisonForm } from './comparison-form';
import { DefinitionRow, Rows } from './definition-row';
import { problemsAt } from './expression-field';

function criterionOf(includes: boolean, expression: string, label?: string): Criterion {
  return includes ? { label, include: expression } : { label, exclude: expression };
}

function useCriteria() {
  const { editSpec } = useStudy();
  return (change: (criteria: Criterion[]) => Criterion[]) =>
    editSpec((spec) => withCriteria(spec, change(spec.cohort.criteria)));
}

/** Given `onChange` it shows `includes`; otherwise its form reads it as the field `direction`. */
function Direction(props: { name: string; includes: boolean; onChange?(includes: boolean): void }) {
  const { name, includes, onChange } = props;
  return (
    <div role="radiogroup" aria-label="Include or exclude" className="flex gap-5">
      {[true, false].map((each) => (
        <Choice
          key={String(each)}
          type="radio"
          name={name}
          value={each ? 'include' : 'exclude'}
          label={each ? 'Include only these' : 'Exclude these'}
          {...(onChange
            ? { checked: each === includes, onChange: () => onChange(each) }
            : { defaultChecked: each === includes })}
        />
      ))}
    </div>
  );
}

function CriterionRow({ criterion, position }: { criterion: Criterion; position: number }) {
  const { spec, reading, problems } = useStudy();
  const edit = useCriteria();
  const includes = 'include' in criterion;
  const expression = expressionOf(criterion);
  const title = criterionLabel(spec, reading, position);
  const replace = (next: Criterion) => edit((criteria) => criteria.with(position, next));
  const moveUp = () =>
    edit((criteria) => criteria.toSpliced(position - 1, 2, criterion, criteria[position - 1]!));

  return (
    <DefinitionRow
      title={title}
      label={criterion.label ?? ''}
      expression={expression}
      example="age >= 18"
      reading={reading.criteria[position]}
      problems={problemsAt(problems, 'cohort', 'criteria', position)}
      badge={includes ? <Badge tone="good">Include</Badge> : <Badge tone="caution">Exclude</Badge>}
      actions={
        position > 0 && <IconButton icon={ArrowUp} label={`Move ${title} up`} onClick={moveUp} />
      }
      onLabel={(label) => replace(criterionOf(includes, expression, label || undefined))}
      onExpression={(text) => replace(criterionOf(includes, text, criterion.label))}
      onRemove={() => edit((criteria) => criteria.toSpliced(position, 1))}
    >
      <Direction
        name={`direction-${position}`}
        includes={includes}
        onChange={(next) => replace(criterionOf(next, expression, criterion.label))}
      />
    </DefinitionRow>
  );
}

export function CriteriaCard({ offers }: { offers: Offers }) {
  const { criteria } = useStudy().spec.cohort;
  const edit = useCriteria();
  const add = (criterion: Criterion) => edit((current) => [...current, criterion]);
  const unused = offers.criteria.filter(
    (offer) => !criteria.some((each) => expressionOf(each) === expressionOf(offer)),
  );

  return (
    <Card title="Criteria" hint="Applied in order. Each is one step of the flow diagram.">
      <Rows>
        {criteria.map((criterion, position) => (
          <CriterionRow key={position} criterion={criterion} position={position} />
        ))}
      </Rows>
      {criteria.length < MAX_CRITERIA && (
        <Adders
          chips={unused.map((offer) => (
            <Chip key={offer.label} adds onClick={() => add(offer)}>
              {offer.label}
            </Chip>
          ))}
          opener="Build a criterion"
          form={(close) => (
            <ComparisonForm
              offers={offers.variables}
              lead={<Direction name="direction" includes />}
              action="Add criterion"
              onAdd={({ expression }, field) =>
                add(criterionOf(field('direction') === 'include', expression))
              }
              onClose={close}
            />
          )}
          onWrite={(label) => add({ label, include: '' })}
        />
      )}
    </Card>
  );
}
