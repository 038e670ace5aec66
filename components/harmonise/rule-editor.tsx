import { CopyCheck } from 'lucide-react';
import { shareRule, withRule, withVariable } from '@/lib/harmonise/edit';
import { ruleFor, type Rule, type Variable } from '@/lib/harmonise/recipe';
import { RULE_NAMES } from '@/lib/harmonise/rule-words';
import { findColumn } from '@/lib/harmonise/rules';
import { readableColumns } from '@/lib/harmonise/source';
import { inUnit, startRule, typeFor } from '@/lib/harmonise/start-rule';
import { ExpressionField, Problems } from '../cohort/expression-field';
import { Button } from '../ui/button';
import { Field, Select } from '../ui/field';
import { Failure } from '../ui/notice';
import { ColumnSelect } from './column-select';
import { MissingCodes } from './missing-codes';
import { RecodeFields } from './recode-fields';
import { CombineFields, ConvertFields, CutFields } from './rule-fields';
import { useProfile, useWorkbench } from './workbench';

/** How one source gives one variable. */
export function RuleEditor({ place, source }: { place: number; source: number }) {
  const { recipe, change, check, offered, mappings } = useWorkbench();
  const { variable, formulas } = check.variables[place]!;
  const own = recipe.sources[source]!;
  const rule = ruleFor(variable, own.label);
  const columns = offered[source]!;
  const readable = readableColumns(own, mappings[source]!);
  const found = rule && 'column' in rule ? findColumn(readable, rule.column) : undefined;
  const profile = useProfile(own, found);

  const save = (next: Variable) => change((old) => withVariable(old, place, next));
  const set = (next: Rule | undefined, changes: Partial<Variable> = {}) =>
    save({ ...withRule(variable, own.label, next), ...changes });

  function chooseKind(kind: Rule['kind'] | '') {
    if (kind === '') return set(undefined);
    const type = typeFor(kind, variable);
    set(startRule(kind, { ...variable, type }, rule, formulas[source]?.expression), { type });
  }
  function share(shared: Rule) {
    const sources = recipe.sources.map(({ label }, other) => ({ label, offered: offered[other]! }));
    save(shareRule(variable, shared, sources));
  }
  const problems = check.problems
    .filter((problem) => problem.variable === place && problem.source === source)
    .map(({ message, span }) => ({
      path: [],
      message,
      span: rule?.kind === 'expression' ? span : undefined,
    }));

  return (
    <div
      role="group"
      aria-label={own.label}
      className="min-w-0 space-y-3 rounded-lg border border-line bg-white p-4"
    >
      <p className="eyebrow">{own.label}</p>
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="How">
          {(control) => (
            <Select
              {...control}
              value={rule?.kind ?? ''}
              onChange={({ target }) => chooseKind(target.value as Rule['kind'] | '')}
            >
              <option value="">Leave it missing</option>
              {Object.entries(RULE_NAMES).map(([kind, name]) => (
                <option key={kind} value={kind}>
                  {name}
                </option>
              ))}
            </Select>
          )}
        </Field>
        {rule && 'column' in rule && (
          <ColumnSelect
            label="Column"
            columns={columns}
            value={rule.column}
            onChange={(column) => set({ ...rule, column })}
          />
        )}
      </div>
      <Failure error={profile.error} />
      {rule?.kind === 'recode' && found && (
        <RecodeFields
          rule={rule}
          variable={variable}
          column={found.column}
          profile={profile.data}
          isLoading={profile.isLoading}
          onChange={set}
        />
      )}
      {rule?.kind === 'cut' && <CutFields rule={rule} profile={profile.data} onChange={set} />}
      {rule?.kind === 'convert' && (
        <ConvertFields
          rule={rule}
          unit={variable.unit}
          onChange={(next, chosen) => set(next, chosen && inUnit(variable, chosen))}
        />
      )}
      {rule?.kind === 'combine' && <CombineFields rule={rule} columns={columns} onChange={set} />}
      {rule?.kind === 'expression' && (
        <ExpressionField
          label="Expression"
          value={rule.expression}
          placeholder="weight / pow(height / 100, 2)"
          invalid={problems.length > 0}
          onChange={(expression) => set({ ...rule, expression })}
        />
      )}
      {rule && rule.kind !== 'expression' && (
        <MissingCodes
          codes={rule.missing}
          column={found?.column}
          profile={rule.kind === 'recode' ? undefined : profile.data}
          onChange={(missing) => set({ ...rule, missing })}
        />
      )}
      <Problems problems={problems} text={rule?.kind === 'expression' ? rule.expression : ''} />
      {rule && recipe.sources.length > 1 && (
        <Button look="quiet" icon={CopyCheck} className="-ml-3.5" onClick={() => share(rule)}>
          Do the same in every source
        </Button>
      )}
    </div>
  );
}
