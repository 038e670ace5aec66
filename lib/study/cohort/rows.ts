import type { TableNeed } from '@/lib/language/needs';
import { bytesOfTable, withPeopleFrom, type TableData } from '@/lib/language/evaluate/table-data';
import type { Shelf } from './cache';
import { allWants, combinedNeed, namesOf, narrowed, type Wants } from './filter';

/**
 * Reads the rows of some of a batch's people, who are given by their places in it, in order. It may
 * give rows that the need's filter would not pass.
 */
export type ReadRows = (need: TableNeed, people: number[]) => Promise<TableData>;

export type Tables = Map<string, TableData>;

/** 1 for each of a batch's people who is meant. */
export type PeopleMask = Uint8Array;

interface HeldRows {
  wants: Wants;
  data: TableData;
  /** Whose rows have been read. */
  people: PeopleMask;
}

/** Rows that are still to be read, and what they are to be added to. */
interface Gap {
  key: string;
  need: TableNeed;
  held?: HeldRows;
}

function hasColumns({ data }: HeldRows, need: TableNeed): boolean {
  return namesOf(need).every((name) => data.columns.has(name));
}

function covers({ people }: HeldRows, wanted: PeopleMask): boolean {
  return people.every((isRead, person) => isRead >= wanted[person]!);
}

/** One batch's rows. Each filter's are kept apart, so that expressions share them whatever else is asked. */
export class BatchRows {
  /** Everyone's rows that this request has had in hand, in case the shelf has no room for them. */
  private readonly inHand = new Map<string, HeldRows>();

  constructor(
    readonly peopleCount: number,
    private readonly read: ReadRows,
    private readonly shelf?: Shelf,
  ) {}

  /** The tables for each list of needs, for everyone or for `some`. Each table is read once at most. */
  async load(lists: TableNeed[][], some?: PeopleMask): Promise<Tables[]> {
    const found = new Map<string, TableData>();
    const gaps = new Map<string, Gap[]>();
    for (const [key, need] of this.byFilter(lists.flat())) {
      const whole = this.inHand.get(key) ?? this.shelf?.get<HeldRows>(key);
      const isEnough = whole && hasColumns(whole, need);
      const held = isEnough || !some ? whole : this.shelf?.get<HeldRows>(`some ${key}`);
      const canAdd = held && hasColumns(held, need);
      if (canAdd && (isEnough || covers(held, some!))) {
        found.set(key, held.data);
        continue;
      }
      // Columns that were held are read again, or two expressions would take turns to drop them.
      const widest = held ? { ...need, ...allWants([held.wants, need]) } : need;
      const gap = { key, need: widest, held: canAdd ? held : undefined };
      gaps.set(need.table.name, [...(gaps.get(need.table.name) ?? []), gap]);
    }
    for (const ofTable of gaps.values()) await this.fill(ofTable, found, some);
    return lists.map(
      (needs) => new Map(needs.map((need) => [need.table.name, found.get(this.keyOf(need))!])),
    );
  }

  /** Counts as a use, so that an expression's rows are still here when it is edited. */
  touch(needs: TableNeed[]): void {
    for (const need of needs) this.shelf?.get(this.keyOf(need));
  }

  private async fill(gaps: Gap[], found: Map<string, TableData>, some?: PeopleMask) {
    const lacking = new Uint8Array(this.peopleCount);
    const places: number[] = [];
    for (let person = 0; person < lacking.length; person++) {
      const isWanted = !some || some[person] === 1;
      if (!isWanted || gaps.every(({ held }) => held?.people[person] === 1)) continue;
      lacking[person] = 1;
      places.push(person);
    }

    const read = await this.read(combinedNeed(gaps.map(({ need }) => need)), places);
    for (const { key, need, held } of gaps) {
      const own = narrowed(read, need);
      const filled: HeldRows = {
        wants: allWants([need]),
        data: held ? withPeopleFrom(held.data, own, lacking) : own,
        people: held ? held.people.map((isRead, person) => isRead | lacking[person]!) : lacking,
      };
      const bytes = bytesOfTable(filled.data) + filled.people.byteLength;
      this.shelf?.put(some ? `some ${key}` : key, filled, bytes);
      if (!some) this.inHand.set(key, filled);
      found.set(key, filled.data);
    }
  }

  private byFilter(needs: TableNeed[]): Map<string, TableNeed> {
    const merged = new Map<string, TableNeed>();
    for (const need of needs) {
      const key = this.keyOf(need);
      const other = merged.get(key);
      merged.set(key, other ? { ...need, ...allWants([other, need]) } : need);
    }
    return merged;
  }

  private keyOf({ table, filter }: TableNeed): string {
    const rows = filter && (this.shelf?.keyOf(filter) ?? JSON.stringify(filter));
    return `rows ${rows ?? 'all'} ${table.name}`;
  }
}
