import type { Column } from '../mapping';
import type { DecimalMark } from './cell-text';
import type { CellFormat } from './cells';
import type { ColumnProfile } from './column-profile';
import { hintOf, type NameHint } from './name-hints';
import type { Notice } from './notices';
import type { DateOrder } from './times';

export interface InferredColumn {
  format: CellFormat;
  closed?: Column['closed'];
  notices: Notice[];
}

/** What the admin has said. It is used only where the cells themselves leave a doubt. */
export interface Notation {
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
}

/** More kinds of admission, ward or outcome than this, and a column of ids is not a category. */
const MOST_CATEGORY_IDS = 100;
/** With fewer cells than this, it means little that they all differ. */
const FEWEST_FOR_UNIQUENESS = 20;

export function hasDecimalCommas(profile: ColumnProfile): boolean {
  const values = profile.filled - profile.placeholders;
  return profile.commaNumbers === values && profile.pointNumbers < values;
}

/** Chooses a column's type, and whether it is closed, from its name and all of its cells. */
export function inferColumn(
  name: string,
  profile: ColumnProfile,
  fileHasDecimalCommas = false,
  notation: Notation = {},
): InferredColumn {
  const hint = hintOf(name);
  if (profile.filled === 0) return { format: { type: 'text' }, notices: ['empty'] };

  const typed = inferFormat(hint, profile, fileHasDecimalCommas, notation);
  const { type } = typed.format;
  if (type === 'text' && isFreeText(hint, profile)) {
    return { format: { type: 'text' }, closed: 'freeText', notices: ['freeText'] };
  }
  if (type === 'time' && (hint === 'birthDate' || hint === 'birthDateIfTime')) {
    return { ...typed, closed: 'identifier', notices: [...typed.notices, 'birthDates'] };
  }
  if (isIdentifier(hint, profile, typed)) {
    const isWords = type === 'text' && hint !== 'personId' && hint !== 'otherId';
    const unreadDates = typed.notices.filter((notice) => notice.endsWith('Dates'));
    return {
      format: { type: isWords ? 'text' : 'code' },
      closed: 'identifier',
      notices: [...unreadDates, 'identifier'],
    };
  }
  if (type === 'text' && profile.differsOnlyInCase) typed.notices.push('letterCase');
  if (type !== 'text' && type !== 'code' && profile.placeholders > 0) {
    typed.notices.push('placeholders');
  }
  return typed;
}

function inferFormat(
  hint: NameHint | undefined,
  profile: ColumnProfile,
  fileHasDecimalCommas: boolean,
  notation: Notation,
): InferredColumn {
  const values = profile.filled - profile.placeholders;
  if (values === 0) return asText();
  if (profile.booleans === values) return { format: { type: 'boolean' }, notices: [] };
  if (profile.dateShaped * 2 > values) return inferTime(profile, values, notation.dateOrder);
  if ((hint === 'date' || hint === 'birthDate') && profile.compactDates === values) {
    return { format: { type: 'time', compactDates: true }, notices: ['compactDates'] };
  }

  const numbers = Math.max(profile.pointNumbers, profile.commaNumbers);
  // Short numbers under such a name are a flag or a small list, as in `sex_code`.
  if (hint === 'clinicalCode' && numbers > 0 && profile.longest >= 3) {
    return { format: { type: 'code' }, notices: [] };
  }

  const topCoded = hint === 'age' ? profile.topCodedAges : 0;
  if (numbers + topCoded < values) {
    return (numbers + profile.dressedNumbers) * 2 >= values ? asText('mixed') : asText();
  }
  if (profile.fragileNumbers > 0) return { format: { type: 'code' }, notices: ['keptAsCodes'] };

  const fitsBothMarks = profile.pointNumbers === profile.commaNumbers;
  const mayBeThousands =
    profile.numbersWithComma > 0 || (fileHasDecimalCommas && profile.numbersWithPoint > 0);
  const evident = profile.commaNumbers > profile.pointNumbers ? 'comma' : 'point';
  const decimalMark = fitsBothMarks && mayBeThousands ? notation.decimalMark : evident;
  if (!decimalMark) return asText('ambiguousNumbers');

  const notices: Notice[] = [];
  if (decimalMark === 'comma')
    notices.push(profile.numbersWithComma > 0 ? 'decimalCommas' : 'thousandsPoints');
  else if (profile.numbersWithComma > 0) notices.push('thousandsCommas');
  if (hint === 'date' && profile.shortest >= 5) notices.push('numberedDates');
  if (topCoded > 0) notices.push('topCodedAge');
  return { format: { type: 'number', decimalMark, topCodedAge: topCoded > 0 }, notices };
}

function inferTime(profile: ColumnProfile, values: number, given?: DateOrder): InferredColumn {
  const dayFirst = profile.dayFirstTimes === values;
  const monthFirst = profile.monthFirstTimes === values;
  if (!dayFirst && !monthFirst) return asText('unreadableDates');
  const evident = dayFirst ? 'dayFirst' : 'monthFirst';
  const dateOrder = dayFirst && monthFirst && profile.twoWayTimes > 0 ? given : evident;
  if (!dateOrder) return asText('ambiguousDates');

  const notices: Notice[] = [];
  if (profile.twoWayTimes > 0) notices.push(dateOrder);
  if (profile.zonedTimes > 0) notices.push('timeZones');
  return { format: { type: 'time', dateOrder }, notices };
}

function asText(...notices: Notice[]): InferredColumn {
  return { format: { type: 'text' }, notices };
}

function isFreeText(hint: NameHint | undefined, profile: ColumnProfile): boolean {
  if (hint === 'notes') return !isFlag(profile);
  if (hint === 'personal') return false;
  const wordsPerCell = profile.words / profile.filled;
  const varied = profile.distinct >= profile.sampled / 2;
  if (wordsPerCell >= 6 && varied) return true;
  if (wordsPerCell > 3 && isNearlyUnique(profile) && profile.dateShaped === 0) return true;
  return profile.longest > 250 && profile.distinct > FEWEST_FOR_UNIQUENESS;
}

function isIdentifier(
  hint: NameHint | undefined,
  profile: ColumnProfile,
  { format: { type }, notices }: InferredColumn,
): boolean {
  if (type === 'time' || type === 'boolean') return false;
  if (profile.contactDetails > 0) return true;
  if (hint === 'personId' || hint === 'personal' || hint === 'birthDate') return !isFlag(profile);
  if (hint === 'personalIfWords' && type === 'text') return !isFlag(profile);
  if (hint === 'categoryId') return profile.distinct > MOST_CATEGORY_IDS;
  if (hint === 'otherId') {
    return (
      profile.distinct > Math.min(MOST_CATEGORY_IDS, profile.sampled / 2) || profile.longest > 5
    );
  }
  if (hint === 'clinicalCode' || !isNearlyUnique(profile)) return false;

  if (type === 'number') {
    const serialNumbers =
      profile.wholeNumbers === profile.filled &&
      profile.distinct === profile.sampled &&
      profile.shortest >= 7 &&
      profile.shortest === profile.longest;
    return profile.countsRows || serialNumbers;
  }
  const areMeasurements =
    notices.includes('ambiguousNumbers') || profile.numbersWithPoint + profile.dressedNumbers > 0;
  return !areMeasurements;
}

function isNearlyUnique(profile: ColumnProfile): boolean {
  return profile.sampled >= FEWEST_FOR_UNIQUENESS && profile.distinct >= profile.sampled * 0.9;
}

/** Such as `has_phone`, which holds only yes and no. */
function isFlag(profile: ColumnProfile): boolean {
  return profile.distinct <= 2 && profile.longest <= 3 && profile.filled > 2 * profile.distinct;
}
