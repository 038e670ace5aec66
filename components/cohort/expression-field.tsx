import type { Problem } from '@/lib/study/reading';
import { MAX_EXPRESSION_LENGTH } from '@/lib/study/spec';
import { Field, TextArea } from '../ui/field';

export function problemsAt(problems: Problem[], ...path: Problem['path']): Problem[] {
  return problems.filter((problem) => path.every((part, depth) => problem.path[depth] === part));
}

const CONTEXT = 24;

function Place({ text, span }: { text: string; span: NonNullable<Problem['span']> }) {
  const from = Math.max(0, span.start - CONTEXT);
  return (
    <code className="mt-0.5 block text-xs text-muted">
      {from > 0 && '…'}
      {text.slice(from, span.start)}
      <mark className="rounded-sm bg-red-100 text-red-900">{text.slice(span.start, span.end)}</mark>
      {text.slice(span.end, span.end + CONTEXT)}
      {span.end + CONTEXT < text.length && '…'}
    </code>
  );
}

/** What is wrong, with the offending part of `text` marked. */
export function Problems({ problems, text = '' }: { problems: Problem[]; text?: string }) {
  return problems.map(({ message, span }) => (
    <p key={message} role="status" className="text-[13px] text-red-800">
      {message}
      {span && span.end > span.start && <Place text={text} span={span} />}
    </p>
  ));
}

interface ExpressionFieldProps {
  label: string;
  value: string;
  placeholder?: string;
  invalid: boolean;
  onChange(text: string): void;
}

export function ExpressionField({ label, invalid, onChange, ...props }: ExpressionFieldProps) {
  return (
    <Field label={label}>
      {(control) => (
        <TextArea
          {...control}
          {...props}
          aria-invalid={invalid}
          maxLength={MAX_EXPRESSION_LENGTH}
          spellCheck={false}
          autoCapitalize="off"
          className="font-mono text-[13px]"
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  );
}
