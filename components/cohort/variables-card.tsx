'use client';

import { ListPlus } from 'lucide-react';
import { useState } from 'react';
import { withColumnLabels } from '@/lib/study/check/check';
import { quoteName } from '@/lib/study/forms/comparison';
import {
  addVariable,
  nameFor,
  removeName,
  replaceVariable,
  variablesOf,
  withDefinition,
} from '@/lib/study/forms/edit';
import {
  datasetNames,
  feedsAnOutcome,
  isTableColumn,
  unusedOffers,
} from '@/lib/study/forms/offers';
import type { Offers, VariableOffer } from '@/lib/study/forms/offers';
import { groupVariables, type VariableGroup } from '@/lib/study/ready-made/sets';
import { labelOf, MAX_DEFINITIONS } from '@/lib/study/spec';
import { AddDefinition } from '../builder/add-definition';
import { useBuilder } from '../builder/builder-context';
import { Line } from '../builder/part';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Rows } from './definition-row';
import { NameRow } from './name-row';
import { PredictorSets, VariableSet } from './predictor-sets';
import { VariablePicker } from './variable-picker';

/** Leaves room in Table 1 for the outcomes. */
const MAX_VARIABLES = MAX_DEFINITIONS - 20;

/** Among more variables than this, a set starts folded. */
const MOST_UNFOLDED = 12;

const GIVES_IT_AWAY = 'The outcome is worked out from this, so it may give the answer away.';

function VariableRow({ name }: { name: string }) {
  const { spec, editSpec, reading, study } = useStudy();
  const written = Object.hasOwn(spec.variables, name) ? spec.variables[name] : undefined;
  const isColumn = written === undefined || isTableColumn(written);
  const isNumberColumn = isColumn && reading.names[name]?.kind === 'number';
  const expression = `category(${written ?? quoteName(name)})`;
  const treatAsCategories = () =>
    editSpec((current) => {
      if (written) return withDefinition(current, 'variables', { name, expression });
      return replaceVariable(current, name, {
        name: nameFor(`${name} category`, current, datasetNames(study.mapping)),
        label: labelOf(withColumnLabels(current, reading), name),
        expression,
      });
    });
  return (
    <NameRow
      section="variables"
      name={name}
      warning={feedsAnOutcome(spec, name, written) ? GIVES_IT_AWAY : undefined}
    >
      {isNumberColumn && (
        <Button onClick={treatAsCategories}>
          These numbers are codes: treat them as categories
        </Button>
      )}
    </NameRow>
  );
}

function Group({ title, names, startsOpen }: VariableGroup & { startsOpen: boolean }) {
  const { spec, editSpec, reading, problems, readOnly } = useStudy();
  const labelled = withColumnLabels(spec, reading);
  const isTroubled = (name: string) =>
    problems.some(({ path }) => path[0] === 'variables' && path[1] === name) ||
    feedsAnOutcome(spec, name);
  const { undoable } = useBuilder();
  const remove = () =>
    undoable(`Removed “${title}”.`, () => editSpec((current) => names.reduce(removeName, current)));
  return (
    <VariableSet
      title={title ?? 'Other variables'}
      labels={names.map((name) => labelOf(labelled, name))}
      troubles={names.filter(isTroubled).length}
      startsOpen={startsOpen}
      onRemove={title && !readOnly ? remove : undefined}
    >
      {names.map((name) => (
        <VariableRow key={name} name={name} />
      ))}
    </VariableSet>
  );
}

function Variables({ names, sets }: { names: string[]; sets: Offers['sets'] }) {
  const groups = groupVariables(names, sets);
  if (groups.every(({ title }) => title === undefined)) {
    return (
      <Rows>
        {names.map((name) => (
          <VariableRow key={name} name={name} />
        ))}
      </Rows>
    );
  }
  const isShort = names.length <= MOST_UNFOLDED;
  return (
    <div className="divide-y divide-line border-y border-line">
      {groups.map((group) => (
        <Group key={group.title ?? ''} {...group} startsOpen={!group.title || isShort} />
      ))}
    </div>
  );
}

export function VariablesCard({ offers }: { offers: Offers }) {
  const { spec, editSpec, reading, readOnly } = useStudy();
  const [isChoosing, setChoosing] = useState(false);
  const names = variablesOf(spec);
  const room = MAX_VARIABLES - names.length;
  const unused = unusedOffers(spec, offers.variables);
  const unusedNames = new Set(unused.map(({ name }) => name));
  const sets = offers.sets
    .map((set) => ({ ...set, members: set.members.filter(({ name }) => unusedNames.has(name)) }))
    .filter(({ members }) => members.length > 0);
  const add = (chosen: VariableOffer[]) =>
    editSpec((current) => chosen.slice(0, room).reduce(addVariable, current));
  const predicts = Object.values(spec.analyses).some(({ kind }) => kind === 'prediction');
  const hint =
    reading.index === null
      ? 'The model’s predictors. Leave out any column that is only known after the outcome.'
      : 'The model’s predictors. They see only what was known at the index.';

  return (
    <Card title="Variables" hint={hint}>
      <Variables names={names} sets={offers.sets} />
      {names.length === 0 && predicts && (
        <p className="text-amber-900">Add at least one, for the model to predict from.</p>
      )}
      {room > 0 && !readOnly && <PredictorSets sets={sets} onAdd={add} />}
      {room <= 0 ? (
        <p className="text-muted">
          A study may have {MAX_VARIABLES} variables. Remove one to add another.
        </p>
      ) : (
        !readOnly &&
        (isChoosing ? (
          <VariablePicker offers={unused} onAdd={add} onClose={() => setChoosing(false)} />
        ) : (
          <Line className="gap-2!">
            <Button icon={ListPlus} onClick={() => setChoosing(true)}>
              Choose variables
            </Button>
            <AddDefinition section="variables" />
          </Line>
        ))
      )}
    </Card>
  );
}
