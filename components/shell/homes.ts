import type { PersonRole } from '@/lib/people/roles';

/** Where each role's work starts. */
export const HOMES: Record<PersonRole, string> = {
  clinician: '/studies',
  reviewer: '/reviews',
  admin: '/admin/datasets',
};
