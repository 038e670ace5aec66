'use client';

import { Code } from 'lucide-react';
import type { ReactNode } from 'react';
import { startCheck } from '@/lib/builder/edits';
import { isOutdated } from '@/lib/builder/labels';
import { writeTest } from '@/lib/builder/write';
import { print } from '@/lib/language/syntax/print';
import { criterionLabel } from '@/lib/study/check/check';
import { withCriteria } from '@/lib/study/forms/edit';
import type { Offers } from '@/lib/study/forms/offers';
import { expressionOf, MAX_CRITERIA, type Criterion } from '@/lib/study/spec';
import { AddSentence, ReadyMade } from '../builder/add-sentence';
import { useBuilder } from '../builder/builder-context';
import { Options } from '../builder/options';
import { Line, Part } from '../builder/part';
import { useReordering } from '../builder/reorder';
import { SentenceEditor } from '../builder/sentence-editor';
import { criterionUnknowns } from '../builder/unknown-note';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { AdviceNotes } from './advice';
import { DefinitionRow, Rows } from './definition-row';
import { problemsAt } from './expression-field';

function criterionOf(includes: boolean, expression: string, label?: string): Criterion {
  return {
    ...(label && { label }),
    ...(includes ? { include: expression } : { exclude: expression }),
  };
}

function Direction({
  includes,
  onChange,
}: {
  includes: boolean;
  onChange(includes: boolean): void;
}) {
  const options = [
    { id: 'Include', hint: 'Only those who meet this stay in.' },
    { id: 'Exclude', hint: 'Those who meet this are left out.' },
  ].map((each) => ({ ...each, label: each.id, choose: () => onChange(each.id === 'Include') }));
  const chosen = includes ? 'Include' : 'Exclude';
  return (
    <>
      <Part title="Include or exclude" words={chosen} look={includes ? 'include' : 'exclude'}>
        {(close) => <Options options={options} chosen={chosen} close={close} />}
      </Part>
      <span>{includes ? 'only if' : 'if'}</span>
    </>
  );
}

interface CriterionRowProps {
  criterion: Criterion;
  position: number;
  readyMade: string[];
  actions(title: string): ReactNode;
  onChange(criterion: Criterion): void;
  onRemove(): void;
}

function CriterionRow(props: CriterionRowProps) {
  const { criterion, position, readyMade, onChange } = props;
  const { spec, reading, problems } = useStudy();
  const lexicon = useBuilder().lexicons.study;
  const { label = '' } = criterion;
  const includes = 'include' in criterion;
  const expression = expressionOf(criterion);
  const title = criterionLabel(spec, reading, position);
  const ownLabel = readyMade.includes(label) ? undefined : label;
  const direction = (
    <Direction
      includes={includes}
      onChange={(next) => onChange(criterionOf(next, expression, ownLabel))}
    />
  );

  function rewrite(after: string) {
    const isStale = isOutdated(label, { before: expression, after }, lexicon, readyMade);
    onChange(criterionOf(includes, after, isStale ? undefined : label));
  }

  return (
    <DefinitionRow
      {...{ title, label, expression, lexicon }}
      heading={
        <p className="flex items-baseline gap-2 font-medium">
          <span className="shrink-0 eyebrow">Step {position + 1}</span>
          {label}
        </p>
      }
      textLead={<Line>{direction}</Line>}
      sentence={
        <SentenceEditor
          expression={expression}
          place={{ lexicon, use: 'criteria' }}
          lead={direction}
          unknowns={criterionUnknowns(includes, reading.noun.one)}
          onChange={rewrite}
        />
      }
      advice={<AdviceNotes about={{ part: 'criterion', position }} />}
      example="age >= 18"
      reading={reading.criteria[position]}
      problems={problemsAt(problems, 'cohort', 'criteria', position)}
      actions={props.actions(title)}
      onLabel={(next) => onChange(criterionOf(includes, expression, next))}
      onExpression={rewrite}
      onRemove={props.onRemove}
    />
  );
}

export function CriteriaCard({ offers }: { offers: Offers }) {
  const { spec, editSpec, readOnly } = useStudy();
  const lexicon = useBuilder().lexicons.study;
  const { criteria } = spec.cohort;
  const set = (next: Criterion[]) => editSpec((current) => withCriteria(current, next));
  const add = (criterion: Criterion) => set([...criteria, criterion]);
  const order = useReordering(criteria, set);
  const readyMade = offers.criteria.flatMap(({ label }) => label ?? []);
  const unused = offers.criteria.filter(
    (offer) =>
      !criteria.some(
        (each) => expressionOf(each) === expressionOf(offer) || each.label === offer.label,
      ),
  );
  const place = { lexicon, use: 'criteria' } as const;

  return (
    <Card title="Criteria" hint="Applied in order. Each is one step of the flow diagram.">
      <Rows>
        {criteria.map((criterion, position) => (
          <CriterionRow
            key={order.keyOf(position)}
            {...{ criterion, position, readyMade }}
            actions={(title) => order.buttonsFor(position, title)}
            onChange={(next) => set(criteria.with(position, next))}
            onRemove={() => order.remove(position)}
          />
        ))}
      </Rows>
      {readOnly && criteria.length === 0 && <p className="text-muted">There are none.</p>}
      {!readOnly && criteria.length >= MAX_CRITERIA && (
        <p className="text-muted">
          A study may have {MAX_CRITERIA} criteria. Join some with “And also” to make room.
        </p>
      )}
      {!readOnly && criteria.length < MAX_CRITERIA && (
        <>
          <Line className="gap-2!">
            {[true, false].map((includes) => (
              <AddSentence
                key={String(includes)}
                label={includes ? 'Include by…' : 'Exclude by…'}
                place={place}
                onPick={(syntax) =>
                  add(criterionOf(includes, print(writeTest(startCheck(syntax, place)))))
                }
              />
            ))}
            <Button look="quiet" icon={Code} onClick={() => add({ include: '' })}>
              Write as text
            </Button>
          </Line>
          <ReadyMade offers={unused.map((offer) => [offer.label ?? '', () => add(offer)])} />
        </>
      )}
    </Card>
  );
}
