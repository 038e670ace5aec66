const TABLE_ENDING = /\.(?:(?:csv|tsv|tab|sav|zsav|dta|xpt)(?:\.gz)?|xlsx|xlsm|parquet|pq)$/i;
const ANY_ENDING = /\.(?:txt(?:\.gz)?|zip|gz)$/i;

/** For a file picker's `accept`. */
export const FILE_ENDINGS = [
  ...['.csv', '.tsv', '.tab', '.txt', '.gz', '.zip'],
  ...['.xlsx', '.xlsm', '.parquet', '.pq', '.sav', '.zsav', '.dta', '.xpt'],
];

/**
 * Whether a file among others is taken for a table. A `.txt` there is more often a licence or a
 * list of checksums, and `~$` starts the lock file of a workbook that is open in Excel.
 */
export function isTableFile(name: string): boolean {
  return TABLE_ENDING.test(name) && !/(^|\/)(~\$|\.)[^/]*$/.test(name);
}

export function isArchive(name: string): boolean {
  return /\.zip$/i.test(name);
}

/** A file's name without the ending of its format: `DEMO_C.XPT.gz` gives `DEMO_C`. */
export function stemOf(name: string): string {
  return name.replace(TABLE_ENDING.test(name) ? TABLE_ENDING : ANY_ENDING, '');
}
