import type { Moment, Run, Value } from './machine';
import { partsOf, type Term } from '../term';

/** Works a term out once for each entry, and again when `at` moves an index that it uses. */
export function remembered(run: Run, { usesIndex }: Term, moment: Moment): Run {
  let turn = -1;
  let index: number | null = null;
  let value: Value = null;
  return () => {
    if (turn !== moment.turn || (usesIndex && index !== moment.index)) {
      value = run();
      ({ turn, index } = moment);
    }
    return value;
  };
}

const RUN_EACH_PART_ONCE: Term['kind'][] = [
  ...(['call', 'arithmetic', 'compare', 'logic', 'not', 'negate', 'field'] as const),
  ...(['window', 'between', 'pick', 'exists', 'count'] as const),
];

/** The parts that a term runs at most once each time that it is run. */
function partsRunOnce(term: Term): Term[] {
  if (RUN_EACH_PART_ONCE.includes(term.kind)) return partsOf(term);
  if (term.kind === 'at') return [term.time];
  return 'rows' in term ? [term.rows] : [];
}

/**
 * Finds the parts that only a remembered term runs, and that go stale exactly when it does. To
 * remember those too would never save a run, and they are most of the steps in a clinical score.
 */
export class Cover {
  private readonly uses = new Map<Term, number>();
  private readonly meanings = new Set<Term>();
  private readonly covered = new Set<Term>();

  /** To be called for each whole expression, before it is compiled. */
  count(term: Term): void {
    const uses = this.uses.get(term) ?? 0;
    this.uses.set(term, uses + 1);
    if (uses > 0) return;
    if (term.kind === 'reference') {
      // Every use of a name shares one remembered value.
      if (this.meanings.has(term.definition.term)) return;
      this.meanings.add(term.definition.term);
    }
    for (const part of partsOf(term)) this.count(part);
  }

  has(term: Term): boolean {
    return this.covered.has(term);
  }

  /** Notes that this term will be remembered. */
  spreadFrom(term: Term): void {
    const parts = term.kind === 'reference' ? [term.definition.term] : partsRunOnce(term);
    for (const part of parts) {
      if (part.usesIndex !== term.usesIndex || this.uses.get(part) !== 1) continue;
      if (part.kind === 'reference' || this.covered.has(part)) continue;
      this.covered.add(part);
      this.spreadFrom(part);
    }
  }
}
