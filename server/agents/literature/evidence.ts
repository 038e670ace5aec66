import { z } from 'zod';
import { COLUMN_IDS, COLUMNS, MAX_CELL_LENGTH } from '@/lib/literature/evidence';
import type { Column, EvidenceEdit } from '@/lib/literature/evidence';
import { abstractText, type Paper } from '@/lib/literature/paper';
import { MAX_QUOTE_LENGTH } from '@/lib/literature/quotation';
import { shorten } from '@/lib/present/shorten';
import { Refusal } from '@/lib/refusal';
import type { AgentContext } from '../context';
import { quotedProblems } from './checks';
import { dataBlock } from '../prompt';
import { runAgent, unlessProblems } from '../run-agent';

const ABSTRACT_BUDGET = 8000;

const replySchema = z.object({
  cells: z
    .array(
      z.object({
        column: z.enum(COLUMN_IDS),
        text: z.string().trim().max(MAX_CELL_LENGTH),
        quote: z.string().trim().max(MAX_QUOTE_LENGTH),
      }),
    )
    .max(2 * COLUMN_IDS.length),
});

/**
 * Cells of one paper's row, each with words that are really in its record. A request holds one
 * paper, so that it fits a small context and no abstract can touch another paper's row.
 */
export async function proposeEvidence(
  context: AgentContext,
  paper: Paper,
  columns: Column[],
): Promise<EvidenceEdit[]> {
  if (paper.abstract.length === 0) {
    throw new Refusal(
      'That paper has no abstract for the model to quote. Fill in its row by hand.',
    );
  }
  if (columns.length === 0) return [];
  const wanted = columns.map((column) => `${column}: ${COLUMNS[column].hint}.`);

  return runAgent(context, {
    name: 'evidence',
    instructions: `Fill in one paper's row of an evidence table, from its record alone.
For each column, text is a summary of at most 25 words, and quote is the one unbroken passage of the record that shows it, copied exactly. Every number in text must be in quote.
Leave out a column that the record does not answer.`,
    shape: { cells: [{ column: 'patient', text: '...', quote: '...' }] },
    material: [
      dataBlock('record', `${paper.title}\n${shorten(abstractText(paper), ABSTRACT_BUDGET)}`),
      `Fill in these columns:\n${wanted.join('\n')}`,
    ],
    schema: replySchema,
    check({ cells }) {
      // A cell with no quotation at all is how a small model says "not reported".
      const given = columns.flatMap(
        (column) => cells.find((cell) => cell.column === column && cell.text && cell.quote) ?? [],
      );
      const edits = given.map(({ column, text, quote }): EvidenceEdit => ({
        paperId: paper.id,
        column,
        cell: { text, quote, origin: 'model' },
      }));
      const problems = given.flatMap((cell) =>
        quotedProblems(paper, cell).map((problem) => `${cell.column}: ${problem}`),
      );
      return unlessProblems(edits, problems);
    },
  });
}
