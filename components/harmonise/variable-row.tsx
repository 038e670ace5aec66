import { Pencil, Trash2 } from 'lucide-react';
import { ruleToFit, withRule, withVariable } from '@/lib/harmonise/edit';
import { renamedFor } from '@/lib/harmonise/match';
import { ruleFor } from '@/lib/harmonise/recipe';
import { kindWords, ruleWords } from '@/lib/harmonise/rule-words';
import { dictionaryCautions } from '@/lib/harmonise/unmapped';
import { describeValue } from '@/lib/language/english/english';
import { Chip, IconButton } from '../ui/button';
import { Badge } from '../ui/notice';
import { VariableEditor } from './variable-editor';
import { useWorkbench } from './workbench';

function RuleSummary({
  place,
  source,
  isEditing,
}: {
  place: number;
  source: number;
  isEditing: boolean;
}) {
  const { recipe, change, check, mappings, matches } = useWorkbench();
  const { variable, formulas } = check.variables[place]!;
  const { label } = recipe.sources[source]!;
  const rule = ruleFor(variable, label);
  if (!rule) {
    const renamed = renamedFor(recipe, variable, matches, source);
    const accept = () =>
      change((old) =>
        withVariable(old, place, withRule(variable, label, ruleToFit(variable, renamed!))),
      );
    return (
      <span className="flex flex-wrap items-center gap-1.5">
        <Badge tone="caution">Not here</Badge>
        {renamed && (
          <Chip adds title={renamed.column.description} onClick={accept}>
            Use {renamed.column.name}
          </Chip>
        )}
      </span>
    );
  }
  const formula = formulas[source];
  const problem = check.problems.find((each) => each.variable === place && each.source === source);
  const reading = formula && describeValue(formula.term, mappings[source]!);
  return (
    <>
      {rule.kind === 'expression' ? reading : ruleWords(rule)}
      {formula?.limited && ', as far as known at the row’s time'}
      {problem && !isEditing && <span className="block text-red-800">{problem.message}</span>}
    </>
  );
}

interface VariableRowProps {
  place: number;
  isEditing: boolean;
  onEdit(): void;
  onRemove(): void;
}

export function VariableRow({ place, isEditing, onEdit, onRemove }: VariableRowProps) {
  const { recipe, check } = useWorkbench();
  const checked = check.variables[place]!;
  const { variable, closed, afterOutcome } = checked;
  const ownProblems = check.problems.filter(
    (each) => each.variable === place && each.source === undefined,
  );
  return (
    <li aria-label={variable.name} className="space-y-2 py-2.5 first:pt-0">
      <div className="flex items-start gap-3">
        <div className="grid min-w-0 flex-1 gap-x-5 gap-y-1 md:grid-cols-[2fr_3fr]">
          <div className="min-w-0">
            <p className="flex flex-wrap items-center gap-x-2">
              <span className="font-medium">{variable.name}</span>
              <span className="text-[13px] text-muted">{kindWords(variable)}</span>
              {closed && <Badge tone="info">Stays closed</Badge>}
              {afterOutcome && <Badge>After the outcome</Badge>}
            </p>
            {variable.description && (
              <p className="text-[13px] text-muted">{variable.description}</p>
            )}
          </div>
          <dl className="grid min-w-0 grid-cols-[fit-content(40%)_minmax(0,1fr)] content-start items-baseline gap-x-3 gap-y-0.5 text-[13px]">
            {recipe.sources.map(({ label }, source) => (
              <div key={source} className="contents">
                <dt className="wrap-anywhere text-muted">{label}</dt>
                <dd>
                  <RuleSummary place={place} source={source} isEditing={isEditing} />
                </dd>
              </div>
            ))}
          </dl>
        </div>
        <IconButton
          icon={Pencil}
          label={`Edit ${variable.name}`}
          aria-expanded={isEditing}
          onClick={onEdit}
        />
        <IconButton icon={Trash2} label={`Remove ${variable.name}`} onClick={onRemove} />
      </div>
      {ownProblems.map(({ message }) => (
        <p key={message} role="status" className="text-[13px] text-red-800">
          {message}
        </p>
      ))}
      {dictionaryCautions(recipe, checked).map((caution) => (
        <p key={caution} className="text-[13px] text-amber-900">
          {caution}
        </p>
      ))}
      {isEditing && <VariableEditor place={place} onClose={onEdit} />}
    </li>
  );
}
