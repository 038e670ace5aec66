const NOTICES = {
  renamed: 'Given a new name, as the heading was blank or could not be used',
  empty: 'Empty in every row',
  identifier: 'Closed as likely identifiers, so their values are never shown',
  birthDates: 'Closed as dates of birth, so their values are never shown',
  freeText: 'Closed as free text, so their values are never shown',
  keptAsCodes: 'Kept as codes, since leading zeros or final digits would be lost as numbers',
  topCodedAge: 'Ages given only as over 89 were read as 90',
  decimalCommas: 'Commas were read as decimal marks',
  thousandsCommas: 'Commas were read as separating thousands',
  placeholders: 'Dashes or words such as “unknown” in place of a value were read as missing',
  dayFirst: 'Dates were read with the day before the month',
  monthFirst: 'Dates were read with the month before the day',
  timeZones: 'Times were read as they stand on the clock, without their time zone',
  letterCase: 'Some categories differ only in letter case, and were kept apart',
  mixed:
    'Kept as text, since some values are not plain numbers (correct or blank those, and import again)',
  ambiguousNumbers:
    'Kept as text, since the separator could mark decimals or thousands (save the numbers with a decimal point and no other separator, and import again)',
  ambiguousDates:
    'Kept as text, since the day could come before or after the month (save the dates as YYYY-MM-DD, and import again)',
  unreadableDates:
    'Kept as text, since some values are not full, valid dates (save the dates as YYYY-MM-DD, and import again)',
  numberedDates:
    'Kept as numbers, though named as dates (to use them as dates, save them as YYYY-MM-DD, and import again)',
  repeatedIds:
    'Each row counts as a separate patient, yet these ids repeat (if one is the patient’s id, import again and name it as the patient column)',
};

/** Something that the person who imports a file should know about how a column was read. */
export type Notice = keyof typeof NOTICES;

/** One warning for each kind of notice, listing its columns. */
export function describeNotices(columns: { name: string; notices: Notice[] }[]): string[] {
  return Object.entries(NOTICES).flatMap(([notice, text]) => {
    const names = columns
      .filter(({ notices }) => notices.includes(notice as Notice))
      .map(({ name }) => name);
    return names.length > 0 ? [`${text}: ${names.join(', ')}.`] : [];
  });
}
