'use client';

import type { Place } from '@/lib/builder/lexicon';
import {
  AMOUNT_WORDS,
  amountOf,
  amountWords,
  isNone,
  NONE,
  type Amount,
} from '@/lib/builder/amounts';
import { columnName, openColumns } from '@/lib/builder/narrowings';
import { mayStand, withAmount, withSummary } from '@/lib/builder/edits';
import type { Check, Summary, ValueOf } from '@/lib/builder/sentence';
import {
  columnOf,
  formOf,
  formsFor,
  startSummary,
  SUMMARIES,
  SUMMARY_SETTINGS,
  TIME_TO_EVENT,
  withColumn,
  type SummaryForm,
} from '@/lib/builder/summaries';
import { duration, named, numberFrom, settingNamed, withSetting } from '@/lib/builder/trees';
import { nameWords, summaryWords } from '@/lib/builder/words';
import type { Table } from '@/lib/dataset/mapping';
import { namesOfRow } from '@/lib/language/names';
import { print } from '@/lib/language/syntax/print';
import { Choice, Select } from '../ui/field';
import { CountField, DurationField, Fields, NumberField } from './fields';
import { Options, type Option } from './options';
import { PanelEnd, Part } from './part';

interface SummaryPartProps {
  check: Check & { value: ValueOf<'summary'> };
  place: Place;
  onChange(check: Check): void;
}

interface ColumnSelectProps {
  label: string;
  table: Table;
  value: string;
  onlyNumbers?: boolean;
  onChange(name: string): void;
}

function ColumnSelect({ label, table, value, onlyNumbers, onChange }: ColumnSelectProps) {
  const chosen = namesOfRow(table).get(value);
  const offered = openColumns(table).filter(({ type }) => !onlyNumbers || type === 'number');
  const columns = chosen && !offered.includes(chosen) ? [chosen, ...offered] : offered;
  return (
    <label className="flex items-center gap-2">
      {label}
      <Select
        className="flex-1"
        value={chosen ? columnName(table, chosen) : ''}
        onChange={({ target }) => onChange(target.value)}
      >
        {columns.map((column) => (
          <option key={column.name} value={columnName(table, column)}>
            {nameWords(table, column.name)}
          </option>
        ))}
      </Select>
    </label>
  );
}

interface SummaryFieldsProps {
  summary: Summary;
  table: Table;
  onChange(summary: Summary): void;
}

function SummaryFields({ summary, table, onChange }: SummaryFieldsProps) {
  const { method, args, settings } = summary;
  const form = formOf(summary)!;
  const change = (changed: Partial<Summary>) => onChange({ ...summary, ...changed });
  return (
    <>
      {form.takes === 'number' && (
        <Fields>
          {form.picks ? 'Number' : 'Level'}
          {form.picks ? (
            <CountField
              label="Number"
              value={Number(print(args[0]!)) || 1}
              onChange={(place) => change({ args: [numberFrom(String(place))!] })}
            />
          ) : (
            <NumberField label="Level" value={args[0]!} onChange={(at) => change({ args: [at] })} />
          )}
        </Fields>
      )}
      {(form.picks || form.takes === 'column') && (
        <ColumnSelect
          label="Of its"
          table={table}
          value={columnOf(summary)!}
          onlyNumbers={form.group === 'Their values'}
          onChange={(name) => onChange(withColumn(summary, name, table))}
        />
      )}
      {SUMMARY_SETTINGS.get(method)?.map(({ name, label, start }) => {
        const value = settingNamed(settings, name);
        const set = (next?: typeof value) =>
          change({ settings: withSetting(settings, name, next) });
        return (
          <Fields key={name}>
            <Choice
              label={label}
              checked={value !== undefined}
              onChange={() => set(value ? undefined : duration(start))}
            />
            {value && <DurationField label={label} value={value} onChange={set} />}
          </Fields>
        );
      })}
    </>
  );
}

function AmountFields(props: { amount: Amount; table?: Table; onChange(amount: Amount): void }) {
  const { amount, table, onChange } = props;
  const form = table && formsFor(table).find(({ id }) => id === 'count_distinct');
  const [column] = amount.distinct ?? [];
  return (
    <>
      <Fields>
        <CountField
          label="How many"
          value={amount.count}
          onChange={(count) => onChange({ ...amount, count })}
        />
        {form && (
          <Choice
            label="Count only different ones"
            checked={amount.distinct !== undefined}
            onChange={({ target }) => {
              const distinct = target.checked ? startSummary(form, table).args : undefined;
              onChange({ ...amount, distinct });
            }}
          />
        )}
      </Fields>
      {table && amount.distinct && (
        <ColumnSelect
          label="Different in"
          table={table}
          value={column?.kind === 'name' ? column.name.text : 'code'}
          onChange={(name) => onChange({ ...amount, distinct: [named(name)] })}
        />
      )}
    </>
  );
}

function optionsFor({ check, place, onChange }: SummaryPartProps): Option[] {
  const { lexicon, use } = place;
  const { value } = check;
  const table = lexicon.tableOf(value.rows.source);
  const amount = amountOf(check);

  const ask = (next: Amount) => onChange(withAmount(check, next));
  const summarise = (summary: Summary) => onChange(withSummary(check, summary, place));

  const group = 'How many';
  const operators = new Set<Amount['operator']>(['>=', '<=', '==', amount?.operator ?? '>=']);
  const amounts = [...operators].map((operator): Option => {
    const next = { ...amount, operator, count: amount?.count || 1 };
    const detail = <AmountFields amount={amount ?? next} table={table} onChange={ask} />;
    return { id: operator, group, label: AMOUNT_WORDS[operator], detail, choose: () => ask(next) };
  });

  const isOffered = ({ id, group: its }: SummaryForm) => {
    if (!amount && id === formOf(value.summary)?.id) return true;
    if (its === group) return mayStand(place) && id !== 'exists';
    return !id.startsWith(TIME_TO_EVENT) || (use !== 'variables' && lexicon.hasIndex);
  };
  // A single time, such as death, can be waited for but not counted.
  const isOneTime = !table && value.summary.method === TIME_TO_EVENT;
  const followed = isOneTime ? SUMMARIES.filter(({ id }) => id.startsWith(TIME_TO_EVENT)) : [];
  const summaries = (table ? formsFor(table) : followed).filter(isOffered).map((form): Option => {
    const hasFields = form.takes || form.picks || SUMMARY_SETTINGS.has(form.id);
    return {
      ...form,
      detail: hasFields && (
        <SummaryFields summary={value.summary} table={table!} onChange={summarise} />
      ),
      choose: () => summarise(startSummary(form, table!, value.summary)),
    };
  });
  if (isOneTime) return summaries;
  return [...amounts, { id: 'none', group, label: 'none', choose: () => ask(NONE) }, ...summaries];
}

function SummaryPanel(props: SummaryPartProps & { close(): void }) {
  const { check, close } = props;
  const amount = amountOf(check);
  const asked = amount && (isNone(amount) ? 'none' : amount.operator);
  const chosen = asked ?? formOf(check.value.summary)?.id;
  return (
    <>
      <Options compact options={optionsFor(props)} chosen={chosen} close={close} />
      <PanelEnd close={close} />
    </>
  );
}

/** The part before the rows: "at least 2", "no", "the highest", "the days until the first". */
export function SummaryPart(props: SummaryPartProps) {
  const { check, place } = props;
  const { summary, rows } = check.value;
  const amount = amountOf(check);
  const words = amount
    ? amountWords(amount)
    : summaryWords(summary, rows.source, place.lexicon).lead;
  return (
    <Part title="How many, or which" words={words} wide>
      {(close) => <SummaryPanel {...props} close={close} />}
    </Part>
  );
}
