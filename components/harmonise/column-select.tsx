import { findColumn } from '@/lib/harmonise/rules';
import type { SourceColumn } from '@/lib/harmonise/source';
import { shorten } from '@/lib/present/shorten';
import { Field, Select } from '../ui/field';

interface ColumnSelectProps {
  label: string;
  columns: SourceColumn[];
  value: string;
  onChange(reference: string): void;
}

export function ColumnSelect({ label, columns, value, onChange }: ColumnSelectProps) {
  const tables = [...new Set(columns.map(({ table }) => table))];
  const chosen = findColumn(columns, value);
  return (
    <Field label={label}>
      {(control) => (
        <Select
          {...control}
          value={chosen?.reference ?? value}
          onChange={({ target }) => onChange(target.value)}
        >
          <option value="">Choose a column…</option>
          {value !== '' && !chosen && <option>{value}</option>}
          {tables.map((table) => (
            <optgroup key={table.name} label={table.name}>
              {columns
                .filter((each) => each.table === table)
                .map(({ reference, column: { name, description } }) => (
                  <option key={reference} value={reference}>
                    {description ? `${name}: ${shorten(description, 60)}` : name}
                  </option>
                ))}
            </optgroup>
          ))}
        </Select>
      )}
    </Field>
  );
}
