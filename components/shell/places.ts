import type { PersonRole } from '@/lib/people/roles';

/** Where each role's work starts. */
export const HOMES: Record<PersonRole, string> = {
  clinician: '/studies',
  reviewer: '/reviews',
  admin: '/admin/datasets',
};

export interface Place {
  name: string;
  href: string;
  /** Without one, it is everyone's. */
  role?: PersonRole;
  /** Pages that are reached from it, though their addresses lie elsewhere. */
  also?: string[];
}

export const PLACES: Place[] = [
  { name: 'Home', href: '/' },
  { name: 'Studies', href: HOMES.clinician, role: 'clinician' },
  { name: 'Explore data', href: '/datasets', role: 'clinician' },
  { name: 'Skills', href: '/skills', role: 'clinician', also: ['/guidelines', '/skill-drafts'] },
  { name: 'Audits', href: '/audits', role: 'clinician' },
  { name: 'Code lists', href: '/code-lists', role: 'clinician' },
  { name: 'Reviews', href: HOMES.reviewer, role: 'reviewer' },
  { name: 'Datasets', href: HOMES.admin, role: 'admin' },
  { name: 'People', href: '/admin/people', role: 'admin' },
  { name: 'Models', href: '/admin/models', role: 'admin' },
  { name: 'Template', href: '/admin/template', role: 'admin' },
  { name: 'Case review', href: '/admin/case-review', role: 'admin' },
  { name: 'Ledger', href: '/admin/ledger', role: 'admin' },
  { name: 'Audit log', href: '/admin/audit', role: 'admin' },
];

export function placeAt(pathname: string): Place | undefined {
  const holds = (href: string) => pathname === href || pathname.startsWith(`${href}/`);
  return PLACES.find(({ href, also = [] }) => [href, ...also].some(holds));
}

/** The role that a page needs and these roles lack. A study's members may read its protocols. */
export function missingRole(pathname: string, roles: PersonRole[]): PersonRole | undefined {
  const role = placeAt(pathname)?.role;
  const isProtocol = pathname.startsWith(`${HOMES.reviewer}/`);
  if (isProtocol && roles.includes('clinician')) return undefined;
  return role && !roles.includes(role) ? role : undefined;
}
