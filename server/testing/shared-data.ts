import path from 'node:path';

const folder = process.env.WARDLAB_TEST_DATA;

/** Real public datasets and their right answers are kept outside the repository. */
export const hasSharedData = Boolean(folder);

export function sharedPath(...parts: string[]): string {
  return path.resolve(folder ?? '', ...parts);
}
