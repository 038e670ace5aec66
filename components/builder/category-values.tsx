'use client';

import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { codeIn, literalFor, type Quality } from '@/lib/builder/relations';
import { isFound } from '@/lib/builder/subjects';
import { isBlank } from '@/lib/builder/trees';
import { print } from '@/lib/language/syntax/print';
import type { Syntax } from '@/lib/language/syntax/syntax';
import { commonValues } from '@/lib/study/forms/common-values';
import type { StudyResults } from '@/lib/study/results';
import { soundPart } from '@/lib/study/forms/sound-part';
import type { StudySpec } from '@/lib/study/spec';
import { api } from '../api/client';
import { useStudy, useStudyIfAny } from '../study/study-context';
import { Button, Spinner } from '../ui/button';
import { Choice, Input, withFields } from '../ui/field';
import { Hint } from './part';

/** Whose values to list: an expression, over the study's entries or over some other rows. */
export interface Sample {
  expression: string;
  entry?: string;
}

const SAMPLED = 'sampled value';
const MOST_SHOWN = 200;

function releasedValues({ analyses: { values: table } }: StudyResults): string[] {
  const summary = table && 'variables' in table && table.variables[SAMPLED];
  return summary && 'levels' in summary ? commonValues(summary) : [];
}

/** A category's commonest values, as the gate releases them. */
function useCommonValues(sample: Sample | undefined) {
  const { studyId, spec, problems } = useStudy();
  const ofDefinitions = problems.filter(({ path }) => path[0] !== 'cohort');
  // Asked once, as the panel opens, since each tick changes the study.
  const [asked] = useState((): StudySpec => {
    const { entry, index } = sample?.entry
      ? { entry: sample.entry, index: undefined }
      : spec.cohort;
    return {
      ...spec,
      cohort: { entry, index, criteria: [] },
      variables: sample?.entry ? {} : (soundPart(spec, ofDefinitions)?.variables ?? {}),
      outcomes: { [SAMPLED]: sample?.expression ?? '' },
      labels: {},
      analyses: { values: { kind: 'describe', variables: [SAMPLED] } },
    };
  });
  const { data, isLoading } = useQuery({
    ...api.previewCohort.queryOptions({ studyId, spec: asked }),
    enabled: sample !== undefined,
    staleTime: Infinity,
    retry: false,
  });
  return { values: data ? releasedValues(data.results) : [], isLoading };
}

interface CategoryValuesProps {
  quality: Quality;
  sample: Sample | undefined;
  operands: Syntax[];
  onChange(operands: Syntax[]): void;
}

/** Tick a category's values, by their labels where it has them, or type one that is not listed. */
export function CategoryValues(props: CategoryValuesProps) {
  return useStudyIfAny() ? (
    <SampledValues {...props} />
  ) : (
    <Values {...props} values={[]} isLoading={false} />
  );
}

function SampledValues(props: CategoryValuesProps) {
  return (
    <Values {...props} {...useCommonValues(props.quality.labels ? undefined : props.sample)} />
  );
}

function Values(props: CategoryValuesProps & ReturnType<typeof useCommonValues>) {
  const { quality, operands, onChange, values, isLoading } = props;
  const { labels } = quality;
  const [typed, setTyped] = useState('');
  const given = operands.filter((operand) => !isBlank(operand));
  const codeOf = (operand: Syntax) => codeIn(operand, quality) ?? print(operand);
  const ticked = given.map(codeOf);
  const labelOf = (code: string) => labels?.get(code) ?? code;
  const codes = [...new Set([...(labels?.keys() ?? values), ...ticked])];
  const found = codes.filter((code) => isFound(typed, code, labelOf(code)));
  const wanted = typed.trim();
  const isNew = wanted !== '' && !codes.some((code) => [code, labelOf(code)].includes(wanted));
  const added = isNew ? literalFor(wanted, quality) : undefined;

  function toggle(code: string) {
    const others = given.filter((operand) => codeOf(operand) !== code);
    const literal = literalFor(code, quality);
    onChange(ticked.includes(code) || !literal ? others : [...others, literal]);
  }

  const submit = withFields(() => {
    if (found.length === 1) toggle(found[0]!);
    else if (added && found.length === 0) onChange([...given, added]);
    else return;
    setTyped('');
  });

  return (
    <form className="space-y-2" onSubmit={submit}>
      <Input
        type="search"
        aria-label="Find or type a value"
        placeholder="Find or type a value"
        maxLength={200}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <div role="group" aria-label="Values" className="max-h-52 space-y-0.5 overflow-y-auto p-1">
        {found.slice(0, MOST_SHOWN).map((code) => (
          <Choice
            key={code}
            label={labelOf(code)}
            checked={ticked.includes(code)}
            onChange={() => toggle(code)}
          />
        ))}
        {isLoading && (
          <p role="status" className="flex items-center gap-2 text-muted">
            <Spinner /> Finding its values
          </p>
        )}
      </div>
      {added && (
        <Button
          onClick={() => {
            onChange([...given, added]);
            setTyped('');
          }}
        >
          Add “{wanted}”
        </Button>
      )}
      {!labels && !isLoading && (
        <Hint>Rare values are not listed. Type one exactly as it is recorded.</Hint>
      )}
    </form>
  );
}
