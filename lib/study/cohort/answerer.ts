import { createCompiler, type Evaluate } from '@/lib/language/evaluate/evaluate';
import type { Entry } from '@/lib/language/evaluate/machine';
import type { Scalar, Term } from '@/lib/language/term';
import { Answers } from './answers';
import type { Shelf } from './cache';
import type { Entries } from './entries';
import type { CohortProgram } from './program';
import type { Question, Test } from './questions';
import type { BatchRows, PeopleMask, Tables } from './rows';
import { stateOf } from './replay';

/** Called often during long work. It throws to stop it, or gives a promise to let other work in. */
export type Pause = () => Promise<void> | void;

const ENTRIES_BETWEEN_PAUSES = 64;

export interface BatchSetting {
  rows: BatchRows;
  shelf?: Shelf;
  pause?: Pause;
}

/** A question that has been asked of some entries. */
interface Sheet {
  question: Question;
  key: string;
  answers: Answers;
  /** Whether it is new, or lacks some of them. */
  isOpen: boolean;
}

type Given = Map<Term, (entry: Entry) => Scalar>;

interface PlacedEntry extends Entry {
  place: number;
}

/** Works out questions for one batch's entries, and only what the shelf does not already hold. */
export class Answerer {
  /** Each entry's index, once `findIndex` has run. */
  index?: Float64Array;
  private context: string;

  constructor(
    private readonly program: CohortProgram,
    private readonly entries: Entries,
    private readonly setting: BatchSetting,
  ) {
    this.context = setting.shelf?.keyOf(program.entry.term) ?? '';
  }

  async findIndex(question: Question, everyEntry: Int32Array): Promise<void> {
    const [answers] = await this.answer([question], everyEntry, true);
    this.index = answers!.numbers;
    this.context += ` at ${this.setting.shelf?.keyOf(question.term)}`;
  }

  /**
   * Reads the rows of every test that is new to the shelf, with one pass over each table. They are
   * read for everyone, since the next edit may let others through.
   */
  async prepare(tests: Test[]): Promise<void> {
    const { shelf, rows } = this.setting;
    if (!shelf) return;
    const questions = tests.flatMap(({ whole, parts }) => [whole, ...parts]);
    for (const { needs } of questions) rows.touch(needs);
    const fresh = questions.filter((question) => !shelf.get(this.keyOf(question)));
    await rows.load(fresh.map(({ needs }) => needs));
  }

  async test({ whole, parts }: Test, left: Int32Array): Promise<Answers> {
    const isForEveryone = this.setting.shelf !== undefined;
    if (parts.length === 0) return (await this.answer([whole], left, isForEveryone))[0]!;
    const sheet = this.sheetOf(whole, left);
    if (!sheet.isOpen) return sheet.answers;

    const values = await this.answer(parts, left, isForEveryone);
    const given: Given = new Map();
    parts.forEach(({ term }, part) => {
      const answers = values[part]!;
      given.set(term, (entry) => answers.get((entry as PlacedEntry).place));
    });
    await this.fill([sheet], left, new Map(), given);
    return sheet.answers;
  }

  /** Rows that are lacking are read for the people who are left, or else for everyone. */
  async answer(questions: Question[], left: Int32Array, isForEveryone = false): Promise<Answers[]> {
    const sheets = questions.map((question) => this.sheetOf(question, left));
    const byRows = new Map<string, Sheet[]>();
    for (const sheet of sheets.filter(({ isOpen }) => isOpen)) {
      const { reads } = sheet.question;
      byRows.set(reads, [...(byRows.get(reads) ?? []), sheet]);
    }

    const groups = [...byRows.values()];
    if (groups.length > 0) {
      const lists = groups.map((group) => group.flatMap(({ question }) => question.needs));
      const people = isForEveryone ? undefined : this.peopleOf(left);
      const tables = await this.setting.rows.load(lists, people);
      for (const [place, group] of groups.entries()) await this.fill(group, left, tables[place]!);
    }
    return sheets.map(({ answers }) => answers);
  }

  /** Each question's state for each entry at each shift, which moves its index and its horizon. */
  async replay(questions: Question[], shifts: number[], left: Int32Array): Promise<Uint8Array[]> {
    const states = questions.map(() => new Uint8Array(left.length * shifts.length));
    const groups = [...new Set(questions.map(({ reads }) => reads))].map((reads) =>
      [...questions.keys()].filter((place) => questions[place]!.reads === reads),
    );
    const lists = groups.map((group) => group.flatMap((place) => questions[place]!.needs));
    const tables = await this.setting.rows.load(lists, this.peopleOf(left));
    const { person, row, data } = this.entries;

    for (const [number, group] of groups.entries()) {
      const compile = createCompiler({
        tables: tables[number]!,
        entry: data,
        hasHorizon: true,
        isReplay: true,
      });
      const runs = group.map((place) => compile(questions[place]!.term, true));
      for (const [position, place] of left.entries()) {
        if (position % ENTRIES_BETWEEN_PAUSES === 0) await this.setting.pause?.();
        for (let step = 0; step < shifts.length; step++) {
          const time = (this.index?.[place] ?? NaN) + shifts[step]!;
          const index = Number.isNaN(time) ? null : time;
          const entry = { person: person[place]!, row: row[place]!, index };
          const cell = position * shifts.length + step;
          for (let each = 0; each < runs.length; each++) {
            states[group[each]!]![cell] = stateOf(runs[each]!(entry));
          }
        }
      }
    }
    return states;
  }

  private keyOf({ term, limited }: Question): string {
    return `answers ${this.context} ${limited} ${this.setting.shelf?.keyOf(term)}`;
  }

  private sheetOf(question: Question, left: Int32Array): Sheet {
    const key = this.keyOf(question);
    const held = this.setting.shelf?.get<Answers>(key);
    const answers = held ?? new Answers(this.entries.person.length);
    return { question, key, answers, isOpen: !held?.hasAll(left) };
  }

  private peopleOf(left: Int32Array): PeopleMask {
    const people = new Uint8Array(this.setting.rows.peopleCount);
    for (const entry of left) people[this.entries.person[entry]!] = 1;
    return people;
  }

  private async fill(sheets: Sheet[], left: Int32Array, tables: Tables, given?: Given) {
    const { entries, program, setting } = this;
    const hasHorizon = program.index !== undefined;
    const compile = createCompiler({ tables, entry: entries.data, hasHorizon, given });
    const answers = sheets.map((sheet) => sheet.answers);
    const runs = sheets.map(({ question }) => compile(question.term, question.limited));
    const pending = answers.length === 1 ? answers[0]!.pendingAmong(left) : left;
    try {
      for (let from = 0; from < pending.length; from += ENTRIES_BETWEEN_PAUSES) {
        const waiting = setting.pause?.();
        if (waiting) await waiting;
        this.evaluate(runs, answers, pending.subarray(from, from + ENTRIES_BETWEEN_PAUSES));
      }
    } finally {
      for (const sheet of sheets) setting.shelf?.put(sheet.key, sheet.answers, sheet.answers.bytes);
    }
  }

  /** Entry by entry, so that questions share the definitions that they have in common. */
  private evaluate(runs: Evaluate[], answers: Answers[], places: Int32Array): void {
    const { person, row } = this.entries;
    for (let at = 0; at < places.length; at++) {
      const place = places[at]!;
      const time = this.index ? this.index[place]! : NaN;
      const index = Number.isNaN(time) ? null : time;
      const entry: PlacedEntry = { person: person[place]!, row: row[place]!, index, place };
      for (let each = 0; each < runs.length; each++) {
        answers[each]!.set(place, runs[each]!(entry) as Scalar);
      }
    }
  }
}
