import { Refusal } from '../refusal';
import { own, type TableAnswers } from './answers';
import { findPersonColumn, planFlatFile } from './flat-file';
import { IMPORT_LIMITS } from './import-limits';
import { widthOf, type Line } from './inference/find-table';
import { askForHeader, findHeader, judgeHeadings, mayName, type Header } from './inference/header';
import { columnNamer } from './inference/headings';
import { hintOf } from './inference/name-hints';
import { describeLines, type LineWord } from './inference/places';
import type { Declared } from './inference/plan-column';
import { askAboutRows, warnAboutRows } from './inference/row-questions';
import type { TableShape } from './inference/row-shaper';
import { TableSurvey } from './inference/table-survey';
import { Unsettled, type Asked, type RawQuestion } from './questions';
import type { TablePlan } from './table-plan';

export interface TableSource {
  fileName: string;
  /** Given where the workbook has several. */
  sheet?: string;
  /** `records` are of a format that names its own columns, and holds nothing but the table. */
  kind: 'text' | 'sheet' | 'records';
  /** Its first lines. */
  opening: Line[];
  describe?(headings: string[]): Declared[] | undefined;
}

export interface TableRequest {
  answers: TableAnswers;
  /** Null says that each row is a different patient. */
  personColumn?: string | null;
  /** A file of names alone gives empty columns of text. */
  allowEmpty?: boolean;
  /** What a layout says of its columns, by lower-case name. It is put over what the file says. */
  declared?: Record<string, Declared>;
  /** Count the patients who have each spelling of a category, as far as this. */
  countPatientsUpTo?: number;
  thisYear: number;
}

export interface TableReview {
  rows: number;
  /** The file's own columns, any of which could hold the patient's id. */
  names: string[];
  questions: RawQuestion[];
}

export function checkColumnCount(fileName: string, count: number): void {
  if (count <= IMPORT_LIMITS.columns) return;
  throw new Refusal(
    `${fileName} has more than ${IMPORT_LIMITS.columns} columns. Keep those that the study needs, and import again.`,
    'limit',
  );
}

/**
 * From a file's lines to the plan of its table. It throws `Unsettled` while it is not known where
 * the table is; any other open question comes back with a plan that leaves the cells as text.
 */
export class TableReader {
  private readonly word: LineWord;
  private readonly header: Header;
  private readonly headerQuestions: Asked[] = [];
  private readonly nameAt: (position: number) => string;
  private readonly personPosition: number | undefined;
  private readonly survey: TableSurvey;

  constructor(
    private readonly source: TableSource,
    private readonly request: TableRequest,
  ) {
    const { fileName, kind, opening } = source;
    const { answers, personColumn } = request;
    if (opening.length === 0) {
      throw new Refusal(`${fileName} is empty. Check that it is the right file.`);
    }
    checkColumnCount(fileName, Math.max(...opening.map(({ cells }) => cells.length)));
    this.word = kind === 'text' ? 'line' : 'row';
    this.header = this.settleHeader();

    const { firstLine } = this.header;
    const headings = this.header.names?.cells ?? [];
    const sample = opening.filter(({ line }) => line >= firstLine);
    const width = widthOf(this.header.names ? headings : sample[0]!.cells, sample);
    this.nameAt = columnNamer(headings);
    const names = Array.from({ length: width }, (_, position) => this.nameAt(position));
    const position = personColumn ? findPersonColumn(fileName, names, personColumn) : undefined;
    this.personPosition = position;

    const shape: TableShape = {
      headings,
      firstLine,
      width,
      isSheet: kind === 'sheet',
      skipRows: answers.skipRows,
      shortRows: answers.shortRows,
      longRows: answers.longRows,
      person: position === undefined ? undefined : { position, blankIds: answers.blankIds },
      dropDuplicates: answers.duplicates === 'drop',
    };
    const byName = Object.entries(answers.columns ?? {}).map(([name, given]) => [
      name.toLowerCase(),
      given,
    ]);
    const columns = Object.fromEntries(byName) as TableAnswers['columns'];
    this.survey = new TableSurvey({
      shape,
      sample,
      mayHaveFoot: kind !== 'records',
      answers,
      nameAt: this.nameAt,
      answersAt: (place) => own(columns, this.nameAt(place).toLowerCase()) ?? {},
      patients: this.patientCounting(names),
    });
  }

  get rows(): number {
    return this.survey.rows;
  }

  /** Takes every line of the file in order, the opening ones included. */
  add(lines: Line[]): void {
    for (const { cells } of lines) checkColumnCount(this.source.fileName, cells.length);
    this.survey.add(lines);
  }

  finish(): { plan: TablePlan; shape: TableShape; review: TableReview } {
    const { survey, source, request, word } = this;
    const { answers } = request;
    survey.finish();
    const { shape, faults } = survey;
    const names = survey.columns.map((_, position) => this.nameAt(position));
    this.checkAgainstEveryRow(names);

    const described = source.describe?.(shape.headings) ?? [];
    const { plan, questions, usable } = planFlatFile({
      fileName: source.fileName,
      personPosition: this.personPosition,
      columns: survey.columns.map((surveyed, position) => {
        const unit = this.header.units?.[position];
        const declared = {
          ...described[position],
          ...own(request.declared, names[position]!.toLowerCase()),
          ...(unit && { unit }),
        };
        return {
          surveyed,
          declared,
          name: names[position]!,
          heading: shape.headings[position] ?? '',
        };
      }),
      file: { word, answers, thisYear: request.thisYear, isSheet: source.kind === 'sheet' },
    });
    checkColumnCount(source.fileName, plan.fields.length);

    const hasIds = plan.table.columns.some(({ closed }) => closed === 'identifier');
    const context = { answers, word, hasIds, person: plan.table.roles.person };
    const all = [...this.headerQuestions, ...askAboutRows(survey, context), ...questions];
    const isRagged = faults.short.count + faults.long.count > 0;
    if (survey.rows === 0 && !request.allowEmpty) {
      if (isRagged && all.some(({ need, answered }) => need === 'always' && !answered)) {
        throw new Unsettled(this.placed(all));
      }
      throw new Refusal(
        `${source.fileName} has no rows below its column names. Check that it is complete.`,
      );
    }
    const warnings = [...this.warnAboutTop(), ...warnAboutRows(survey, context), ...plan.warnings];
    return {
      plan: { ...plan, warnings },
      shape,
      review: { rows: survey.rows, names: usable, questions: this.placed(all) },
    };
  }

  private settleHeader(): Header {
    const { kind, opening } = this.source;
    if (kind === 'records' || this.startsWithDeclaredNames()) {
      return { names: opening[0]!, isConfirmed: true, firstLine: opening[0]!.line + 1 };
    }
    const { header, questions } = findHeader(opening, this.request.answers, this.word);
    if (!header) throw new Unsettled(this.placed(questions));
    this.headerQuestions.push(...questions);
    return header;
  }

  /** A layout's own names need no judging. */
  private startsWithDeclaredNames(): boolean {
    const { cells } = this.source.opening[0]!;
    const known = cells.filter((cell) => own(this.request.declared, cell.toLowerCase()));
    return known.length * 2 > cells.length;
  }

  /** The opening rows may not have shown that the first line is one of them. */
  private checkAgainstEveryRow(names: string[]): void {
    const { survey, header, source } = this;
    const wasJudged = this.headerQuestions.length > 0;
    if (header.names && wasJudged && survey.rows > source.opening.length) {
      const profiles = survey.columns.map(({ raw }) => raw.finish());
      if (!mayName(judgeHeadings(header.names.cells, profiles), header.isConfirmed)) {
        throw new Unsettled(this.placed([askForHeader(source.opening, this.word, header.names)]));
      }
    }
    const known = new Set(names.map((name) => name.toLowerCase()));
    const given = Object.keys(this.request.answers.columns ?? {});
    const unknown = given.find((name) => !known.has(name.toLowerCase()));
    if (unknown !== undefined) {
      throw new Refusal(
        `The answers name a column “${unknown}”, which ${source.fileName} does not have.`,
      );
    }
  }

  /** Until it is said who the patients are, nobody is counted, and so no spelling can be shown. */
  private patientCounting(names: string[]) {
    const { personColumn, countPatientsUpTo: upTo } = this.request;
    if (upTo === undefined || personColumn === undefined) return undefined;
    // If rows are said to be patients and yet an id repeats, the smaller count is the safe one.
    const position = this.personPosition ?? names.findIndex((name) => hintOf(name) === 'personId');
    return { upTo, position: position < 0 ? undefined : position };
  }

  private warnAboutTop(): string[] {
    const { names, units } = this.header;
    if (!names) return ['The file does not name its columns, so they are numbered.'];
    const lines = this.source.opening.map(({ line }) => line).filter((line) => line < names.line);
    const above = describeLines({ count: lines.length, lines: lines.slice(0, 5) }, this.word);
    const warnings = [
      lines.length > 0 &&
        `Left out, as titles above the column names in ${this.word} ${names.line}: ${above}.`,
      units && `The ${this.word} below the column names was read as units, not as a patient.`,
    ];
    return warnings.filter((warning) => typeof warning === 'string');
  }

  private placed(questions: Asked[]): RawQuestion[] {
    const { fileName, sheet } = this.source;
    return questions.map((question) => ({
      ...question,
      place: [fileName, sheet && `sheet ${sheet}`, question.place].filter(Boolean).join(', '),
    }));
  }
}
