import { Filter, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { Column, Mapping } from '@/lib/dataset/mapping';
import type { Source } from '@/lib/harmonise/recipe';
import { criterionWords } from '@/lib/harmonise/rule-words';
import { findColumn } from '@/lib/harmonise/rules';
import { columnsOf, studyOf, type SourceColumn } from '@/lib/harmonise/source';
import { shorten } from '@/lib/present/shorten';
import { checkStudy } from '@/lib/study/check/check';
import { OPERATORS, operatorsFor, writeComparison } from '@/lib/study/forms/comparison';
import type { OperatorId, Subject } from '@/lib/study/forms/comparison';
import { expressionOf, MAX_CRITERIA, MAX_EXPRESSION_LENGTH } from '@/lib/study/spec';
import { Problems, problemsAt } from '../cohort/expression-field';
import { Button, IconButton } from '../ui/button';
import { Field, Select, TextField, withFields } from '../ui/field';
import { ColumnSelect } from './column-select';

type Criterion = Source['criteria'][number];

/** Null for a time or a closed column, which only a written test can use. */
function kindOfColumn({ type, closed }: Column): Subject['kind'] | null {
  if (closed || type === 'time') return null;
  return type === 'number' || type === 'boolean' ? type : 'category';
}

interface CriterionFormProps {
  columns: SourceColumn[];
  onAdd(criterion: Criterion): void;
  onClose(): void;
}

function CriterionForm({ columns, onAdd, onClose }: CriterionFormProps) {
  const [isWritten, setWritten] = useState(false);
  const [reference, setReference] = useState('');
  const [chosen, setChosen] = useState<OperatorId>();
  const [problem, setProblem] = useState<string>();
  const column = findColumn(columns, reference)?.column;
  const kind = (column && kindOfColumn(column)) ?? 'number';
  const operators = operatorsFor(kind);
  const operator = chosen && operators.includes(chosen) ? chosen : operators[0]!;

  function add(typed: string) {
    if (isWritten) return onAdd({ include: typed });
    if (!column) return setProblem('Choose a column.');
    const made = writeComparison(
      { label: column.name, expression: reference, kind },
      operator,
      typed,
    );
    if ('problem' in made) return setProblem(made.problem);
    onAdd({ label: shorten(made.label, 300), include: made.expression });
  }
  return (
    <form
      className="space-y-3 rounded-lg bg-canvas p-3"
      onSubmit={withFields((field) => add(field('typed')))}
    >
      {isWritten ? (
        <TextField
          label="Keep the rows where"
          name="typed"
          maxLength={MAX_EXPRESSION_LENGTH}
          className="w-full font-mono text-[13px]"
          required
        />
      ) : (
        <div className="grid gap-3 sm:grid-cols-3">
          <ColumnSelect
            label="Keep the rows where"
            columns={columns}
            value={reference}
            onChange={setReference}
          />
          <Field label="Test">
            {(control) => (
              <Select
                {...control}
                value={operator}
                onChange={({ target }) => setChosen(target.value as OperatorId)}
              >
                {operators.map((id) => (
                  <option key={id} value={id}>
                    {OPERATORS[id].words}
                  </option>
                ))}
              </Select>
            )}
          </Field>
          {OPERATORS[operator].takes !== 'nothing' && (
            <TextField label="Value" name="typed" maxLength={1000} />
          )}
        </div>
      )}
      <Problems problems={problem && !isWritten ? [{ path: [], message: problem }] : []} />
      <div className="flex flex-wrap gap-2">
        <Button type="submit" look="primary">
          Add criterion
        </Button>
        <Button onClick={onClose}>Cancel</Button>
        <Button look="quiet" onClick={() => setWritten(!isWritten)}>
          {isWritten ? 'Use the form' : 'Write an expression'}
        </Button>
      </div>
    </form>
  );
}

interface SourceCriteriaProps {
  source: Source;
  mapping: Mapping;
  onChange(criteria: Criterion[]): void;
}

export function SourceCriteria({ source, mapping, onChange }: SourceCriteriaProps) {
  const [isAdding, setAdding] = useState(false);
  const { criteria } = source;
  const { problems, reading } = checkStudy(studyOf(source), mapping);
  return (
    <>
      <ul className="space-y-1 empty:hidden">
        {criteria.map((criterion, place) => (
          <li key={place} className="flex items-start gap-2">
            <Filter aria-hidden className="mt-1.5 size-4 shrink-0 text-muted" />
            <div className="min-w-0 pt-1">
              {criterionWords(criterion, reading.criteria[place])}
              <Problems
                problems={problemsAt(problems, 'cohort', 'criteria', place)}
                text={expressionOf(criterion)}
              />
            </div>
            <IconButton
              icon={Trash2}
              label={`Remove criterion ${place + 1}`}
              onClick={() => onChange(criteria.toSpliced(place, 1))}
            />
          </li>
        ))}
      </ul>
      {isAdding ? (
        <CriterionForm
          columns={columnsOf(source, mapping).filter(({ column }) => kindOfColumn(column))}
          onClose={() => setAdding(false)}
          onAdd={(criterion) => {
            onChange([...criteria, criterion]);
            setAdding(false);
          }}
        />
      ) : (
        <Button
          look="quiet"
          icon={Filter}
          className="-ml-3.5"
          disabled={criteria.length >= MAX_CRITERIA}
          onClick={() => setAdding(true)}
        >
          Keep only some rows
        </Button>
      )}
    </>
  );
}
