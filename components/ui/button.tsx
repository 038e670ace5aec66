import clsx from 'clsx';
import { LoaderCircle, Plus, type LucideIcon } from 'lucide-react';
import Link from 'next/link';
import type { ComponentProps } from 'react';

const LOOKS = {
  primary: 'border-accent bg-accent text-white not-disabled:hover:bg-accent-deep',
  plain: 'border-line bg-white text-ink shadow-xs not-disabled:hover:bg-canvas',
  quiet: 'border-transparent text-accent not-disabled:hover:bg-tint',
};
type Look = keyof typeof LOOKS;

function buttonClass(look: Look, className?: string): string {
  return clsx(
    'inline-flex min-h-9 items-center justify-center gap-2 rounded-lg border px-3.5 py-1.5 font-medium transition-colors disabled:opacity-55',
    LOOKS[look],
    className,
  );
}

export function Spinner() {
  return <LoaderCircle aria-hidden className="size-4 shrink-0 motion-safe:animate-spin" />;
}

interface ButtonProps extends ComponentProps<'button'> {
  look?: Look;
  icon?: LucideIcon;
  busy?: boolean;
}

export function Button({ look = 'plain', icon: Icon, busy, children, ...props }: ButtonProps) {
  return (
    <button
      type="button"
      {...props}
      disabled={props.disabled || busy}
      className={buttonClass(look, props.className)}
    >
      {busy ? <Spinner /> : Icon && <Icon aria-hidden className="size-4 shrink-0" />}
      {children}
    </button>
  );
}

export function ButtonLink({
  look = 'plain',
  ...props
}: ComponentProps<typeof Link> & { look?: Look }) {
  return <Link prefetch={false} {...props} className={buttonClass(look, props.className)} />;
}

interface SmallButtonProps extends ComponentProps<'button'> {
  icon?: LucideIcon;
  /** Tells it from others of its name, for those who cannot see where it stands. */
  about?: string;
}

export function SmallButton({ icon: Icon, about, children, ...props }: SmallButtonProps) {
  return (
    <button
      type="button"
      {...props}
      className="relative flex min-h-6 shrink-0 items-center gap-1 rounded-md px-1.5 text-[13px] text-accent hover:bg-tint"
    >
      {Icon && <Icon aria-hidden className="size-3.5" />}
      {children}
      {about && <span className="sr-only"> {about}</span>}
    </button>
  );
}

export function IconButton({
  icon: Icon,
  label,
  ...props
}: ComponentProps<'button'> & { icon: LucideIcon; label: string }) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      {...props}
      className="grid size-7 shrink-0 place-items-center rounded-md text-muted not-disabled:hover:bg-tint not-disabled:hover:text-accent disabled:opacity-30 aria-expanded:bg-tint aria-expanded:text-accent"
    >
      <Icon aria-hidden className="size-4" />
    </button>
  );
}

/** A ready-made choice. With `adds`, it puts something into a list. */
export function Chip({ adds, children, ...props }: ComponentProps<'button'> & { adds?: boolean }) {
  return (
    <button
      type="button"
      {...props}
      className="inline-flex min-h-7 items-center gap-1 rounded-full border border-line bg-white px-2.5 py-0.5 text-left text-[13px] not-disabled:hover:border-accent not-disabled:hover:text-accent aria-pressed:border-accent aria-pressed:bg-tint aria-pressed:text-accent-deep"
    >
      {adds && <Plus aria-hidden className="size-3.5 shrink-0 text-accent" />}
      {children}
    </button>
  );
}
