import type { ColumnAnswers, TableAnswers } from '../answers';
import { ColumnProfiler } from './column-profile';
import { findFoot, FOOT_LINES, type Foot, type Line } from './find-table';
import { mendsFor, mendText, type Mend } from './mends';
import { hintOf } from './name-hints';
import { addPlace, noPlaces, type Places } from './places';
import { RepeatFinder } from './repeat-finder';
import { RowShaper, type RowFault, type TableShape } from './row-shaper';
import { hasShortYear } from './times';

export interface SurveyedColumn {
  answers: ColumnAnswers;
  /** Its cells as they are in the file, from which the questions come. */
  raw: ColumnProfiler;
  /** Its cells as the answers leave them, from which its type comes. A split gives two. */
  mended: { mend: Mend; profiler: ColumnProfiler }[];
}

export interface SurveySettings {
  shape: TableShape;
  /** The table's first rows. */
  sample: Line[];
  /** Formats that name their columns hold nothing but the table. */
  mayHaveFoot: boolean;
  answers: TableAnswers;
  nameAt(position: number): string;
  answersAt(position: number): ColumnAnswers;
  /** To count, as far as `upTo`, the patients who have each spelling. With no position, a row is one. */
  patients?: { position?: number; upTo: number };
}

/** Looks at every cell of a table once, in bounded memory. */
export class TableSurvey {
  readonly shape: TableShape;
  readonly columns: SurveyedColumn[] = [];
  readonly faults: Record<RowFault, Places> = {
    short: noPlaces(),
    long: noPlaces(),
    blankId: noPlaces(),
    duplicate: noPlaces(),
    repeatedNames: noPlaces(),
  };
  foot: Foot = { notes: [], doubtful: [], hasTotal: false };
  rows = 0;
  /** The fields in the first line that has too few. */
  shortLength = 0;

  private readonly shaper: RowShaper;
  private readonly repeats = new RepeatFinder();
  private tail: Line[] = [];

  constructor(private readonly settings: SurveySettings) {
    this.shape = { ...settings.shape };
    this.shaper = new RowShaper(this.shape, (fault, { line, cells }) => {
      addPlace(this.faults[fault], line);
      if (fault === 'short') this.shortLength ||= cells.length;
    });
    this.widen(this.shape.width);
  }

  add(lines: Line[]): void {
    const waiting = this.tail.concat(lines);
    this.tail = waiting.splice(-FOOT_LINES);
    for (const line of waiting) this.addLine(line);
  }

  finish(): void {
    const { sample, mayHaveFoot, answers } = this.settings;
    const { firstLine, skipRows = [], width } = this.shape;
    const tail = this.tail.filter(({ line }) => line >= firstLine && !skipRows.includes(line));
    if (mayHaveFoot) {
      const { notes, doubtful } = (this.foot = findFoot(sample, tail, width));
      // The question is about the doubtful lines if there are any, and otherwise about the notes.
      const blocks = [doubtful, notes].filter((lines) => lines.length > 0);
      this.shape.footLine = blocks[answers.lastRows === 'keep' ? 1 : 0]?.[0]?.line;
    }
    for (const line of this.tail) this.addLine(line);
    if (!this.repeats.sawEveryRow) this.faults.duplicate = noPlaces();
  }

  private addLine(row: Line): void {
    if (!this.shaper.keeps(row)) return;
    const { cells, line } = row;
    // In a sheet, a cell can lie to the right of every row so far.
    if (cells.length > this.columns.length) this.widen(cells.length);
    this.rows++;
    if (!this.shape.dropDuplicates && this.repeats.repeats(cells)) {
      addPlace(this.faults.duplicate, line);
    }

    const { patients } = this.settings;
    const patient = patients && (patients.position === undefined ? line : cells[patients.position]);
    for (let position = 0; position < cells.length; position++) {
      const { raw, mended } = this.columns[position]!;
      const text = cells[position]!;
      raw.add(text, line, patient);
      for (let part = 0; part < mended.length; part++) {
        const { mend, profiler } = mended[part]!;
        profiler.add(mendText(text, mend), line);
      }
    }
  }

  private widen(width: number): void {
    const { answers: file, answersAt, nameAt, patients, sample } = this.settings;
    this.shape.width = width;
    for (let position = this.columns.length; position < width; position++) {
      const answers = answersAt(position);
      const heading = this.shape.headings[position] ?? '';
      // An answer for the whole file would otherwise have every column read twice.
      const cells = sample.map((row) => row.cells[position] ?? '');
      const isNumeric =
        cells.some((cell) => /^\d+(\.\d+)?$/.test(cell)) && !cells.some(hasShortYear);
      const mends = mendsFor(answers, isNumeric ? {} : file, hintOf(nameAt(position)) === 'age');
      this.columns.push({
        answers,
        raw: new ColumnProfiler(heading, patients?.upTo),
        mended: mends.map((mend) => ({ mend, profiler: new ColumnProfiler(heading) })),
      });
    }
  }
}
