import {
  reviewSchema,
  type Findings,
  type Question,
  type Review,
  type Spelling,
} from '../dataset/questions';

/** The policy that the dataset is to have. */
export interface SpellingPolicy {
  isOpen: boolean;
  minimumCell: number;
  /** In lower case: columns that are closed in the dataset's earlier version. */
  closed?: string[];
}

/**
 * Spellings are the only values in a review. On a protected dataset one is shown only if enough
 * patients have it, with no count, and in an order that says nothing of how common it is.
 */
function discloseSpellings(all: Spelling[], policy: SpellingPolicy): Question['spellings'] {
  const allowed = all.filter(({ patients }) => policy.isOpen || patients >= policy.minimumCell);
  const texts = new Set(allowed.map(({ text }) => text));
  const shown = allowed
    // A common spelling can be merged into a rare one, which must not be named through it.
    .map(({ text, readAs }) => ({
      text,
      readAs: readAs === null || texts.has(readAs) ? readAs : text,
    }))
    .sort((a, b) => a.text.localeCompare(b.text, 'en'));
  return { shown, someHidden: shown.length < all.length };
}

/** With no policy, as on the command line, no spelling is shown. Unlisted fields are dropped. */
export function discloseFindings(findings: Findings, policy: SpellingPolicy | null): Review {
  const questions = findings.questions.map(({ spellings, ...question }) =>
    spellings && policy && !policy.closed?.includes(question.column?.toLowerCase() ?? '')
      ? { ...question, spellings: discloseSpellings(spellings, policy) }
      : question,
  );
  return reviewSchema.parse({ ...findings, questions });
}
