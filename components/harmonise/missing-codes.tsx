import type { ReleasedColumn } from '@/lib/catalogue/profile';
import type { Column } from '@/lib/dataset/mapping';
import { codesOf } from '@/lib/harmonise/preview';
import { levelWords } from '@/lib/harmonise/summary-lines';
import { Chip } from '../ui/button';
import { ListField } from './list-field';

const MOST_CHIPS = 12;

interface MissingCodesProps {
  codes: string[];
  column: Column | undefined;
  profile: ReleasedColumn | undefined;
  onChange(codes: string[]): void;
}

export function MissingCodes({ codes, column, profile, onChange }: MissingCodesProps) {
  if (column?.type === 'boolean') return null;
  const released = (column && codesOf(column, profile)) ?? [];
  const toggle = (code: string) =>
    onChange(codes.includes(code) ? codes.filter((other) => other !== code) : [...codes, code]);
  return (
    <div className="space-y-2">
      <ListField
        label="Codes that mean missing"
        placeholder="Such as 7; 9"
        values={codes}
        kind={!column || column.type === 'number' ? 'number' : 'category'}
        onChange={onChange}
      />
      {column && released.length > 0 && released.length <= MOST_CHIPS && (
        <div className="flex flex-wrap items-center gap-1.5">
          <span className="text-[13px] text-muted">Its values:</span>
          {released.map((code) => (
            <Chip key={code} aria-pressed={codes.includes(code)} onClick={() => toggle(code)}>
              {levelWords(code, column)}
            </Chip>
          ))}
        </div>
      )}
    </div>
  );
}
