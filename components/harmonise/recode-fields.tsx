import { useId } from 'react';
import type { ReleasedColumn } from '@/lib/catalogue/profile';
import type { Column } from '@/lib/dataset/mapping';
import { MAX_LEVELS, type RuleOf, type Variable } from '@/lib/harmonise/recipe';
import { levelWords } from '@/lib/harmonise/summary-lines';
import { formatCount } from '@/lib/present/format';
import { Button, Chip } from '../ui/button';
import { Choice, Input, withFields } from '../ui/field';
import { Loading } from '../ui/loaded';
import { Table } from '../ui/table';

interface RecodeFieldsProps {
  rule: RuleOf<'recode'>;
  variable: Variable;
  column: Column;
  profile: ReleasedColumn | undefined;
  isLoading: boolean;
  onChange(rule: RuleOf<'recode'>): void;
}

const collator = new Intl.Collator('en', { numeric: true });

/** What a level might become: the levels that are wanted, and those that any source already gives. */
function targetsOf({ type, levels = [], from }: Variable): string[] {
  if (type === 'boolean') return ['yes', 'no'];
  const given = Object.values(from).flatMap((rule) => (rule.kind === 'recode' ? rule.levels : []));
  return [...new Set([...levels, ...given.map(({ to }) => to)])].filter(Boolean);
}

export function RecodeFields({
  rule,
  variable,
  column,
  profile,
  isLoading,
  onChange,
}: RecodeFieldsProps) {
  const listId = useId();
  if (isLoading) return <Loading>Counting its values…</Loading>;

  const released = profile?.distribution.kind === 'levels' ? profile.distribution.levels : [];
  const labels = Object.entries(column.closed ? {} : (column.valueLabels ?? {}));
  const known = [
    ...rule.levels.map(({ from }) => from),
    ...released.flatMap(({ value }) => value ?? []),
    ...labels.map(([code]) => code),
  ];
  const values = [...new Set(known)].slice(0, MAX_LEVELS).sort(collator.compare);

  function send(from: string, to: string) {
    const others = rule.levels.filter((level) => level.from !== from);
    // A value that was added by hand has a line only while the rule lists it.
    const isListed = to !== '' || !released.some(({ value }) => value === from);
    const levels = isListed ? [...others, { from, to }].slice(0, MAX_LEVELS) : others;
    onChange({ ...rule, levels: levels.sort((a, b) => collator.compare(a.from, b.from)) });
  }
  function takeLabels() {
    const levels = labels.filter(([code]) => !rule.missing.includes(code)).slice(0, MAX_LEVELS);
    onChange({ ...rule, levels: levels.map(([from, to]) => ({ from, to: to.slice(0, 300) })) });
  }
  function countOf(value: string): string {
    const level = released.find((each) => each.value === value);
    return level ? formatCount(level.rows, profile!.precision) : '–';
  }
  function fieldFor(value: string) {
    const level = rule.levels.find(({ from }) => from === value);
    const isDeclared = rule.missing.includes(value);
    const isKept = rule.others === 'keep' && !isDeclared && !level;
    return (
      <Input
        aria-label={`${value} becomes`}
        list={listId}
        maxLength={300}
        disabled={isDeclared}
        placeholder={isKept ? value : 'missing'}
        value={isDeclared ? '' : (level?.to ?? '')}
        onChange={({ target }) => send(value, target.value)}
      />
    );
  }

  return (
    <div className="space-y-3">
      {values.length === 0 ? (
        <p className="text-[13px] text-muted">
          None of its values can be listed. Add those that you know.
        </p>
      ) : (
        <div className="max-h-96 overflow-y-auto [&_td]:align-middle [&_td:last-child]:pr-0.5">
          <Table
            label="Recoding"
            columns={['Value', { heading: 'Rows', align: 'right' }, 'Becomes']}
            rows={values.map((value) => [
              levelWords(value, column),
              countOf(value),
              fieldFor(value),
            ])}
          />
        </div>
      )}
      <datalist id={listId}>
        {targetsOf(variable).map((target) => (
          <option key={target} value={target} />
        ))}
      </datalist>
      {labels.length > 0 && variable.type === 'text' && (
        <Chip onClick={takeLabels}>Use its value labels</Chip>
      )}
      <form
        className="flex gap-2"
        onSubmit={withFields((field, form) => {
          const value = field('value').trim();
          if (value !== '' && !values.includes(value)) send(value, '');
          form.reset();
        })}
      >
        <Input
          name="value"
          aria-label="Another value"
          placeholder="Another value, such as a rare one"
          maxLength={300}
          className="min-w-0 flex-1"
        />
        <Button type="submit">Add</Button>
      </form>
      <Choice
        label="Keep any other value as it is"
        hint="Otherwise it becomes missing."
        checked={rule.others === 'keep'}
        onChange={({ target }) =>
          onChange({ ...rule, others: target.checked ? 'keep' : 'missing' })
        }
      />
    </div>
  );
}
