import type { DecimalMark } from './cell-text';

const SEPARATOR: Record<DecimalMark, RegExp> = { point: /[,\s'’]/, comma: /[.\s'’]/ };
/** As in 1,250.5 and 1 250 000, where the first separator can mean nothing else. */
const SURELY_GROUPED = /\d[,.\s'’]\d{3}[,.\s'’]\d/;
const TELLING_GAP = 100;

/** Under one decimal mark, how a column's numbers with a thousands separator compare with the rest. */
export class Groupings {
  private smallestGrouped = Infinity;
  private largestPlain = 0;
  private isProven = false;

  constructor(private readonly mark: DecimalMark) {}

  add(text: string, value: number): void {
    if (!SEPARATOR[this.mark].test(text)) return this.addPlain(Math.abs(value));
    this.addGrouped(Math.abs(value));
    this.isProven ||= SURELY_GROUPED.test(text);
  }

  addPlain(size: number): void {
    if (size > this.largestPlain) this.largestPlain = size;
  }

  addGrouped(size: number): void {
    if (size < this.smallestGrouped) this.smallestGrouped = size;
  }

  /** True of 1.015 beside 1,02, and of "120 130" beside 140: as thousands, they dwarf the rest. */
  get areDoubtful(): boolean {
    const { smallestGrouped, largestPlain, isProven } = this;
    if (isProven || smallestGrouped === Infinity || largestPlain === 0) return false;
    return smallestGrouped > largestPlain * TELLING_GAP;
  }
}
