// Each result of a model has one sentence and one table, which the page and the report both draw.
import type { Inline } from '../../documents/model';
import { fact, inlines, type Phrase } from '../../documents/prose';
import type { AnyPredictionResult, Estimate } from '../../study/results';
import type { PathSegment } from '../fact-path';
import { formatAlike, formatFixed, formatInterval, formatPercent, NOT_AVAILABLE } from '../format';
import type { TableBlock } from '../table-one';

export interface Finding {
  title: string;
  sentence: Inline[];
  table: TableBlock | null;
}

export interface Subject<Result = AnyPredictionResult> {
  /** Where `result` stands in the study's results. */
  path: PathSegment[];
  result: Result;
  label: (name: string) => string;
  noun: { one: string; many: string };
}

/** Makes a fact of the text, at a place under the subject's own. */
export type Cite = (text: string, ...place: PathSegment[]) => Inline;

export function citing({ path }: { path: PathSegment[] }, ...under: PathSegment[]): Cite {
  return (text, ...place) =>
    text === NOT_AVAILABLE ? { type: 'text', text } : fact([...path, ...under, ...place], text);
}

export function plainText(sentence: Inline[]): string {
  return sentence.map((each) => ('text' in each ? each.text : '')).join('');
}

export function quoted({ label }: Pick<Subject, 'label'>, name: string): string {
  return `“${label(name)}”`;
}

interface TableParts {
  caption: string;
  /** Columns of words, and then columns of figures. */
  words: string[];
  figures: string[];
  rows: (Phrase[] | { indented: Phrase[] })[];
  note?: string;
}

export function tableOf({ caption, words, figures, rows, note }: TableParts): TableBlock {
  const columns = [
    ...words.map((heading) => ({ heading, align: 'left' as const })),
    ...figures.map((heading) => ({ heading, align: 'right' as const })),
  ];
  const cellsOf = (row: Phrase[]) => columns.map((_, place) => inlines(row[place] ?? ''));
  return {
    type: 'table',
    caption,
    columns,
    rows: rows.map((row) =>
      Array.isArray(row)
        ? { cells: cellsOf(row) }
        : { cells: cellsOf(row.indented), indented: true },
    ),
    ...(note && { note }),
  };
}

/** Where a model was judged, to follow "in". */
export function testedIn({ validation }: AnyPredictionResult): string {
  return validation?.kind === 'nested' ? 'nested cross-validation' : 'the test set';
}

/** A threshold with all its digits: "12.5%", "20%". */
export function formatRisk(risk: number): string {
  return `${Number((100 * risk).toPrecision(3))}%`;
}

export const formatShareOf = (share: number) => formatPercent(share, 1);

/** "61.2% (57.0 to 65.3)" */
export function shareCell(share: Estimate | null): string {
  if (!share) return NOT_AVAILABLE;
  const [low, high] = [share.low, share.high].map((each) => formatFixed(100 * each, 1));
  return `${formatShareOf(share.estimate)} (${low} to ${high})`;
}

/** "61.2% (95% CI 57.0 to 65.3)" */
export const shareInSentence = (share: Estimate) => shareCell(share).replace('(', '(95% CI ');

/** "0.674 (0.661 to 0.687)" */
export function estimateCell(estimate: Estimate | null | undefined, digits = 3): string {
  if (!estimate) return NOT_AVAILABLE;
  return `${formatFixed(estimate.estimate, digits)} (${formatInterval(estimate, digits)})`;
}

/** An estimate in the outcome's own unit, whatever its size. */
export function amountCell(amount: Estimate | null, lead = ''): string {
  if (!amount) return NOT_AVAILABLE;
  const [estimate, low, high] = formatAlike([amount.estimate, amount.low, amount.high]);
  return `${estimate} (${lead}${low} to ${high})`;
}

export const amountInSentence = (amount: Estimate) => amountCell(amount, '95% CI ');

export const AUROC_NOTE = 'AUROC, area under the receiver operating characteristic curve';
