'use client';

import Link from 'next/link';
import { usePathname } from 'next/navigation';
import { PERSON_ROLES, ROLE_NAMES, type PersonRole } from '@/lib/people/roles';
import { enterDemo, reloadAt, signOut } from '../api/auth';
import { useAction } from '../api/use-action';
import { Notifications } from '../review/notifications';
import { Button } from '../ui/button';
import { Failure } from '../ui/notice';
import { Logo } from './logo';
import { HOMES, placeAt, PLACES, type Place } from './places';
import { useSession } from './session';

function DemoControls() {
  const { person } = useSession();
  const become = useAction(async (role: PersonRole) => {
    await enterDemo(role);
    reloadAt(HOMES[role]);
  });
  return (
    <>
      <Failure error={become.error} />
      <div role="group" aria-label="Demo role" className="flex items-center gap-2">
        <span className="text-muted max-md:hidden">Demo, as</span>
        <div className="flex rounded-lg bg-canvas p-0.5 ring-1 ring-line">
          {PERSON_ROLES.map((role) => (
            <button
              key={role}
              type="button"
              aria-pressed={person.roles.includes(role)}
              onClick={() => become.mutate(role)}
              className="rounded-md px-2.5 py-1 font-medium text-muted hover:text-ink aria-pressed:bg-white aria-pressed:text-accent aria-pressed:shadow-sm"
            >
              {ROLE_NAMES[role]}
            </button>
          ))}
        </div>
      </div>
      <Link href="/first-account" className="link">
        Create your own account
      </Link>
    </>
  );
}

function AccountControls() {
  const { person } = useSession();
  const leave = useAction(async () => {
    await signOut();
    reloadAt('/sign-in');
  });
  return (
    <>
      <Failure error={leave.error} />
      <Link href="/account" prefetch={false} className="max-w-56 truncate link">
        {person.name}
      </Link>
      <Button busy={leave.isPending} onClick={() => leave.mutate()}>
        Sign out
      </Button>
    </>
  );
}

function Places(props: { label: string; places: Place[]; className: string }) {
  const here = placeAt(usePathname());
  return (
    <nav aria-label={props.label} className={`flex flex-wrap gap-1 ${props.className}`}>
      {props.places.map(({ name, href }) => (
        <Link
          key={href}
          href={href}
          // Pages are rendered on request, so this would cost two requests and save none.
          prefetch={false}
          aria-current={href === here?.href ? 'page' : undefined}
          className="rounded-md px-2.5 py-1.5 font-medium whitespace-nowrap text-muted hover:text-ink aria-[current]:bg-tint aria-[current]:text-accent-deep"
        >
          {name}
        </Link>
      ))}
    </nav>
  );
}

export function TopBar() {
  const { person, mode } = useSession();
  const own = PLACES.filter(({ role }) => !role || person.roles.includes(role));
  // With another role's places beside them, an admin's would not fit on one line.
  const apart = person.roles.length > 1 ? own.filter(({ role }) => role === 'admin') : [];
  const main = own.filter((place) => !apart.includes(place));
  return (
    <header className="relative flex min-h-14 flex-wrap items-center gap-x-6 gap-y-1 border-b border-line bg-white px-5 py-1.5">
      <Link href="/" prefetch={false}>
        <Logo />
      </Link>
      <Places label="Main" places={main} className="max-xl:order-1 max-xl:w-full xl:flex-1" />
      <div className="ml-auto flex flex-wrap items-center gap-x-4 gap-y-1 sm:**:[[role=dialog]]:-ml-4">
        {person.roles.some((role) => role !== 'admin') && <Notifications />}
        {mode === 'demo' ? <DemoControls /> : <AccountControls />}
      </div>
      {apart.length > 0 && (
        <Places
          label="Admin"
          places={apart}
          className="order-1 w-full border-t border-line pt-1 text-[13px]"
        />
      )}
    </header>
  );
}
