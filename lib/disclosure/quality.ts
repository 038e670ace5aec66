import type { Check, FaultTally, QualityTally } from '../catalogue/quality/check';
import type { Finding } from '../catalogue/quality/report';
import { quoted, wordFault } from '../catalogue/quality/wording';
import type { Table } from '../dataset/mapping';
import { formatCount, formatList } from '../present/format';
import { countOf } from './counts';
import { isLarge, type Policy } from './policy';
import { precisionOf } from './study';

/** When so much of a column is out of bounds, its name has misled us: `hr` may be hours. */
const MOST_IMPLAUSIBLE_SHARE = 0.3;

function isWorthReporting({ check, failed, passed }: FaultTally, policy: Policy): boolean {
  if (failed.entries === 0) return false;
  if (check.kind === 'twoScales') return passed.entries > 0;
  // The finding quotes the word, so it must be one that the column's profile would show.
  if (check.kind === 'missingWord') return isLarge(failed, policy) && isLarge(passed, policy);
  if (check.kind !== 'implausible' || check.measurement) return true;
  return failed.entries <= MOST_IMPLAUSIBLE_SHARE * (failed.entries + passed.entries);
}

/** A count is hidden when it is small, and when the rows that passed are, which a total would give. */
function amountOf({ failed, passed }: FaultTally, policy: Policy) {
  if (!isLarge(failed, policy)) {
    return { rows: null, words: `For fewer than ${policy.minimumCell} patients` };
  }
  if (!isLarge(passed, policy)) return { rows: null, words: 'In all or nearly all rows' };
  const rows = countOf(failed, policy);
  const count = formatCount(rows, precisionOf(policy));
  return { rows, words: `In ${count} ${rows === 1 ? 'row' : 'rows'}` };
}

function remedyFor(check: Check): Finding['remedy'] {
  if (check.kind === 'missingWord') return { column: check.column, missingCodes: [check.word] };
  if (check.kind !== 'missingCodes') return null;
  return { column: check.column, missingCodes: check.codes.map(String) };
}

function findingOf(fault: FaultTally, table: Table, policy: Policy): Finding {
  const { check } = fault;
  const { rows, words } = amountOf(fault, policy);
  const [wrong, nextStep] = wordFault(fault, table);
  return {
    kind: check.kind,
    severity: check.kind === 'missingWord' ? 'note' : 'problem',
    columns: 'column' in check ? [check.column] : [],
    rows,
    sentence: `${words}, ${wrong}.`,
    nextStep,
    remedy: remedyFor(check),
  };
}

/** One wording for "all" and "all but a few", so that it does not tell them apart. */
function columnsNote(kind: 'empty' | 'constant', columns: string[], policy: Policy): Finding[] {
  if (columns.length === 0) return [];
  const subject = `${formatList(columns.map(quoted))} ${columns.length === 1 ? 'is' : 'are'}`;
  const state = kind === 'empty' ? 'empty' : 'the same in every row';
  const nearly =
    policy.access === 'open'
      ? ''
      : `, or nearly so: fewer than ${policy.minimumCell} patients differ`;
  const nextStep =
    kind === 'empty'
      ? 'If values were expected, check the extract and the column’s type.'
      : 'A column that does not vary cannot describe or predict anything. Leave it out of studies.';
  const sentence = `${subject} ${state}${nearly}.`;
  return [{ kind, severity: 'note', columns, rows: null, sentence, nextStep, remedy: null }];
}

/** Problems first, and then notes. */
export function discloseQuality(tally: QualityTally, table: Table, policy: Policy): Finding[] {
  const isNote = ({ severity }: Finding) => Number(severity === 'note');
  return [
    ...tally.faults
      .filter((fault) => isWorthReporting(fault, policy))
      .map((fault) => findingOf(fault, table, policy)),
    ...columnsNote('empty', tally.empty, policy),
    ...columnsNote('constant', tally.constant, policy),
  ].sort((a, b) => isNote(a) - isNote(b));
}
