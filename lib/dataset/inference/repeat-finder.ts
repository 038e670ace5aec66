import { MOST_ROWS_COMPARED } from './row-shaper';

/**
 * Notices rows that repeat an earlier one, by a quick 53-bit hash. It only raises the question:
 * what is dropped is decided by `RowShaper`.
 */
export class RepeatFinder {
  private hashes = new Float64Array(512);
  private rows = 0;

  get sawEveryRow(): boolean {
    return this.rows <= MOST_ROWS_COMPARED;
  }

  repeats(cells: string[]): boolean {
    if (++this.rows > MOST_ROWS_COMPARED) return false;
    let low = 0x9e3779b9 | 0;
    let high = 0x41c6ce57;
    for (let position = 0; position < cells.length; position++) {
      const cell = cells[position]!;
      // The code that `charCodeAt` cannot give marks the end of each filled cell, with its place.
      for (let index = cell === '' ? 1 : 0; index <= cell.length; index++) {
        const code = index < cell.length ? cell.charCodeAt(index) : 0x10000 + position;
        low = Math.imul(low ^ code, 0x9e3779b1);
        low ^= low >>> 15;
        high = Math.imul(high ^ code, 0x5f356495);
        high ^= high >>> 13;
      }
    }
    if (this.rows * 2 > this.hashes.length) this.grow();
    return !this.insert((high >>> 11) * 2 ** 32 + (low >>> 0) + 1);
  }

  /** False if it was already there. */
  private insert(hash: number): boolean {
    const { hashes } = this;
    const last = hashes.length - 1;
    let slot = hash & last;
    for (; hashes[slot] !== 0; slot = (slot + 1) & last) {
      if (hashes[slot] === hash) return false;
    }
    hashes[slot] = hash;
    return true;
  }

  private grow(): void {
    const full = this.hashes;
    this.hashes = new Float64Array(full.length * 8);
    for (const hash of full) if (hash !== 0) this.insert(hash);
  }
}
