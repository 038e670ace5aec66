import { useEffect, useState } from 'react';
import { z } from 'zod';
import { EMPTY_RECIPE, recipeSchema } from '@/lib/harmonise/recipe';

const draftSchema = z.object({
  recipe: recipeSchema,
  name: z.string(),
  /** The dataset whose recipe was reopened. */
  versionOf: z.string().optional(),
  jobId: z.string().optional(),
});
export type Draft = z.output<typeof draftSchema>;

export const EMPTY_DRAFT: Draft = { recipe: EMPTY_RECIPE, name: '' };
export const HARMONISE_PATH = '/admin/datasets/harmonise';

// A recipe holds names and released labels, never a row, so the browser may keep it.
const keyFor = (personId: string) => `wardlab.recipe.${personId}`;

export function loadDraft(personId: string): Draft {
  try {
    return draftSchema.parse(JSON.parse(localStorage.getItem(keyFor(personId)) ?? ''));
  } catch {
    return EMPTY_DRAFT;
  }
}

/** False when the browser will not store it. */
export function storeDraft(personId: string, draft: Draft): boolean {
  try {
    localStorage.setItem(keyFor(personId), JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

export function useDraft(personId: string) {
  const [draft, setDraft] = useState(() => loadDraft(personId));
  useEffect(() => {
    if (storeDraft(personId, draft)) return;
    const warn = (event: BeforeUnloadEvent) => event.preventDefault();
    window.addEventListener('beforeunload', warn);
    return () => window.removeEventListener('beforeunload', warn);
  }, [personId, draft]);
  return [draft, setDraft] as const;
}
