function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

/** Prisma's code for a row that would break a unique key. */
export function isDuplicate(error: unknown): boolean {
  return hasCode(error, 'P2002');
}

/** Prisma's codes for a change to, or a reference to, a row that is not there. */
export function isMissingRow(error: unknown): boolean {
  return hasCode(error, 'P2003', 'P2025');
}
