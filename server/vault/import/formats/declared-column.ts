import type { DeclaredColumn } from './types';

/** Leaves out whatever the file left empty. */
export function declaredColumn(found: {
  description: string;
  type: DeclaredColumn['type'];
  labels?: [value: string, label: string][];
  missingCodes?: string[];
}): DeclaredColumn {
  const { description, type } = found;
  const labels = found.labels?.filter(([value, label]) => value !== '' && label !== '') ?? [];
  const missingCodes = found.missingCodes?.filter((code) => code !== '') ?? [];
  return {
    ...(description && { description }),
    ...(type && { type }),
    ...(labels.length > 0 && { valueLabels: Object.fromEntries(labels) }),
    ...(missingCodes.length > 0 && { missingCodes }),
  };
}
