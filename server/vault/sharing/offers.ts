// The owner's side of the board.
import { randomUUID } from 'node:crypto';
import { addBuffer, addPart, claimedParts } from './board';
import { pack, unpack } from './packing';

export interface Part {
  input: unknown;
  /** When it may be offered, by `performance.now()`. */
  dueAt: number;
  resolve(output: unknown): void;
  reject(error: unknown): void;
}

/** The parts of one run that are on the board. */
export class Offers {
  doneElsewhere = 0;
  private readonly out = new Map<string, { part: Part; isClaimed: boolean }>();
  private readonly sent = new WeakMap<SharedArrayBuffer, number>();
  private buffersSent = 0;
  private lastCollected = 0;

  /** Enough that no helper's thread waits for the next round, however many there are. */
  get hasRoom(): boolean {
    const claimed = [...this.out.values()].filter(({ isClaimed }) => isClaimed).length;
    return this.out.size - claimed < 2 + claimed + this.lastCollected;
  }

  async add(run: string, part: Part): Promise<void> {
    const id = randomUUID();
    this.out.set(id, { part, isClaimed: false });
    const { bytes, buffers } = pack(part.input);
    for (const buffer of buffers) {
      if (this.sent.has(buffer)) continue;
      await addBuffer(run, ++this.buffersSent, buffer);
      this.sent.set(buffer, this.buffersSent);
    }
    const bufferIds = buffers.map((buffer) => this.sent.get(buffer)!);
    await addPart(run, id, bytes, bufferIds);
  }

  /** Settles the parts that helpers have finished, and gives back those whose helper went silent. */
  async collect(run: string, giveBack: (part: Part) => void): Promise<void> {
    this.lastCollected = 0;
    for (const { id, isAbandoned, output } of await claimedParts(run, [...this.out.keys()])) {
      const offer = this.out.get(id);
      if (!offer) continue;
      offer.isClaimed = true;
      if (output) {
        offer.part.resolve(unpack({ bytes: output, buffers: [] }));
        this.doneElsewhere++;
        this.lastCollected++;
      } else if (isAbandoned) giveBack(offer.part);
      if (output || isAbandoned) this.out.delete(id);
    }
  }

  /** A helper that has claimed it in the last moment finds it gone, and stops. */
  withdrawUnclaimed(): Part | undefined {
    const [id, offer] = [...this.out].findLast(([, { isClaimed }]) => !isClaimed) ?? [];
    if (id) this.out.delete(id);
    return offer?.part;
  }

  withdrawAll(): Part[] {
    const parts = [...this.out.values()].map(({ part }) => part);
    this.out.clear();
    return parts;
  }
}
