const RELEASE_NAMES: Record<string, string> = {
  run: 'Analysis',
  advice: 'Design checks',
  readiness: 'Checks before training',
  checklist: 'Draft of a checklist',
  standings: 'Ranking of an unfinished search',
  validation: 'Validation on a second dataset',
  cautions: 'Check for small differences',
  census: 'Size of a dataset',
  catalogue: 'Column profiles and codes',
  mapping: 'Check of a mapping',
  failure: 'A query that failed on the rows',
  import: 'Review of an import',
  optOuts: 'Opt-outs',
};

export function releaseName(kind: string): string {
  return RELEASE_NAMES[kind] ?? 'Counts and description';
}
