// The figures of a statistical result that a passage may cite: those that its tables show.
import { factPath, valueAt } from '@/lib/present/fact-path';
import { formatCount, formatP } from '@/lib/present/format';
import { plainText } from '@/lib/present/prediction/finding';
import { inSentence } from '@/lib/present/statistics/numbers';
import { presentStatistics } from '@/lib/present/statistics/present';
import type { StatisticsInput } from '@/lib/present/statistics/subject';
import type { TableBlock } from '@/lib/present/table-one';
import { estimate } from '@/lib/study/kinds/fields';
import type { Fact } from '../facts';

function tableFacts({ columns, rows }: TableBlock, title: string): Fact[] {
  let parent = '';
  return rows.flatMap(({ cells: [first = [], ...cells], indented }) => {
    if (!indented) parent = plainText(first);
    const name = indented ? `${parent}: ${plainText(first)}` : parent;
    return cells.flatMap(([inline], place) => {
      if (inline?.type !== 'fact') return [];
      const label = `${title}: ${name}, ${columns[place + 1]!.heading}`.replaceAll(' (95% CI)', '');
      const unit = inline.path.endsWith('.riskDifference') ? ' percentage points' : '';
      return { path: inline.path, label, text: inline.text.replace(' (', `${unit} (95% CI `) };
    });
  });
}

/** Those that stand only in sentences. */
const OTHERS = [
  ['test.auroc', 'Test AUROC'],
  ['threshold', 'Least positive score'],
  ['entries', 'Number analysed'],
  ['patients', 'Patients analysed'],
  ['events', 'Events'],
  ['concordance', 'Concordance'],
  ['logRank.p', 'P, log-rank test'],
  ['gray.p', 'P, Gray’s test'],
  ['proportionalHazards.p', 'P, test of proportional hazards'],
] as const;

export function statisticsFacts(input: StatisticsInput): Fact[] {
  const { name, result, precision } = input;
  const { title, findings } = presentStatistics(input);
  const root = factPath('analyses', name);
  const valueOf = (path: string) => valueAt(result, path.slice(root.length + 1));
  const others = OTHERS.flatMap(([field, label]) => {
    const path = `${root}.${field}`;
    const value = valueOf(path);
    const interval = estimate.safeParse(value).data;
    if (interval) return { path, label: `${title}: ${label}`, text: inSentence(interval, 'index') };
    if (typeof value !== 'number') return [];
    const text = field.endsWith('.p') ? formatP(value) : formatCount(value, precision);
    return { path, label: `${title}: ${label}`, text };
  });
  const shown = findings
    .flatMap(({ table }) => (table ? tableFacts(table, title) : []))
    .filter(({ path }) => valueOf(path) !== null);
  // A checklist's first table is of its rules, which matter less than its test.
  const all = result.kind === 'checklist' ? [...others, ...shown] : [...shown, ...others];
  return [...new Map(all.map((each) => [each.path, each])).values()];
}
