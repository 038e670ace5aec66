'use client';

import { useState, type ReactNode } from 'react';
import type { Lexicon } from '@/lib/builder/lexicon';
import {
  anchorsFor,
  dateOf,
  dayIn,
  isSameTime,
  joinMoment,
  splitMoment,
} from '@/lib/builder/moments';
import { duration, isBlank, isNumber, numberFrom } from '@/lib/builder/trees';
import { print } from '@/lib/language/syntax/print';
import type { Syntax } from '@/lib/language/syntax/syntax';
import { Input, Select } from '../ui/field';

interface FieldProps {
  label: string;
  value: Syntax;
  onChange(value: Syntax): void;
}

export function Fields({ children }: { children: ReactNode }) {
  return <div className="flex flex-wrap items-center gap-2">{children}</div>;
}

interface TypedFieldProps<Value> {
  label: string;
  start: string;
  /** Undefined for text that will not do. */
  read(typed: string): Value | undefined;
  advice: string;
  wide?: boolean;
  onChange(value: Value): void;
}

/** Keeps what is typed, and passes on only what can be read, so the sentence is always sound. */
export function TypedField<Value>(props: TypedFieldProps<Value>) {
  const { label, start, read, advice, wide, onChange } = props;
  const [typed, setTyped] = useState(start);
  const isWrong = typed.trim() !== '' && read(typed) === undefined;
  return (
    <>
      <Input
        aria-label={label}
        aria-invalid={isWrong}
        inputMode={wide ? 'text' : 'decimal'}
        autoComplete="off"
        maxLength={wide ? 1000 : 30}
        className={wide ? 'min-w-0 flex-1' : 'w-20'}
        value={typed}
        onChange={({ target }) => {
          setTyped(target.value);
          const value = read(target.value);
          if (value !== undefined) onChange(value);
        }}
      />
      {isWrong && (
        <p role="alert" className="order-last basis-full text-xs text-red-800">
          {advice}
        </p>
      )}
    </>
  );
}

export const NUMBER_ADVICE = 'Enter a number in digits, with a point for decimals: 1.5.';

export function NumberField({ label, value, onChange }: FieldProps) {
  const start = isNumber(value) ? print(value) : '';
  return <TypedField {...{ label, start, onChange }} read={numberFrom} advice={NUMBER_ADVICE} />;
}

export function CountField(props: { label: string; value: number; onChange(count: number): void }) {
  return (
    <TypedField
      label={props.label}
      start={String(props.value)}
      read={(typed) => (/^[1-9]\d{0,8}$/.test(typed.trim()) ? Number(typed) : undefined)}
      advice="Enter a whole number, 1 or more."
      onChange={props.onChange}
    />
  );
}

const UNITS = { min: 'minutes', h: 'hours', d: 'days', y: 'years of 365 days' };
const YEAR_DAYS = 365;

/** The language has no years, so they are written as whole days. */
function lengthOf(typed: string, unit: string): Syntax | undefined {
  const number = numberFrom(typed);
  if (number?.kind !== 'number') return undefined;
  if (unit !== 'y') return duration(number.spelling + unit);
  return lengthOf(String(Math.round(Number(number.spelling) * YEAR_DAYS)), 'd');
}

export function DurationField({ label, value, onChange }: FieldProps) {
  const [, spelt = '', written] = /^([\d.]+)(min|h|d)$/.exec(print(value)) ?? [];
  const [wanted, setWanted] = useState('d');
  const isYears = written === 'd' && wanted === 'y';
  const unit = isYears ? wanted : (written ?? wanted);
  const amount = isYears ? String(Math.round((100 * Number(spelt)) / YEAR_DAYS) / 100) : spelt;
  const read = (typed: string) => lengthOf(typed, unit);
  return (
    <>
      <TypedField {...{ label, read, onChange }} start={amount} advice={NUMBER_ADVICE} />
      <Select
        aria-label={`${label}, unit`}
        className="w-auto"
        value={unit}
        onChange={({ target }) => {
          setWanted(target.value);
          const length = lengthOf(amount, target.value);
          if (length) onChange(length);
        }}
      >
        {Object.entries(UNITS).map(([symbol, word]) => (
          <option key={symbol} value={symbol}>
            {word}
          </option>
        ))}
      </Select>
    </>
  );
}

const A_DATE = 'a date';

/** A time, or some length of time before or after one. */
export function MomentField(props: FieldProps & { lexicon: Lexicon; anchors?: Syntax[] }) {
  const { label, value, lexicon, onChange } = props;
  const { anchor, shift } = splitMoment(value);
  const day = dayIn(anchor);
  const offered = props.anchors ?? anchorsFor(lexicon);
  const [wantsDate, setWantsDate] = useState(offered.length === 0);
  const isDate = day !== undefined || (wantsDate && !lexicon.mapping.calendar);
  const isListed = offered.some((each) => isSameTime(each, anchor, lexicon));
  const anchors = isListed || day ? offered : [anchor, ...offered];
  const place = anchors.findIndex((each) => isSameTime(each, anchor, lexicon));

  function chooseAnchor(choice: string) {
    setWantsDate(choice === A_DATE);
    if (choice !== A_DATE) onChange(joinMoment({ anchor: anchors[Number(choice)]!, shift }));
  }

  function chooseShift(operator: string) {
    const length = shift?.length ?? duration('24h');
    const isShifted = operator === '+' || operator === '-';
    onChange(joinMoment({ anchor, shift: isShifted ? { operator, length } : undefined }));
  }

  return (
    <div role="group" aria-label={label} className="flex flex-wrap items-center gap-2">
      <span className="basis-full text-xs font-medium">{label}</span>
      {shift && (
        <DurationField
          label={`${label}, distance`}
          value={shift.length}
          onChange={(length) => onChange(joinMoment({ anchor, shift: { ...shift, length } }))}
        />
      )}
      {(shift || !isDate) && (
        <Select
          aria-label={`${label}, before or after`}
          className="w-auto"
          value={shift?.operator ?? ''}
          onChange={({ target }) => chooseShift(target.value)}
        >
          <option value="">exactly</option>
          <option value="-">before</option>
          <option value="+">after</option>
        </Select>
      )}
      <Select
        aria-label={`${label}, moment`}
        className="flex-1 basis-40"
        value={isDate ? A_DATE : place}
        onChange={({ target }) => chooseAnchor(target.value)}
      >
        {anchors.map((each, position) => (
          <option key={position} value={position} disabled={isBlank(each)}>
            {isBlank(each) ? 'Choose…' : lexicon.words(each)}
          </option>
        ))}
        {!lexicon.mapping.calendar && <option value={A_DATE}>the start of a date</option>}
      </Select>
      {isDate && (
        <Input
          type="date"
          aria-label={`${label}, date`}
          className="w-auto"
          max="9999-12-31"
          defaultValue={day}
          onChange={({ target }) => {
            if (target.value) onChange(joinMoment({ anchor: dateOf(target.value), shift }));
          }}
        />
      )}
    </div>
  );
}
