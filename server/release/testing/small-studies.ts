import type { Policy } from '@/lib/disclosure/policy';
import { discloseStudy } from '@/lib/disclosure/study';
import type { Frame, FrameColumn } from '@/lib/study/frame';
import { studyResultsSchema, type DescribeResult } from '@/lib/study/results';
import { studySpecSchema } from '@/lib/study/spec';
import { tallyFrame } from '../../vault/summaries/frame';
import { keyedNoise } from '../noise';

export const K = 11;

type Value = number | boolean | string | null;

/** One entry. With no `id` it is a patient of its own. */
export interface Row {
  id?: string;
  removedAt?: number;
  unknownAt?: number;
  [column: string]: Value | undefined;
}

export function times(count: number, row: Row | ((place: number) => Row) = {}): Row[] {
  return Array.from({ length: count }, (_, place) =>
    typeof row === 'function' ? row(place) : row,
  );
}

export function policyOf(access: Policy['access'], secret = 'a secret'): Policy {
  return { access, minimumCell: K, noise: keyedNoise(secret) };
}

function columnOf(values: Value[]): FrameColumn {
  const kind = typeof (values.find((value) => value !== null) ?? 0);
  if (kind === 'string') {
    const levels = [...new Set(values)].filter((value) => value !== null) as string[];
    const codes = Int32Array.from(values, (value) => levels.indexOf(value as string));
    return { kind: 'category', levels, codes };
  }
  return {
    kind: kind as 'number' | 'boolean',
    values: Float64Array.from(values, (value) => (value === null ? NaN : Number(value))),
  };
}

export function frameOf(rows: Row[], names: string[]): Frame {
  const byId = new Map<string, Row[]>();
  rows.forEach((row, place) => {
    const id = row.id ?? String(place + 1);
    byId.set(id, [...(byId.get(id) ?? []), row]);
  });
  const entries = [...byId.values()].flatMap((own, person) => own.map((row) => ({ row, person })));
  const stayed = entries.filter(({ row }) => !row.removedAt);
  const criteria = Math.max(0, ...rows.map((row) => row.removedAt ?? row.unknownAt ?? 0));
  const columns = new Map(
    names.map((name) => [name, columnOf(stayed.map(({ row }) => row[name] ?? null))]),
  );
  return {
    personIds: [...byId.keys()],
    selection: {
      person: Int32Array.from(entries, ({ person }) => person),
      removedAt: Uint8Array.from(entries, ({ row }) => row.removedAt ?? 0),
      unknown: Array.from({ length: criteria }, (_, place) =>
        Int32Array.from(entries.keys()).filter((at) => entries[at].row.unknownAt === place + 1),
      ),
    },
    person: Int32Array.from(stayed, ({ person }) => person),
    columns,
    outcomes: columns,
  };
}

interface Options {
  variables?: string[];
  by?: string;
  outcome?: string;
}

/** Takes rows through the vault's tallies and the rules, as the gate does. */
export function release(rows: Row[], policy: Policy, options: Options = {}) {
  const { variables = ['x'], by, outcome } = options;
  const spec = studySpecSchema.parse({
    outcomes: outcome ? { [outcome]: 'true' } : {},
    analyses: { table: { kind: 'describe', variables, by } },
  });
  const frame = frameOf(rows, by ? [...variables, by] : variables);
  const stepLabels = ['Entered', ...frame.selection.unknown.map((_, place) => `Step ${place + 1}`)];
  const question = { spec, analyses: spec.analyses, stepLabels };
  const results = studyResultsSchema.parse(
    discloseStudy(tallyFrame(frame, spec, policy), question, policy),
  );
  return { ...results, table: results.analyses.table as DescribeResult };
}
