export const ROLE_NAMES = { clinician: 'Clinician', reviewer: 'Reviewer', admin: 'Admin' } as const;
export type PersonRole = keyof typeof ROLE_NAMES;
export const PERSON_ROLES = Object.keys(ROLE_NAMES) as [PersonRole, ...PersonRole[]];

export const MIN_PASSWORD_LENGTH = 12;
export const MAX_PASSWORD_LENGTH = 128;

/** The signed-in person on whose behalf something is done. */
export interface Actor {
  id: string;
  name: string;
  roles: PersonRole[];
}
