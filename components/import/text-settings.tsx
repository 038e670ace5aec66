'use client';

import { ENCODINGS } from '@/lib/dataset/encodings';
import { Button } from '../ui/button';
import { Field, Select } from '../ui/field';
import { Disclosure } from './disclosure';
import type { Answering } from './use-draft';

const SEPARATORS = { ',': 'Comma', ';': 'Semicolon', tab: 'Tab', '|': 'Vertical bar' };
const SETTINGS = [
  { key: 'encoding', label: 'Encoding', choices: ENCODINGS },
  { key: 'separator', label: 'Between fields', choices: SEPARATORS },
] as const;

/** For when what was detected is wrong, or an answer has led nowhere. */
export function TextSettings({ answers, answer, open }: Answering & { open: boolean }) {
  return (
    <Disclosure summary="Not read as you expected?" open={open}>
      <div className="grid max-w-3xl items-end gap-4 sm:grid-cols-[1fr_1fr_auto]">
        {SETTINGS.map(({ key, label, choices }) => (
          <Field key={key} label={label}>
            {(control) => (
              <Select
                {...control}
                value={answers[key] ?? ''}
                onChange={({ target }) => answer([key], target.value || undefined)}
              >
                <option value="">Detect it</option>
                {Object.entries(choices).map(([value, name]) => (
                  <option key={value} value={value}>
                    {name}
                  </option>
                ))}
              </Select>
            )}
          </Field>
        ))}
        {/* Every other answer depends on the encoding, and goes with it. */}
        <Button
          disabled={Object.keys(answers).length === 0}
          onClick={() => answer(['encoding'], undefined)}
        >
          Clear all answers
        </Button>
      </div>
    </Disclosure>
  );
}
