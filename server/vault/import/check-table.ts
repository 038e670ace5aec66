import { ENCODINGS } from '@/lib/dataset/encodings';
import { chooseSheet, readCodebook, type Sheet } from '@/lib/dataset/inference/sheets';
import { optionsOf, Unsettled, type RawQuestion } from '@/lib/dataset/questions';
import type { TablePlan } from '@/lib/dataset/table-plan';
import { TableReader, type TableRequest, type TableReview } from '@/lib/dataset/table-reader';
import type { WorkControl } from '@/lib/progress';
import { declaredColumnsOf, EncodingDoubt, formatOf, readLines, sheetsOf } from './formats';
import { rowLimitCheck } from './row-limit';
import { readOpening, type TableFile } from './table-file';

export type PlannedTable = TablePlan & {
  /** The one to load: it knows its sheet, and which lines are rows. */
  file: TableFile;
  review: TableReview;
};

export interface CheckRequest extends Pick<
  TableRequest,
  'personColumn' | 'allowEmpty' | 'declared'
> {
  file: TableFile;
}

/** An error loses its class between threads, so questions travel as a value. */
export type CheckedTable = PlannedTable | { unsettled: RawQuestion[] };

const MOST_SHEETS_COMPARED = 40;

export function askForEncoding(file: TableFile, doubt: EncodingDoubt): RawQuestion {
  const ids = new Set([
    ...doubt.encodings,
    ...(Object.keys(ENCODINGS) as (keyof typeof ENCODINGS)[]),
  ]);
  return {
    path: ['encoding'],
    place: file.name,
    title: 'In which language was the file saved?',
    detail: 'The text is not in UTF-8, and its encoding cannot be told safely.',
    need: 'always',
    options: optionsOf(Object.fromEntries([...ids].map((id) => [id, ENCODINGS[id]]))),
    suggested: doubt.encodings[0],
    answered: false,
    flag: `--encoding, perhaps ${doubt.encodings.slice(0, 3).join(' or ')}`,
  };
}

/** Reads a whole file once, so that each column's type rests on all of its cells. */
export async function checkTable(
  request: CheckRequest,
  control: WorkControl,
): Promise<CheckedTable> {
  const asked: RawQuestion[] = [];
  try {
    return await planWholeFile(request, asked, control);
  } catch (error) {
    if (error instanceof EncodingDoubt) return { unsettled: [askForEncoding(request.file, error)] };
    if (error instanceof Unsettled) return { unsettled: [...asked, ...error.questions] };
    throw error;
  }
}

/** Adds to `asked` the question of which sheet to read, so that it can be answered again. */
async function planWholeFile(
  { file: given, ...request }: CheckRequest,
  asked: RawQuestion[],
  control: WorkControl,
): Promise<PlannedTable> {
  const sheets = await openSheets(given);
  let [sheet] = sheets;
  if (sheets.length > 1) {
    const choice = chooseSheet(sheets, given.sheet);
    asked.push({ ...choice.question, place: given.name });
    if (!(sheet = choice.sheet)) throw new Unsettled([]);
  }
  const file = sheets.length > 1 ? { ...given, sheet: sheet!.name } : given;
  const declared = await declaredColumnsOf(file);
  const undeclaredKind = (await formatOf(file)) === 'xlsx' ? 'sheet' : 'text';
  const others = sheets.filter((other) => other !== sheet);
  const reader = new TableReader(
    {
      fileName: file.name,
      sheet: others.length > 0 ? file.sheet : undefined,
      kind: declared ? 'records' : undeclaredKind,
      opening: sheet?.opening ?? (await readOpening(file)),
      describe: (headings) => declared ?? readCodebook(others, headings),
    },
    {
      ...request,
      answers: file.answers ?? {},
      countPatientsUpTo: file.countPatientsUpTo,
      thisYear: new Date().getUTCFullYear(),
    },
  );
  await readEveryLine(file, reader, control);

  const { plan, shape, review } = reader.finish();
  if (others.length > 0) {
    const isDescribed = readCodebook(others, shape.headings) !== undefined;
    const codebook = isDescribed ? ', but for descriptions and units from the codebook' : '';
    plan.warnings.unshift(`Only the sheet “${file.sheet}” was read${codebook}.`);
  }
  const questions = [...asked, ...review.questions];
  return { ...plan, file: { ...file, shape }, review: { ...review, questions } };
}

/** The openings of a workbook's sheets, if there is a choice among them. */
async function openSheets(file: TableFile): Promise<Sheet[]> {
  const names = await sheetsOf(file);
  if (names.length < 2) return [];
  const sheets: Sheet[] = [];
  for (const [place, name] of names.entries()) {
    const isCompared = place < MOST_SHEETS_COMPARED || name === file.sheet;
    if (isCompared) sheets.push({ name, opening: await readOpening({ ...file, sheet: name }) });
  }
  return sheets;
}

async function readEveryLine(file: TableFile, reader: TableReader, control: WorkControl) {
  const checkRowLimit = rowLimitCheck();
  let reported = 0;
  for await (const { rows, fraction } of readLines(file)) {
    control.signal?.throwIfAborted();
    reader.add(rows);
    checkRowLimit(reader.rows, fraction);
    if (fraction - reported >= 0.01) {
      reported = fraction;
      control.onProgress?.({ fraction, message: `Checking ${file.name}` });
    }
  }
}
