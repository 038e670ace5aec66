import type { TableAnswers } from '../answers';
import { IMPORT_LIMITS } from '../import-limits';
import { optionsOf, type Asked } from '../questions';
import { Refusal } from '../../refusal';
import { isMissing, isPlaceholder } from './cell-text';
import { ColumnProfiler, type ColumnProfile } from './column-profile';
import { filledCells, firstTableLine, looksLikeValue, type Line } from './find-table';
import { dressingOf } from './mends';
import { hintOf, wordsOf } from './name-hints';
import { counted, type LineWord } from './places';

// The line that is taken for names may be a patient, so nothing here quotes it.

const USUAL_HEADING =
  /(^| )(sex|gender|group|arm|outcome|status|type|category|diagnosis|treatment|drug|result|label|description|value|date|site|weight|height|score|time|year|level)( |$)/;
const KNOWN_UNIT =
  /^(?:%|°[CF]|(?:[x×] ?)?10\^?\d+\/\p{L}+|(?:[mµμunpkdc]?(?:g|l|mol|eq|iu|u|m)|mm ?hg|bpm|fl|kpa|years?|months?|weeks?|days?|hours?|min|s|points)(?:\/[\p{L}\d.^² ]{1,8}){0,2})$/iu;
const FEWEST_TYPED = 3;
const MOST_OFFERED = 15;

/** `likely` may be used unasked, `doubtful` if the admin says so, and `data` never. */
export type Verdict = 'likely' | 'doubtful' | 'data';

function typedCells(profile: ColumnProfile): number {
  return Math.max(profile.numbers, profile.dateShaped);
}

/** Weighs a line as names, against the columns beneath it. */
export function judgeHeadings(headings: string[], profiles: ColumnProfile[]): Verdict {
  const columns = profiles
    .map((profile, position) => ({ profile, heading: headings[position] ?? '' }))
    .filter(({ heading, profile }) => heading !== '' || profile.filled > 0);
  const count = (test: (heading: string, profile: ColumnProfile) => boolean) =>
    columns.filter(({ heading, profile }) => test(heading, profile)).length;

  const usual = count(isUsualName);
  const recurring = count((_, profile) => profile.sameAsHeading > 0);
  const ids = count(
    (heading, profile) => /\d{3}/.test(heading) && profile.shapedLikeHeading * 2 > profile.filled,
  );
  const values = count(looksLikeValue);
  if (ids > 0 || (values > 0 && (usual === 0 || recurring > 0))) return 'data';

  const convincing = count(standsApart);
  if (recurring > convincing) return 'data';
  const suspicious = count(isLikeCells);
  const unnamed = count((heading) => heading === '');
  // R and pandas leave the first column, of row numbers, without a name.
  const lacksNames = unnamed * 2 >= columns.length && !(unnamed === 1 && headings[0] === '');
  const isOutweighed = suspicious > convincing || (suspicious === convincing && usual === 0);
  return values > 0 || lacksNames || convincing === 0 || isOutweighed ? 'doubtful' : 'likely';
}

function isUsualName(heading: string, profile: ColumnProfile): boolean {
  if (profile.sameAsHeading > 0 || looksLikeValue(heading)) return false;
  return hintOf(heading) !== undefined || USUAL_HEADING.test(wordsOf(heading));
}

function standsInForValue(heading: string): boolean {
  return isMissing(heading) || isPlaceholder(heading) || dressingOf(heading)?.kind === 'limit';
}

function standsApart(heading: string, profile: ColumnProfile): boolean {
  if (standsInForValue(heading) || profile.sameAsHeading > 0) return false;
  if (isUsualName(heading, profile) || typedCells(profile) * 2 > profile.filled) return true;
  return /^[a-z][a-z\d_.]*$/.test(heading) && profile.shapedLikeHeading === 0;
}

function isLikeCells(heading: string, profile: ColumnProfile): boolean {
  if (heading === '' || isUsualName(heading, profile)) return false;
  if (profile.sameAsHeading > 0 || standsInForValue(heading)) return true;
  // A category would recur. A name or a place has only its outline in common with the rest.
  return profile.shapedLikeHeading * 2 > profile.filled && profile.distinct * 2 > profile.sampled;
}

export function profileLines(headings: string[], rows: Line[]): ColumnProfile[] {
  const width = Math.max(headings.length, ...rows.map(({ cells }) => cells.length));
  const others = rows.filter(({ cells }) => cells.join('\0') !== headings.join('\0'));
  return Array.from({ length: Math.min(width, IMPORT_LIMITS.columns + 1) }, (_, position) => {
    const profiler = new ColumnProfiler(headings[position] ?? '');
    for (const { cells } of others) profiler.add(cells[position] ?? '');
    return profiler.finish();
  });
}

function below(opening: Line[], header: Line): Line[] {
  return opening.filter(({ line }) => line > header.line);
}

function judgeLine(opening: Line[], line: Line): Verdict {
  return judgeHeadings(line.cells, profileLines(line.cells, below(opening, line)));
}

/** True of a first row with no number or date, that alone has words in a column of those. */
function looksLikeUnits([first, ...rest]: Line[]): boolean {
  if (!first || first.cells.some(looksLikeValue)) return false;
  return profileLines([], rest).some((profile, position) => {
    const cell = first.cells[position] ?? '';
    if (standsInForValue(cell) || dressingOf(cell) || cell.endsWith('+')) return false;
    const typed = typedCells(profile);
    return typed >= FEWEST_TYPED && typed >= (profile.filled - profile.placeholders) * 0.95;
  });
}

export interface Header {
  /** Null if no line names the columns. */
  names: Line | null;
  /** The admin chose it, so mere doubt does not stop it. */
  isConfirmed: boolean;
  firstLine: number;
  units?: (string | undefined)[];
}

/** The header is undefined while a question about it is open. */
export function findHeader(
  opening: Line[],
  answers: TableAnswers,
  word: LineWord,
): { header?: Header; questions: Asked[] } {
  const { headerRow, secondRow } = answers;
  if (headerRow === 0) {
    const header = { names: null, isConfirmed: true, firstLine: 0 };
    return { header, questions: [askForHeader(opening, word, 'answered')] };
  }

  const isConfirmed = headerRow !== undefined;
  const names = isConfirmed
    ? opening.find(({ line }) => line === headerRow)
    : firstTableLine(opening);
  if (!names) {
    throw new Refusal(
      `The column names cannot be in ${word} ${headerRow}, which is blank or not near the top. Give another with --header-row.`,
    );
  }
  if (!mayName(judgeLine(opening, names), isConfirmed)) {
    return { questions: [askForHeader(opening, word, names)] };
  }

  const questions = [askForHeader(opening, word, isConfirmed ? 'answered' : 'found')];
  const header: Header = { names, isConfirmed, firstLine: names.line + 1 };
  const rows = below(opening, names);
  const [second] = rows;
  if (!second || !looksLikeUnits(rows)) return { header, questions };

  const mayBeNames = judgeLine(opening, second) === 'likely';
  questions.push(askAboutSecondRow(names, second, word, mayBeNames, answers));
  if (secondRow === 'keep') return { header, questions };
  const firstLine = second.line + 1;
  if (secondRow === 'units') {
    return { header: { ...header, firstLine, units: second.cells.map(unitIn) }, questions };
  }
  if (secondRow === 'names' && mayBeNames) {
    return { header: { names: second, isConfirmed: true, firstLine }, questions };
  }
  return { questions };
}

export function mayName(verdict: Verdict, isConfirmed: boolean): boolean {
  return verdict === 'likely' || (verdict === 'doubtful' && isConfirmed);
}

/** Only a known unit is taken, in case the line is a patient after all. */
function unitIn(cell: string): string | undefined {
  const unit = cell.replace(/^[([](.*)[)\]]$/, '$1');
  return KNOWN_UNIT.test(unit) ? unit : undefined;
}

function describeLine(line: Line, word: LineWord): string {
  const cells = filledCells(line);
  const values = cells.filter(looksLikeValue).length;
  const kinds = values === 0 ? 'only words' : `${values} with a number or a date`;
  return `${word === 'row' ? 'Row' : 'Line'} ${line.line}: ${counted(cells.length, 'cell')}, ${kinds}`;
}

/** `state` is the line that was turned down, if one was. */
export function askForHeader(
  opening: Line[],
  word: LineWord,
  state: Line | 'found' | 'answered',
): Asked {
  const first = firstTableLine(opening);
  const offered = opening.slice(0, opening.indexOf(first) + MOST_OFFERED);
  const question = {
    path: ['headerRow'],
    title: `Which ${word} names the columns?`,
    options: [
      ...offered.map((line) => ({ value: line.line, label: describeLine(line, word) })),
      { value: 0, label: 'None: the first one is already a patient' },
    ],
    flag: '--header-row NUMBER, or --header-row 0 if none does',
  };
  if (typeof state === 'string') {
    const detail = 'Anything above it is left out.';
    const answered = state === 'answered';
    return { ...question, detail, need: 'optional', assumed: first.line, answered };
  }
  const better = offered.find(
    (line) =>
      line.line > state.line &&
      !line.cells.some(looksLikeValue) &&
      judgeLine(opening, line) === 'likely',
  );
  const isData = judgeLine(opening, state) === 'data';
  return {
    ...question,
    options: question.options.filter(({ value }) => !isData || value !== state.line),
    detail: isData
      ? `What is in ${word} ${state.line} looks like data, so it cannot be used as column names.`
      : `What is in ${word} ${state.line} looks like data or a title as much as like column names.`,
    need: 'always',
    suggested: better?.line ?? (isData ? 0 : undefined),
    answered: false,
  };
}

function askAboutSecondRow(
  names: Line,
  second: Line,
  word: LineWord,
  mayBeNames: boolean,
  { secondRow }: TableAnswers,
): Asked {
  const isFuller = filledCells(second).length > filledCells(names).length;
  return {
    path: ['secondRow'],
    place: `${word} ${second.line}`,
    title: `What is ${word} ${second.line}?`,
    detail: 'This looks like units or more column names, which would be counted as a patient.',
    need: 'always',
    options: optionsOf({
      units: 'Units or notes on the columns: not a patient',
      ...(mayBeNames && { names: 'The real column names' }),
      keep: 'A patient',
    }),
    suggested: isFuller && mayBeNames ? 'names' : 'units',
    answered: secondRow !== undefined && (secondRow !== 'names' || mayBeNames),
  };
}
