'use client';

import { withColumnLabels } from '@/lib/study/check';
import { quoteName } from '@/lib/study/comparison';
import {
  addVariable,
  nameFor,
  replaceVariable,
  variablesOf,
  withDefinition,
} from '@/lib/study/edit';
import { datasetNames, feedsAnOutcome, isTableColumn, unusedOffers } from '@/lib/study/offers';
import type { Offers } from '@/lib/study/offers';
import { labelOf, MAX_DEFINITIONS } from '@/lib/study/spec';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Adders } from './adders';
import { Rows } from './definition-row';
import { NameRow } from './name-row';
import { VariablePicker } from './variable-picker';

/** Leaves room in Table 1 for the outcomes. */
const MAX_VARIABLES = MAX_DEFINITIONS - 20;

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

export function VariablesCard({ offers }: { offers: Offers }) {
  const { spec, editSpec, reading, study } = useStudy();
  const names = variablesOf(spec);
  const room = MAX_VARIABLES - names.length;
  const hint =
    reading.index === null
      ? 'The model’s predictors. Leave out any column that is only known after the outcome.'
      : 'The model’s predictors. They see only what was known at the index.';

  return (
    <Card title="Variables" hint={hint}>
      <Rows>
        {names.map((name) => (
          <VariableRow key={name} name={name} />
        ))}
      </Rows>
      {room <= 0 ? (
        <p className="text-muted">
          A study may have {MAX_VARIABLES} variables. Remove one to add another.
        </p>
      ) : (
        <Adders
          opener="Choose variables"
          form={(close) => (
            <VariablePicker
              offers={unusedOffers(spec, offers.variables)}
              onAdd={(chosen) =>
                editSpec((current) => chosen.slice(0, room).reduce(addVariable, current))
              }
              onClose={close}
            />
          )}
          onWrite={(label) =>
            editSpec((current) => {
              const name = nameFor(label, current, datasetNames(study.mapping));
              return addVariable(current, { name, label, expression: '' });
            })
          }
        />
      )}
    </Card>
  );
}
