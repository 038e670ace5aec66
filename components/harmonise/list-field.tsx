import { useState, type ComponentProps } from 'react';
import { MAX_LEVELS } from '@/lib/harmonise/recipe';
import { splitValues } from '@/lib/study/forms/comparison';
import { TextField } from '../ui/field';

interface ListFieldProps extends Omit<ComponentProps<typeof TextField>, 'onChange'> {
  values: string[];
  kind: 'number' | 'category';
  onChange(values: string[]): void;
}

/** Several values in one box. What is typed stays as typed until the box is left. */
export function ListField({ values, kind, onChange, ...props }: ListFieldProps) {
  const [typed, setTyped] = useState<string>();
  return (
    <TextField
      {...props}
      value={typed ?? values.join('; ')}
      maxLength={300}
      onBlur={() => setTyped(undefined)}
      onChange={({ target: { value } }) => {
        setTyped(value);
        onChange(splitValues(value, kind).slice(0, MAX_LEVELS - 1));
      }}
    />
  );
}
