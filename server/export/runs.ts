import type { Inline } from '@/lib/documents/model';
import { printable } from '@/lib/documents/printable';

/** A stretch of printed text in one style. */
export interface Run {
  text: string;
  style?: 'strong' | 'code' | 'blank';
}

/** "[1,3–5]" */
function citationMark(numbers: number[]): string {
  const ranges: number[][] = [];
  for (const number of [...new Set(numbers)].sort((a, b) => a - b)) {
    const last = ranges.at(-1);
    if (last?.at(-1) === number - 1) last.push(number);
    else ranges.push([number]);
  }
  const parts = ranges.map((range) =>
    range.length > 2 ? `${range[0]}–${range.at(-1)}` : range.join(','),
  );
  return `[${parts.join(',')}]`;
}

function runOf(inline: Exclude<Inline, { type: 'citation' }>): Run {
  const text = printable(inline.text);
  if (inline.type === 'blank') return { text: `[${text}]`, style: 'blank' };
  if (inline.type === 'fact') return { text: text.replaceAll('≈ ', '≈\u00a0') };
  return { text, style: inline.style };
}

/** What both formats print for some inlines. Neighbouring citations share one pair of brackets. */
export function toRuns(content: Inline[]): Run[] {
  const runs: Run[] = [];
  let cited: number[] = [];
  content.forEach((inline, position) => {
    if (inline.type !== 'citation') {
      runs.push(runOf(inline));
      return;
    }
    cited.push(inline.number);
    if (content[position + 1]?.type === 'citation') return;
    runs.push({ text: citationMark(cited) });
    cited = [];
  });
  return runs;
}
