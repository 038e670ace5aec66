import clsx from 'clsx';
import { withVariable } from '@/lib/harmonise/edit';
import { TYPE_NAMES, VARIABLE_TYPES, type Variable } from '@/lib/harmonise/recipe';
import { sentenceCase } from '@/lib/present/format';
import { shorten } from '@/lib/present/shorten';
import { Button } from '../ui/button';
import { Choice, Field, Select, TextField } from '../ui/field';
import { RuleEditor } from './rule-editor';
import { useWorkbench } from './workbench';

export function VariableEditor({ place, onClose }: { place: number; onClose(): void }) {
  const { recipe, change, check } = useWorkbench();
  const { variable, afterOutcome } = check.variables[place]!;
  const set = (changes: Partial<Variable>) =>
    change((old) => withVariable(old, place, { ...old.variables[place]!, ...changes }));
  const isInherited = afterOutcome && !variable.afterOutcome;

  return (
    <div className="space-y-4 rounded-lg bg-canvas p-4">
      <div className="grid gap-3 sm:grid-cols-2 lg:grid-cols-[2fr_4fr_2fr_1fr]">
        <TextField
          label="Name"
          value={variable.name}
          maxLength={200}
          onChange={({ target }) => set({ name: target.value })}
        />
        <TextField
          label="Description"
          value={variable.description ?? ''}
          maxLength={500}
          onChange={({ target }) => set({ description: target.value || undefined })}
        />
        <Field label="Type">
          {(control) => (
            <Select
              {...control}
              value={variable.type}
              onChange={({ target }) =>
                set({ type: target.value as Variable['type'], levels: undefined })
              }
            >
              {VARIABLE_TYPES.map((type) => (
                <option key={type} value={type}>
                  {sentenceCase(TYPE_NAMES[type])}
                </option>
              ))}
            </Select>
          )}
        </Field>
        {variable.type === 'number' && (
          <TextField
            label="Unit"
            value={variable.unit ?? ''}
            maxLength={60}
            onChange={({ target }) => set({ unit: target.value || undefined })}
          />
        )}
      </div>
      {variable.levels && (
        <p className="text-[13px] text-muted">
          It should have the values {shorten(variable.levels.join('; '), 300)}.
        </p>
      )}
      <div
        className={clsx('grid items-start gap-3', recipe.sources.length > 1 && 'lg:grid-cols-2')}
      >
        {recipe.sources.map((_, source) => (
          <RuleEditor key={source} place={place} source={source} />
        ))}
      </div>
      <div className="flex flex-wrap items-start justify-between gap-3">
        <Choice
          label="Known only after the outcome"
          hint={
            isInherited
              ? 'It is worked out from something that is.'
              : 'It can then be an outcome, but never a predictor.'
          }
          checked={afterOutcome ?? false}
          disabled={isInherited}
          onChange={({ target }) => set({ afterOutcome: target.checked || undefined })}
        />
        <Button onClick={onClose}>Done</Button>
      </div>
    </div>
  );
}
