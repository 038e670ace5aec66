import { X } from 'lucide-react';
import type { ReleasedColumn } from '@/lib/catalogue/profile';
import { classNames } from '@/lib/harmonise/classes';
import { CONVERSIONS, type Conversion } from '@/lib/harmonise/conversions';
import { COMBINATIONS, MAX_COMBINED, type RuleOf } from '@/lib/harmonise/recipe';
import { columnName, COMBINATION_NAMES } from '@/lib/harmonise/rule-words';
import type { SourceColumn } from '@/lib/harmonise/source';
import { formatNumber, markApproximate } from '@/lib/present/format';
import { Chip } from '../ui/button';
import { Field, Select, TextField } from '../ui/field';
import { ColumnSelect } from './column-select';
import { ListField } from './list-field';

function quartileHint(profile: ReleasedColumn | undefined): string | undefined {
  if (profile?.distribution.kind !== 'histogram') return undefined;
  const { q1, median, q3 } = profile.distribution.quartiles ?? {};
  const figures = [q1, median, q3].flatMap((figure) => figure ?? []).map(formatNumber);
  if (figures.length < 3) return undefined;
  return `Its quartiles: ${markApproximate(figures.join('; '), profile.precision)}`;
}

interface CutFieldsProps {
  rule: RuleOf<'cut'>;
  profile: ReleasedColumn | undefined;
  onChange(rule: RuleOf<'cut'>): void;
}

export function CutFields({ rule, profile, onChange }: CutFieldsProps) {
  const ranges = classNames(rule.breaks, rule.boundary);
  /** Names that were not typed follow the cut-points. */
  function recut(changes: Partial<Pick<RuleOf<'cut'>, 'breaks' | 'boundary'>>) {
    const next = { ...rule, ...changes };
    const names = classNames(next.breaks, next.boundary);
    const wereTyped = rule.classes.some((name, place) => name !== ranges[place]);
    const keepsNames = wereTyped && names.length === rule.classes.length;
    onChange({ ...next, classes: keepsNames ? rule.classes : names });
  }
  return (
    <div className="grid gap-3 sm:grid-cols-2">
      <ListField
        label="Cut-points"
        placeholder="Such as 20; 50"
        hint={quartileHint(profile)}
        kind="number"
        values={rule.breaks}
        onChange={(breaks) => recut({ breaks })}
      />
      <Field label="A value on a cut-point">
        {(control) => (
          <Select
            {...control}
            value={rule.boundary}
            onChange={({ target }) =>
              recut({ boundary: target.value === 'lower' ? 'lower' : 'upper' })
            }
          >
            <option value="upper">Goes in the class above</option>
            <option value="lower">Goes in the class below</option>
          </Select>
        )}
      </Field>
      {ranges.map((range, place) => (
        <TextField
          key={place}
          label={`Name for ${range}`}
          value={rule.classes[place] ?? ''}
          maxLength={300}
          onChange={({ target }) => {
            const classes = ranges.map((_, other) => rule.classes[other] ?? '');
            onChange({ ...rule, classes: classes.with(place, target.value) });
          }}
        />
      ))}
    </div>
  );
}

interface ConvertFieldsProps {
  rule: RuleOf<'convert'>;
  unit: string | undefined;
  onChange(rule: RuleOf<'convert'>, chosen?: Conversion): void;
}

function conversionName({ of, from, to }: Conversion): string {
  return `${of}: ${from} to ${to}`;
}

export function ConvertFields({ rule, unit, onChange }: ConvertFieldsProps) {
  const known = CONVERSIONS.find(
    ({ factor, offset, to }) => factor === rule.factor && offset === rule.offset && to === unit,
  );
  function choose(name: string) {
    const chosen = CONVERSIONS.find((conversion) => conversionName(conversion) === name);
    onChange({ ...rule, factor: chosen?.factor ?? '', offset: chosen?.offset ?? '0' }, chosen);
  }
  return (
    <>
      <Field label="Conversion">
        {(control) => (
          <Select
            {...control}
            value={known ? conversionName(known) : ''}
            onChange={({ target }) => choose(target.value)}
          >
            <option value="">A factor of your own</option>
            {CONVERSIONS.map(conversionName)
              .sort()
              .map((name) => (
                <option key={name}>{name}</option>
              ))}
          </Select>
        )}
      </Field>
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField
          label="Multiply by"
          value={rule.factor}
          maxLength={30}
          onChange={({ target }) => onChange({ ...rule, factor: target.value })}
        />
        <TextField
          label="Then add"
          value={rule.offset}
          maxLength={30}
          onChange={({ target }) => onChange({ ...rule, offset: target.value })}
        />
      </div>
    </>
  );
}

interface CombineFieldsProps {
  rule: RuleOf<'combine'>;
  columns: SourceColumn[];
  onChange(rule: RuleOf<'combine'>): void;
}

export function CombineFields({ rule, columns, onChange }: CombineFieldsProps) {
  const isTest = rule.how === 'any' || rule.how === 'all';
  return (
    <>
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {rule.columns.map((reference, place) => (
          <Chip
            key={place}
            aria-label={`Leave out ${columnName(reference)}`}
            onClick={() => onChange({ ...rule, columns: rule.columns.toSpliced(place, 1) })}
          >
            {columnName(reference)}
            <X aria-hidden className="size-3.5" />
          </Chip>
        ))}
      </div>
      {rule.columns.length < MAX_COMBINED && (
        <ColumnSelect
          label="Add a column"
          columns={columns.filter(({ reference }) => !rule.columns.includes(reference))}
          value=""
          onChange={(reference) => onChange({ ...rule, columns: [...rule.columns, reference] })}
        />
      )}
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="Result">
          {(control) => (
            <Select
              {...control}
              value={rule.how}
              onChange={({ target }) =>
                onChange({ ...rule, how: target.value as RuleOf<'combine'>['how'] })
              }
            >
              {COMBINATIONS.map((how) => (
                <option key={how} value={how}>
                  {COMBINATION_NAMES[how]}
                </option>
              ))}
            </Select>
          )}
        </Field>
        {isTest && (
          <TextField
            label="The value that means yes"
            value={rule.yes}
            maxLength={300}
            onChange={({ target }) => onChange({ ...rule, yes: target.value })}
          />
        )}
      </div>
    </>
  );
}
