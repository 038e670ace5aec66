'use client';

import type { ReactNode } from 'react';
import type { Lexicon } from '@/lib/builder/lexicon';
import {
  operandsOf,
  operatorOf,
  operatorsFor,
  operatorWords,
  relationOf,
  withOperator,
  type Operator,
  type Quality,
} from '@/lib/builder/relations';
import type { Relation } from '@/lib/builder/sentence';
import { isBlank, numberFrom, text } from '@/lib/builder/trees';
import { print } from '@/lib/language/syntax/print';
import type { Syntax } from '@/lib/language/syntax/syntax';
import { splitValues } from '@/lib/study/forms/comparison';
import { CategoryValues, type Sample } from './category-values';
import { DurationField, Fields, MomentField, NumberField, TypedField } from './fields';
import { Options, type Option } from './options';
import { Hint } from './part';

export interface RelationEditorProps {
  relation: Relation | undefined;
  quality: Quality;
  lexicon: Lexicon;
  sample?: Sample;
  /** Further choices, which come last. */
  more?: Option[];
  onChange(relation: Relation): void;
  close(): void;
}

function readNumbers(typed: string): Syntax[] | undefined {
  const numbers = splitValues(typed, 'number').map(numberFrom);
  return numbers.length > 0 && numbers.every((each) => each !== undefined) ? numbers : undefined;
}

function readPatterns(typed: string): Syntax[] | undefined {
  const patterns = splitValues(typed, 'category').map(text);
  return patterns.length > 0 ? patterns : undefined;
}

function ListField(props: {
  operands: Syntax[];
  isPatterns: boolean;
  onChange(operands: Syntax[]): void;
}) {
  const { operands, isPatterns, onChange } = props;
  const given = operands.filter((operand) => !isBlank(operand));
  return (
    <>
      <Fields>
        <TypedField
          label="Values"
          wide
          start={given.map((each) => (each.kind === 'text' ? each.value : print(each))).join('; ')}
          read={isPatterns ? readPatterns : readNumbers}
          advice="Enter numbers in digits, with a point for decimals: 1.5; 2."
          onChange={onChange}
        />
      </Fields>
      <Hint>
        {isPatterns && 'End with * for all that start so, as in 250*. Dots and case are ignored. '}
        Part several with ;
      </Hint>
    </>
  );
}

function Operands(props: RelationEditorProps & { relation: Relation }): ReactNode {
  const { relation, quality, lexicon, sample, onChange } = props;
  const operator = operatorOf(relation);
  const operands = operandsOf(relation);
  const change = (next: Syntax[]) => onChange(relationOf(operator, next));
  const isChoice = operator === '==' || operator === '!=';
  if (isChoice && quality.kind === 'category') {
    return <CategoryValues {...{ quality, sample, operands }} onChange={change} />;
  }
  if (operator === 'matches' || (isChoice && quality.kind === 'number')) {
    return <ListField operands={operands} isPatterns={!isChoice} onChange={change} />;
  }
  const labels = operator === 'between' ? ['From', 'To'] : ['Value'];
  const fields = operands.map((value, place) => ({
    value,
    label: labels[place]!,
    onChange: (next: Syntax) => change(operands.with(place, next)),
  }));
  const Field = quality.kind === 'duration' ? DurationField : NumberField;
  return (
    <>
      {quality.kind === 'time' ? (
        fields.map((field) => (
          <MomentField
            key={field.label}
            {...field}
            label={field.label === 'Value' ? 'Time' : field.label}
            lexicon={lexicon}
          />
        ))
      ) : (
        <Fields>
          {fields[0] && <Field {...fields[0]} />}
          {fields[1] && 'and'}
          {fields[1] && <Field {...fields[1]} />}
          {quality.unit}
        </Fields>
      )}
      {operator === 'between' && <Hint>Both ends are included.</Hint>}
    </>
  );
}

function labelOf(operator: Operator, { kind }: Quality): string {
  if (operator === '==') return kind === 'number' ? 'equal to' : 'one of';
  if (operator === '!=') return kind === 'number' ? 'not equal to' : 'none of';
  return operator === 'matches' ? 'like a pattern' : operatorWords(operator, kind);
}

/** Chooses what is asked of a value, and the numbers, times or categories that it is held against. */
export function RelationEditor(props: RelationEditorProps) {
  const { relation, quality, more = [], onChange, close } = props;
  const stands = relation?.is === 'yes' && quality.kind !== 'boolean';
  const chosen = relation && !stands ? operatorOf(relation) : undefined;
  const operators = new Set([...operatorsFor(quality), ...(chosen ? [chosen] : [])]);
  const options = [...operators].map((operator): Option => {
    const next = relation ? withOperator(relation, operator) : relationOf(operator, []);
    const shown = operator === chosen ? relation! : next;
    return {
      id: operator,
      label: labelOf(operator, quality),
      detail: operandsOf(next).length > 0 && <Operands {...props} relation={shown} />,
      choose: () => onChange(next),
    };
  });
  return <Options compact options={[...options, ...more]} chosen={chosen} close={close} />;
}
