/** What an admin must type to delete a version's rows. */
export function purgePhrase(name: string, version: number): string {
  return `${name} version ${version}`;
}
