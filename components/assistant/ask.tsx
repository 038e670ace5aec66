'use client';

import { Sparkles } from 'lucide-react';
import type { ComponentProps } from 'react';
import { Button } from '../ui/button';
import { Field, TextArea, withFields } from '../ui/field';
import { Failure } from '../ui/notice';

interface Asking<Input> {
  mutate(input: Input): void;
  isPending: boolean;
  error: unknown;
}

export function AskButton({
  asking,
  ...props
}: ComponentProps<typeof Button> & { asking: Asking<void> }) {
  return (
    <>
      <Button icon={Sparkles} busy={asking.isPending} onClick={() => asking.mutate()} {...props} />
      <Failure error={asking.error} />
    </>
  );
}

interface AskFormProps {
  asking: Asking<string>;
  label: string;
  placeholder: string;
  action: string;
}

export function AskForm({ asking, label, placeholder, action }: AskFormProps) {
  return (
    <form className="space-y-3" onSubmit={withFields((field) => asking.mutate(field('request')))}>
      <Field label={label}>
        {(control) => (
          <TextArea
            {...control}
            name="request"
            placeholder={placeholder}
            maxLength={2000}
            className="min-h-20"
            required
          />
        )}
      </Field>
      <Button type="submit" icon={Sparkles} busy={asking.isPending} className="w-full">
        {action}
      </Button>
      <Failure error={asking.error} />
    </form>
  );
}
