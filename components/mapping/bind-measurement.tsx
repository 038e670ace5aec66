import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { columnNamed } from '@/lib/language/names';
import { bindMeasurement } from '@/lib/mapping/bind';
import { MOST_CODES_CHECKED, type MeasuredValues } from '@/lib/mapping/codes';
import { isSame, tableNamed } from '@/lib/mapping/parts';
import { converted, doubtAbout, optionFor, unitOptions } from '@/lib/mapping/units';
import { formatCount, formatNumber, markApproximate } from '@/lib/present/format';
import { api } from '../api/client';
import { Choice, Input, Select } from '../ui/field';
import { Loaded } from '../ui/loaded';
import { Notice, Warnings } from '../ui/notice';
import { Table } from '../ui/table';
import { BindFooter, type TableBindProps } from './bind-footer';
import { CodePicker, useChosenCodes } from './code-picker';

const LEFT_OUT = 'leave out';
const BY_FACTOR = 'by a factor';

/** A known unit's name or one of the two above, and the factor as it was typed. */
interface Reading {
  choice: string;
  factor: string;
}

interface UnitsProps extends TableBindProps {
  chosen: string[];
  values: MeasuredValues;
}

/** What it has been bound with, or else what the spelling of the unit says. */
function firstReading({ heading, existing, table }: TableBindProps, unit?: string): Reading {
  const scale = existing?.scales?.find((known) => known.unit === unit);
  if (scale) {
    const same = unitOptions(heading).find(({ factor }) => factor === scale.factor);
    return { choice: same?.unit ?? BY_FACTOR, factor: String(scale.factor) };
  }
  const spelling = unit ?? columnNamed(table, table.roles.value)?.unit ?? '';
  return { choice: optionFor(heading, spelling)?.unit ?? '', factor: '1' };
}

function Units({ chosen, values, ...props }: UnitsProps) {
  const { heading, table } = props;
  const [readings, setReadings] = useState(new Map<string | undefined, Reading>());
  const [ignoresUnits, setIgnoresUnits] = useState(false);
  const options = unitOptions(heading);
  const isByUnit = values.units.length > 0 && !ignoresUnits;

  const lines = (isByUnit ? values.units : [{ ...values, unit: undefined }]).map((line) => {
    const reading = readings.get(line.unit) ?? firstReading(props, line.unit);
    const typed = reading.choice === BY_FACTOR && Number(reading.factor) > 0;
    const known = options.find(({ unit }) => unit === reading.choice);
    const { factor, offset } = known ?? { factor: Number(reading.factor), offset: undefined };
    const scale = known || typed ? { unit: line.unit, factor, offset } : undefined;
    return { ...line, reading, scale };
  });
  const scales = lines.flatMap(({ scale }) => scale ?? []);
  const isSettled = lines.every(({ scale, reading }) => scale ?? reading.choice === LEFT_OUT);
  const doubts = lines.flatMap(({ median, scale }) =>
    scale && median !== null ? (doubtAbout(heading, median, scale) ?? []) : [],
  );
  const figure = (value: number | null) =>
    value === null ? 'hidden' : markApproximate(formatNumber(value), values.precision);

  const rows = lines.map(({ unit, rows: count, median, reading, scale }) => {
    const change = (part: Partial<Reading>) =>
      setReadings(new Map(readings).set(unit, { ...reading, ...part }));
    return [
      <span key="unit" className="leading-9 font-medium">
        {unit ?? 'All rows'}
      </span>,
      <span key="rows" className="leading-9">
        {formatCount(count, values.precision)}
      </span>,
      <span key="median" className="leading-9">
        {figure(median)}
      </span>,
      <div key="reading" className="flex gap-2">
        <Select
          aria-label={unit ? `Read ${unit} as` : 'Unit of the values'}
          value={reading.choice}
          onChange={({ target }) => change({ choice: target.value })}
        >
          <option value="" disabled>
            Choose…
          </option>
          {options.map((option) => (
            <option key={option.unit}>{option.unit}</option>
          ))}
          <option value={BY_FACTOR}>Multiply by…</option>
          {unit !== undefined && <option value={LEFT_OUT}>Leave these out</option>}
        </Select>
        {reading.choice === BY_FACTOR && (
          <Input
            aria-label={`Factor for ${unit ?? 'the values'}`}
            className="w-24"
            inputMode="decimal"
            value={reading.factor}
            aria-invalid={!scale}
            onChange={({ target }) => change({ factor: target.value })}
          />
        )}
      </div>,
      <span key="result" className="leading-9 font-medium">
        {scale && figure(median === null ? null : converted(median, scale))}
      </span>,
    ];
  });

  const right = (heading: string) => ({ heading, align: 'right' as const });
  const result = heading.unit ? `Median in ${heading.unit}` : 'Converted';
  return (
    <>
      <Table
        label="Units"
        columns={['Recorded unit', right('Rows'), right('Median'), 'Read as', right(result)]}
        rows={rows}
      />
      {values.units.length > 0 && (
        <Choice
          label="Ignore the unit column, as all these rows are in one unit"
          hint={
            isByUnit &&
            `Otherwise rows with no unit, or one not listed, are left out. In all, ${formatCount(values.rows, values.precision)} rows have a value.`
          }
          checked={ignoresUnits}
          onChange={({ target }) => setIgnoresUnits(target.checked)}
        />
      )}
      <Warnings warnings={[...new Set(doubts)]} />
      <BindFooter
        {...props}
        isDoubted={doubts.length > 0}
        binding={
          isSettled && scales.length > 0 ? bindMeasurement(table, chosen, scales) : undefined
        }
      />
    </>
  );
}

function CheckedUnits(props: TableBindProps & { chosen: string[] }) {
  const { editor, table, chosen } = props;
  const input = { ...editor.target, table: table.name, codes: chosen };
  const query = useQuery({ ...api.measureCodes.queryOptions(input), gcTime: 0 });
  return (
    <Loaded query={query} waiting="Checking units and values…">
      {(values) => <Units {...props} values={values} />}
    </Loaded>
  );
}

export function MeasurementBinder(props: TableBindProps) {
  const { editor, table } = props;
  const picker = useChosenCodes(props);
  const { codes } = picker;
  const measuredBy = ({ roles, columns }: typeof table) =>
    [roles.code, roles.value, roles.unit].map((name) => columns.find((c) => c.name === name));
  if (!isSame(measuredBy(table), measuredBy(tableNamed(editor.base, table.name)!))) {
    return (
      <Notice tone="caution">
        Save the roles of {table.name} first, so that its units and values can be checked.
      </Notice>
    );
  }
  const hasCodes = table.roles.code !== undefined;
  const isChosen = !hasCodes || (codes.length > 0 && codes.length <= MOST_CODES_CHECKED);
  return (
    <>
      {hasCodes && (
        <CodePicker
          {...picker}
          hint={`Up to ${MOST_CODES_CHECKED}, each exactly as it is recorded.`}
        />
      )}
      {isChosen ? (
        <CheckedUnits {...props} chosen={codes} />
      ) : (
        <BindFooter {...props} binding={undefined} />
      )}
    </>
  );
}
