'use client';

import { Plus } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { withAuthored, withPin } from '@/lib/checklist/edits';
import { readRule } from '@/lib/checklist/read-rule';
import { ruleText } from '@/lib/checklist/rule';
import { MOST_RULES } from '@/lib/checklist/settings';
import { OPERATORS, operatorsFor, quoteName, writeComparison } from '@/lib/study/forms/comparison';
import type { OperatorId } from '@/lib/study/forms/comparison';
import { MAX_RULE_LENGTH } from '@/lib/study/kinds/checklist';
import type { ChecklistDraft } from '@/lib/study/kinds/checklist-result';
import { useChoices } from '../analysis-forms/form-context';
import { Button } from '../ui/button';
import { Input, Select, TextField } from '../ui/field';
import { Notice } from '../ui/notice';
import type { Editing } from './rule-row';

interface RuleWriterProps extends Pick<Editing, 'analysis' | 'kinds' | 'edit'> {
  /** Absent until there is a draft. */
  predictors?: ChecklistDraft['predictors'];
  /** Other ways to get rules. */
  children: ReactNode;
}

interface Typed {
  name?: string;
  operator?: OperatorId;
  value?: string;
}

/** What is typed, with the first choice wherever none has been made that still fits. */
function settled({ name = '', operator, value = '' }: Typed, kinds: Editing['kinds']) {
  const chosen = kinds.has(name) ? name : ([...kinds.keys()][0] ?? '');
  const found = kinds.get(chosen);
  const kind = found === undefined || found === 'other' ? 'number' : found;
  const operators = operatorsFor(kind).filter(
    (id) => id !== 'recorded' && id !== 'missing' && (kind !== 'number' || id !== 'isNot'),
  );
  const how = operator && operators.includes(operator) ? operator : operators[0]!;
  const written = writeComparison(
    { label: chosen, expression: quoteName(chosen), kind },
    how,
    value,
  );
  return { name: chosen, operators, operator: how, value, written };
}

interface ConditionProps extends Pick<RuleWriterProps, 'kinds' | 'predictors'> {
  title: string;
  typed: Typed;
  onChange(typed: Typed): void;
}

function ConditionFields({ title, typed, kinds, predictors, onChange }: ConditionProps) {
  const { label } = useChoices();
  const listId = useId();
  const { name, operators, operator, value } = settled(typed, kinds);
  const { cutOffs = [], levels = [] } = predictors?.find((each) => each.name === name) ?? {};
  return (
    <div role="group" aria-label={title} className="flex flex-wrap gap-2">
      <Select
        aria-label="Predictor"
        className="max-w-64"
        value={name}
        onChange={({ target }) => onChange({ name: target.value })}
      >
        {[...kinds.keys()].map((each) => (
          <option key={each} value={each}>
            {label(each)}
          </option>
        ))}
      </Select>
      <Select
        aria-label="Test"
        className="w-32"
        value={operator}
        onChange={({ target }) => onChange({ ...typed, operator: target.value as OperatorId })}
      >
        {operators.map((id) => (
          <option key={id} value={id}>
            {OPERATORS[id].words}
          </option>
        ))}
      </Select>
      {OPERATORS[operator].takes !== 'nothing' && (
        <Input
          aria-label="Value"
          className="w-40"
          list={listId}
          maxLength={MAX_RULE_LENGTH / 4}
          value={value}
          onChange={({ target }) => onChange({ ...typed, value: target.value })}
        />
      )}
      <datalist id={listId}>
        {[...cutOffs, ...levels].map((each) => (
          <option key={each} value={each} />
        ))}
      </datalist>
    </div>
  );
}

function Form({ analysis, kinds, predictors, edit }: Omit<RuleWriterProps, 'children'>) {
  const [parts, setParts] = useState<[Typed, Typed]>([{}, {}]);
  const [joiner, setJoiner] = useState('');
  const [text, setText] = useState<string>();
  const [problem, setProblem] = useState<string>();

  function read(): string | { problem: string } {
    const written = parts.slice(0, joiner ? 2 : 1).map((typed) => settled(typed, kinds).written);
    const fault = written.find((each) => 'problem' in each);
    if (text === undefined && fault) return fault;
    const tests = written.flatMap((each) => ('expression' in each ? `(${each.expression})` : []));
    const rule = readRule(text ?? tests.join(` ${joiner} `), kinds);
    if ('problem' in rule) return rule;
    const expression = ruleText(rule);
    return expression.length > MAX_RULE_LENGTH ? { problem: 'Shorten the rule.' } : expression;
  }

  function add(isPinned: boolean) {
    const expression = read();
    if (typeof expression !== 'string') return setProblem(expression.problem);
    const proposed = [{ expression, by: 'clinician' as const }];
    edit(isPinned ? withPin(analysis, expression) : withAuthored(analysis, 'proposed', proposed));
  }

  const fieldsAt = (place: 0 | 1, title: string) => (
    <ConditionFields
      {...{ title, kinds, predictors }}
      typed={parts[place]}
      onChange={(typed) => setParts(place === 0 ? [typed, parts[1]] : [parts[0], typed])}
    />
  );
  return (
    <div role="group" aria-label="New rule" className="space-y-3 rounded-lg bg-canvas p-3">
      {text === undefined ? (
        <div className="flex flex-wrap gap-2">
          {fieldsAt(0, 'First condition')}
          <Select
            aria-label="Second condition"
            className="w-28"
            value={joiner}
            onChange={({ target }) => setJoiner(target.value)}
          >
            <option value="">alone</option>
            <option>and</option>
            <option>or</option>
          </Select>
          {joiner && fieldsAt(1, 'Second condition')}
        </div>
      ) : (
        <TextField
          label="Rule"
          hint="Such as a ratio, pulse / systolic >= 1, or two of three, if(a, 1, 0) + if(b, 1, 0) + if(c, 1, 0) >= 2."
          className="w-full font-mono text-xs"
          maxLength={MAX_RULE_LENGTH}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      )}
      {problem && <Notice tone="bad">{problem}</Notice>}
      <div className="flex flex-wrap items-center gap-2">
        <Button onClick={() => add(false)}>Propose it</Button>
        <Button disabled={analysis.pinned?.length === MOST_RULES} onClick={() => add(true)}>
          Pin it to the card
        </Button>
        <Button look="quiet" onClick={() => setText(text === undefined ? '' : undefined)}>
          {text === undefined ? 'Write as text' : 'Choose from lists'}
        </Button>
        <p className="text-[13px] text-muted">
          A proposal must earn its place. A pinned rule stays.
        </p>
      </div>
    </div>
  );
}

export function RuleWriter({ children, edit, ...props }: RuleWriterProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <div className="space-y-3">
      <div className="flex flex-wrap gap-2">
        <Button
          icon={Plus}
          aria-expanded={isOpen}
          disabled={props.kinds.size === 0}
          onClick={() => setOpen(!isOpen)}
        >
          Write a rule
        </Button>
        {children}
      </div>
      {isOpen && (
        <Form
          {...props}
          edit={(next) => {
            setOpen(false);
            edit(next);
          }}
        />
      )}
    </div>
  );
}
