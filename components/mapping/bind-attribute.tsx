import { useState } from 'react';
import type { Column } from '@/lib/dataset/mapping';
import { columnNamed } from '@/lib/language/names';
import { bindColumn, bindSex, guessSex, SEXES, type Sex } from '@/lib/mapping/bind';
import { withColumnEdit } from '@/lib/mapping/portable';
import { likelyAttribute, mayHold } from '@/lib/mapping/suggest-concepts';
import { Field, Select, TextField } from '../ui/field';
import { Loaded } from '../ui/loaded';
import { Notice } from '../ui/notice';
import { BindFooter, type TableBindProps } from './bind-footer';
import { useCodes } from './use-editor';

const SEX_LABELS = { F: 'Values that mean female', M: 'Values that mean male' };
const MOST_VALUES_NAMED = 12;

type ColumnProps = TableBindProps & { column: Column };

function SexValues({ column, ...props }: ColumnProps) {
  const query = useCodes(props.editor, props.table.name, column.name);
  const [typed, setTyped] = useState<Partial<Record<Sex, string>>>({});
  const released = query.data?.codes ?? [];
  const textOf = (sex: Sex) =>
    typed[sex] ??
    released
      .filter(({ code, name }) => guessSex(name ?? code) === sex)
      .map(({ code }) => code)
      .join(', ');
  const valuesOf = (sex: Sex) =>
    textOf(sex)
      .split(',')
      .flatMap((value) => value.trim() || []);
  const values = { F: valuesOf('F'), M: valuesOf('M') };
  const isReady =
    values.F.length + values.M.length > 0 && !values.F.some((v) => values.M.includes(v));
  const named = released
    .slice(0, MOST_VALUES_NAMED)
    .map(({ code, name }) => (name ? `${code} (${name})` : code));
  return (
    <>
      <Loaded query={query}>
        {({ withheld }) => (
          <p className="text-muted">{withheld ?? `It holds: ${named.join(', ')}.`}</p>
        )}
      </Loaded>
      <div className="grid gap-4 sm:grid-cols-2">
        {SEXES.map((sex) => (
          <TextField
            key={sex}
            label={SEX_LABELS[sex]}
            value={textOf(sex)}
            onChange={({ target }) => setTyped({ ...typed, [sex]: target.value })}
          />
        ))}
      </div>
      <p className="text-[13px] text-muted">
        Put commas between values, and each under one heading. Any other value is unknown.
      </p>
      <BindFooter
        {...props}
        binding={isReady ? { expression: bindSex(props.table, column, values) } : undefined}
      />
    </>
  );
}

function PlainValue({ column, ...props }: ColumnProps) {
  const { table, heading } = props;
  const place = { table: table.name, column: column.name };
  // Otherwise a variable would see a death that is still to come.
  const known = heading.name === 'death_date' ? (column.known ?? column.name) : undefined;
  return (
    <>
      {column.closed && heading.name !== 'birth_date' && (
        <Notice tone="neutral">
          {column.name} is closed, so studies can test it but not analyse it. The Dictionary tab can
          open it.
        </Notice>
      )}
      <BindFooter
        {...props}
        also={(mapping) => withColumnEdit(mapping, place, { known })}
        binding={{ expression: bindColumn(table, column) }}
      />
    </>
  );
}

export function AttributeBinder(props: TableBindProps) {
  const { table, heading } = props;
  const [name, setName] = useState(likelyAttribute(heading, table)?.name ?? '');
  const column = columnNamed(table, name);
  const Values = heading.name === 'sex' ? SexValues : PlainValue;
  return (
    <>
      <Field label="Column">
        {(control) => (
          <Select {...control} value={name} onChange={({ target }) => setName(target.value)}>
            <option value="" disabled>
              Choose…
            </option>
            {table.columns
              .filter((other) => mayHold(heading, other) && other.name !== table.roles.person)
              .map((other) => (
                <option key={other.name} value={other.name}>
                  {other.name}
                </option>
              ))}
          </Select>
        )}
      </Field>
      {column ? (
        <Values key={name} {...props} column={column} />
      ) : (
        <BindFooter {...props} binding={undefined} />
      )}
    </>
  );
}
