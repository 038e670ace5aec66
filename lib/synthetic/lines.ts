/** One line of one table. All of a table's lines have the same keys, in the same order. */
export type Line = [table: string, cells: Record<string, string | number | null>];

/** Tests taken together share their times, and formatting is the slowest step of writing. */
const recentStamps = new Map<number, string>();

export function stamp(time: number): string {
  let text = recentStamps.get(time);
  if (text === undefined) {
    if (recentStamps.size > 100) recentStamps.clear();
    text = new Date(time).toISOString().slice(0, 19).replace('T', ' ');
    recentStamps.set(time, text);
  }
  return text;
}

export function dateOf(time: number): string {
  return stamp(time).slice(0, 10);
}

/** A patient has the same id in every layout, and so falls on the same side of a test split. */
export function personIdOf({ number }: { number: number }): number {
  return 10_000_000 + number;
}
