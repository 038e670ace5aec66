/**
 * A model's warnings quote predictors as a study file names them, for the programs that read
 * results. A person is shown their labels. Words that have no label stay as they are.
 */
export function withLabels(warning: string, labelOf: (name: string) => string | undefined): string {
  return warning.replace(/"([^"]+)"/g, (quoted, name: string) => {
    const label = labelOf(name);
    return label === undefined ? quoted : `“${label}”`;
  });
}
