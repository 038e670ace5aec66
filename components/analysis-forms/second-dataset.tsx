'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { SecondDataset } from '@/lib/study/kinds/fields';
import type { Problem } from '@/lib/study/reading';
import { redefinitions, withRedefinition, type Place } from '@/lib/study/forms/redefinitions';
import type { Analysis } from '@/lib/study/spec';
import { api } from '../api/client';
import { ExpressionField, Problems } from '../cohort/expression-field';
import { useAfterPause } from '../cohort/use-preview';
import { useStudy } from '../study/study-context';
import { Field } from '../ui/field';
import { Failure, Notice, Warnings } from '../ui/notice';
import { Folded } from './fields';
import { useChoices } from './form-context';
import { Pick } from './pick';

const CHECK_PAUSE_MS = 500;

interface SecondDatasetProps {
  name: string;
  analysis: Analysis & { validateOn?: SecondDataset };
  change(parts: { validateOn: SecondDataset | undefined }): void;
}

function Rewritten({
  name,
  analysis,
  change,
  second,
}: SecondDatasetProps & { second: SecondDataset }) {
  const { studyId, spec } = useStudy();
  const { label } = useChoices();
  const asked = useAfterPause(spec, CHECK_PAUSE_MS);
  const check = useQuery({
    ...api.checkValidation.queryOptions({ studyId, spec: asked, analysis: name }),
    enabled: Object.hasOwn(asked.analyses, name) && 'validateOn' in asked.analyses[name]!,
    placeholderData: keepPreviousData,
  });
  const problems: Problem[] = check.data?.problems ?? [];
  const rows = redefinitions(spec, analysis, second, label);
  const isAt = (place: Place) => (problem: Problem) =>
    place.every((part, depth) => problem.path[depth] === part);
  // A faulty definition also faults the analysis, which need not be said twice.
  const hasPlace = problems.some((problem) => rows.some(({ place }) => isAt(place)(problem)));
  const general = hasPlace ? [] : problems;

  return (
    <>
      <Failure error={check.error} />
      {check.data && problems.length === 0 && (
        <Notice tone="good">Everything that the analysis needs can be read there.</Notice>
      )}
      <Warnings warnings={[...new Set(general.map(({ message }) => message))]} />
      <Folded
        key={String(problems.length > 0 || typeof second !== 'string')}
        title="What is written differently there"
        isUsed={problems.length > 0 || typeof second !== 'string'}
      >
        <p className="text-[13px] text-muted">
          Write each as that dataset has it. Leave empty whatever is the same in both.
        </p>
        <div className="grid max-h-[36rem] items-start gap-3 overflow-y-auto p-1 sm:grid-cols-2">
          {rows.map(({ place, title, usual, written }) => (
            <div key={place.join()} className="min-w-0 space-y-1">
              <ExpressionField
                label={title}
                placeholder={usual}
                value={written}
                invalid={problems.some(isAt(place))}
                onChange={(text) =>
                  change({ validateOn: withRedefinition(spec, second, place, text) })
                }
              />
              <Problems problems={problems.filter(isAt(place))} text={written || usual} />
            </div>
          ))}
        </div>
      </Folded>
    </>
  );
}

function Chooser(props: SecondDatasetProps) {
  const { studyId } = useStudy();
  const second = props.analysis.validateOn;
  const chosen = typeof second === 'object' ? second.dataset : (second ?? '');
  const { data: datasets, error } = useQuery(api.listValidationDatasets.queryOptions({ studyId }));
  const hint =
    datasets?.length === 0
      ? 'You have been granted no other dataset. Ask an admin for one.'
      : 'The finished model is tried there as it is, and never refitted.';
  return (
    <>
      <Field label="Second dataset" hint={hint}>
        {(control) => (
          <Pick
            {...control}
            value={chosen}
            onPick={(name) => props.change({ validateOn: name || undefined })}
          >
            <option value="">None</option>
            {chosen && !datasets?.some(({ name }) => name === chosen) && <option>{chosen}</option>}
            {datasets?.map(({ name, whyNot }) => (
              <option key={name} value={name} disabled={whyNot !== undefined}>
                {whyNot ? `${name}: ${whyNot}` : name}
              </option>
            ))}
          </Pick>
        )}
      </Field>
      <Failure error={error} />
      {second && <Rewritten {...props} second={second} />}
    </>
  );
}

export function SecondDatasetField(props: SecondDatasetProps) {
  return (
    <Folded title="Validate on a second dataset" isUsed={props.analysis.validateOn !== undefined}>
      <Chooser {...props} />
    </Folded>
  );
}
