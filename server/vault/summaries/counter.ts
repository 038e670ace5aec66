import type { Threshold } from '@/lib/disclosure/policy';
import type { Sample, Tally } from '@/lib/disclosure/tally';
import { hashOfId } from './hash';

/** Places in a list of entries. */
export type Entries = ArrayLike<number> & Iterable<number>;

/** Counts sets of entries in distinct patients. */
export class Counter {
  private readonly hashes: Uint32Array;
  /** Each patient's entries in the set being counted; all zero between counts. */
  private readonly seen: Int32Array;

  constructor(
    personIds: string[],
    /** The person of each entry. */
    readonly person: Int32Array,
    readonly threshold: Threshold,
  ) {
    this.hashes = new Uint32Array(personIds.map(hashOfId));
    this.seen = new Int32Array(personIds.length);
  }

  everyEntry(): number[] {
    return [...this.person.keys()];
  }

  hashAt(entry: number): number {
    return this.hashes[this.person[entry]!]!;
  }

  tally(entries: Entries): Tally {
    const { repeaters, patientFingerprint, ...tally } = this.sample(entries);
    return tally;
  }

  sample(entries: Entries): Sample {
    const sample: Sample = {
      entries: entries.length,
      patients: 0,
      repeaters: 0,
      fingerprint: 0,
      patientFingerprint: 0,
      witnesses: [],
    };
    for (const entry of entries) {
      const person = this.person[entry]!;
      const hash = this.hashes[person]!;
      const times = ++this.seen[person]!;
      sample.fingerprint = (sample.fingerprint + hash) >>> 0;
      if (times === 2) sample.repeaters += 1;
      if (times > 1) continue;
      sample.patients += 1;
      sample.patientFingerprint = (sample.patientFingerprint + hash) >>> 0;
      if (sample.patients <= this.threshold.minimumCell) sample.witnesses.push(person);
    }
    for (const entry of entries) this.seen[this.person[entry]!] = 0;
    return sample;
  }
}
