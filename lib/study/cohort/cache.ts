import { createHash } from 'node:crypto';
import { termKey } from '@/lib/language/term-key';

const digests = new WeakMap<object, string>();

/** `meaning` must never change afterwards. */
export function keyOf(meaning: object): string {
  if (!digests.has(meaning)) {
    digests.set(meaning, createHash('sha256').update(termKey(meaning)).digest('base64url'));
  }
  return digests.get(meaning)!;
}

/** What a key, its wrapper and its place in the map weigh. */
const ITEM_BYTES = 400;

/** The part of a cache that belongs to one state of one dataset. */
export interface Shelf {
  /** The caller knows what it put under the key. */
  get<Value>(key: string): Value | undefined;
  put(key: string, value: unknown, bytes: number): void;
  /** Equal for terms or filters that mean the same. */
  keyOf(meaning: object): string;
}

interface Owner {
  dataset: string;
  state: string;
}

interface Item {
  owner: Owner;
  value: unknown;
  bytes: number;
  usedAt: number;
}

/** Holds rows and results within a cap. What was used longest ago goes first. */
export class CohortCache {
  /** In order of use, since a Map keeps the order of insertion. */
  private readonly items = new Map<string, Item>();
  private readonly owners = new Map<string, Owner>();
  private held = 0;

  constructor(private readonly mostBytes: number) {}

  get bytes(): number {
    return this.held;
  }

  /**
   * `state` stands for everything that decides what the dataset's rows read as. Only the latest is
   * kept: work that is still under way on an earlier one finds nothing, and leaves nothing.
   */
  shelf(dataset: string, state: string): Shelf {
    if (this.owners.get(dataset)?.state !== state) {
      this.forget(dataset);
      this.owners.set(dataset, { dataset, state });
    }
    const owner = this.owners.get(dataset)!;
    const isCurrent = () => this.owners.get(dataset) === owner;
    return {
      keyOf,
      get: <Value>(key: string) =>
        isCurrent() ? (this.use(`${dataset} ${key}`) as Value | undefined) : undefined,
      put: (key, value, bytes) => {
        if (!isCurrent()) return;
        const item = { owner, value, bytes: bytes + ITEM_BYTES, usedAt: Date.now() };
        this.add(`${dataset} ${key}`, item);
      },
    };
  }

  forget(dataset: string): void {
    this.owners.delete(dataset);
    for (const [key, { owner }] of this.items) if (owner.dataset === dataset) this.remove(key);
  }

  forgetUnusedSince(time: number): void {
    for (const [key, { usedAt }] of this.items) if (usedAt < time) this.remove(key);
  }

  private use(key: string): unknown {
    const item = this.items.get(key);
    if (!item) return undefined;
    item.usedAt = Date.now();
    this.items.delete(key);
    this.items.set(key, item);
    return item.value;
  }

  private add(key: string, item: Item): void {
    this.remove(key);
    if (item.bytes > this.mostBytes) return;
    this.items.set(key, item);
    this.held += item.bytes;
    for (const oldest of this.items.keys()) {
      if (this.held <= this.mostBytes) break;
      this.remove(oldest);
    }
  }

  private remove(key: string): void {
    this.held -= this.items.get(key)?.bytes ?? 0;
    this.items.delete(key);
  }
}
