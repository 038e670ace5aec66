'use client';

import { useId } from 'react';
import { withColumnLabels } from '@/lib/study/check/check';
import { tableOf, withGrouping } from '@/lib/study/forms/edit';
import { labelOf } from '@/lib/study/spec';
import { useStudy } from '../study/study-context';
import { Select } from '../ui/field';

/** Chooses the variable whose levels head the columns of Table 1. */
export function CompareBy() {
  const { spec, editSpec, reading, readOnly } = useStudy();
  const id = useId();
  const table = tableOf(spec);
  if (!table || readOnly) return null;
  const groupings = table.variables.filter((name) => {
    const kind = reading.names[name]?.kind;
    return kind === 'category' || kind === 'boolean';
  });
  const names = [...new Set([...groupings, ...(table.by ? [table.by] : [])])];
  if (names.length === 0) return null;
  const labelled = withColumnLabels(spec, reading);
  return (
    <div className="flex max-w-full items-center gap-2">
      <label htmlFor={id} className="shrink-0 text-[13px] text-muted">
        Compare by
      </label>
      <div className="min-w-0">
        <Select
          id={id}
          className="w-full truncate"
          value={table.by ?? ''}
          onChange={({ target: { value } }) =>
            editSpec((current) => withGrouping(current, value || undefined))
          }
        >
          <option value="">None</option>
          {names.map((name) => (
            <option key={name} value={name}>
              {labelOf(labelled, name)}
            </option>
          ))}
        </Select>
      </div>
    </div>
  );
}
