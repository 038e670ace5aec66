import { bytesOfTexts } from '@/lib/language/evaluate/table-data';
import type { Scalar } from '@/lib/language/term';

const [PENDING, UNKNOWN, NUMBER, BOOLEAN, TEXT] = [0, 1, 2, 3, 4];

/**
 * One expression's value for each of a batch's entries, filled in as they are needed. A value is
 * only ever added, and is the same whoever adds it, so requests may share these and stop part way.
 */
export class Answers {
  /** Yes and no are 1 and 0, and NaN is unknown or not yet worked out. Text is a place in `texts`. */
  readonly numbers: Float64Array;
  private readonly kinds: Uint8Array;
  private readonly texts: string[] = [];
  private readonly places = new Map<string, number>();

  constructor(entries: number) {
    this.numbers = new Float64Array(entries).fill(NaN);
    this.kinds = new Uint8Array(entries);
  }

  get bytes(): number {
    return this.numbers.byteLength + this.kinds.byteLength + 2 * bytesOfTexts(this.texts);
  }

  hasAll(entries: Int32Array): boolean {
    for (let place = 0; place < entries.length; place++) {
      if (this.kinds[entries[place]!] === PENDING) return false;
    }
    return true;
  }

  pendingAmong(entries: Int32Array): Int32Array {
    const pending = new Int32Array(entries.length);
    let count = 0;
    for (let place = 0; place < entries.length; place++) {
      if (this.kinds[entries[place]!] === PENDING) pending[count++] = entries[place]!;
    }
    return pending.subarray(0, count);
  }

  get(entry: number): Scalar {
    const kind = this.kinds[entry];
    const number = this.numbers[entry]!;
    if (kind === NUMBER) return number;
    if (kind === BOOLEAN) return number === 1;
    if (kind === TEXT) return this.texts[number]!;
    if (kind === UNKNOWN) return null;
    throw new Error('A value was used before it was worked out');
  }

  set(entry: number, value: Scalar): void {
    if (value === null) {
      this.kinds[entry] = UNKNOWN;
    } else if (typeof value === 'string') {
      if (!this.places.has(value)) this.places.set(value, this.texts.push(value) - 1);
      this.kinds[entry] = TEXT;
      this.numbers[entry] = this.places.get(value)!;
    } else {
      this.kinds[entry] = typeof value === 'number' ? NUMBER : BOOLEAN;
      this.numbers[entry] = Number(value);
    }
  }
}
