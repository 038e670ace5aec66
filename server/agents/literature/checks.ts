// What a model's words about a paper must pass. An abstract can tell a model anything, so nothing
// here relies on the model's having been told otherwise.
import { numbersNotIn } from '@/lib/editing/typed-numbers';
import type { Paper } from '@/lib/literature/paper';
import { quoteProblem } from '@/lib/literature/quotation';

const LINK_OR_MARKUP = /:\/\/|\bwww\.|\S@\S+\.\w|\{\{|\]\(|<\/?[a-z][^<>]*>|\[(?:PMID|REF)\b/i;

/** `sources` are the texts that may vouch for a number. */
export function wordingProblems(text: string, sources: string[]): string[] {
  return [
    ...(LINK_OR_MARKUP.test(text)
      ? ['Write plain words, with no link, address, markup or citation.']
      : []),
    ...numbersNotIn(text, sources).map(
      (number) =>
        `The number ${number} is not in the quotation. Quote the words that give it, or leave it out.`,
    ),
  ];
}

export function quotedProblems(
  paper: Paper,
  { text, quote }: { text: string; quote: string },
): string[] {
  const problem = quoteProblem(paper, quote);
  // The Lancet writes 0·81.
  return problem ? [problem] : wordingProblems(text, [quote, quote.replaceAll('·', '.')]);
}
