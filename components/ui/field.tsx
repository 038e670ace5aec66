import clsx from 'clsx';
import { useId, type ComponentProps, type FormEvent, type ReactNode } from 'react';

const CONTROL =
  'min-h-9 rounded-lg border border-edge bg-white px-3 py-1.5 placeholder:text-muted focus-visible:outline-offset-0 disabled:border-line disabled:bg-canvas aria-invalid:border-red-700';

export function Input(props: ComponentProps<'input'>) {
  return <input {...props} className={clsx(CONTROL, props.className ?? 'w-full')} />;
}

export function Select(props: ComponentProps<'select'>) {
  return <select {...props} className={clsx(CONTROL, 'min-w-0', props.className ?? 'w-full')} />;
}

export function TextArea(props: ComponentProps<'textarea'>) {
  return (
    <textarea
      {...props}
      className={clsx(CONTROL, 'block field-sizing-content w-full leading-6', props.className)}
    />
  );
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  children: (control: { id: string; 'aria-describedby'?: string }) => ReactNode;
}

export function Field({ label, hint, children }: FieldProps) {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className="min-w-0 space-y-1.5">
      <label htmlFor={id} className="block font-medium">
        {label}
      </label>
      {children({ id, 'aria-describedby': hintId })}
      {hint && (
        <p id={hintId} className="text-[13px] text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

export function TextField({
  label,
  hint,
  ...props
}: ComponentProps<'input'> & Omit<FieldProps, 'children'>) {
  return (
    <Field label={label} hint={hint}>
      {(control) => <Input {...control} {...props} />}
    </Field>
  );
}

/** A checkbox or a radio button, with its label. */
export function Choice({
  label,
  hint,
  ...props
}: ComponentProps<'input'> & { label: ReactNode; hint?: ReactNode }) {
  return (
    <label className="flex min-h-6 min-w-0 items-start gap-2.5">
      <input type="checkbox" {...props} className="mt-0.5" />
      <span className="min-w-0 wrap-anywhere">
        {label}
        {hint && <span className="block text-[13px] text-muted">{hint}</span>}
      </span>
    </label>
  );
}

/** An `onSubmit` that hands over a reader of the form's named fields. */
export function withFields(
  submit: (field: (name: string) => string, form: HTMLFormElement) => void,
) {
  return (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    submit((name) => String(data.get(name) ?? ''), event.currentTarget);
  };
}
