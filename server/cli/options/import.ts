import { Option, type Command } from 'commander';

function choice(flags: string, description: string, choices: string[]): Option {
  return new Option(flags, description).choices(choices);
}

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('load a file, or a folder or zip of tables, as a dataset')
    .argument('<path>', 'CSV, Excel, Parquet, SPSS, Stata or SAS transport; or a folder or zip')
    .requiredOption('--name <name>', 'what studies will call it')
    .option('--person <column>', 'the column of patient ids; without it each row is one patient')
    .option('--open', 'give exact figures with no approval: for public or synthetic data')
    .option('--reason <text>', 'with --open: why the data needs no protection')
    .option('--new-version', 'add a version to the dataset of that name')
    .option('--check', 'print what was found and every question, and import nothing')
    .option('--json', 'print the summary as JSON')
    .optionsGroup('Answers to what is unclear:')
    .option('--sheet <name>', 'the sheet that holds the data')
    .option('--header-row <number>', 'the row that names the columns, or 0 if none does')
    .option('--encoding <name>', 'such as windows-1252 or shift_jis')
    .option('--separator <character>', 'what stands between fields, or "tab"')
    .addOption(
      choice('--dates <order>', 'how 01/02/2024 is read', [
        'day-first',
        'month-first',
        'year-first',
      ]),
    )
    .option('--latest-year <year>', 'two-digit years fall in the hundred years up to this one')
    .addOption(
      choice('--decimal <mark>', 'the decimal mark, which settles 1,250', ['point', 'comma']),
    )
    .addOption(choice('--blank-ids <action>', 'for rows with no patient id', ['fill-down', 'skip']))
    .addOption(choice('--duplicates <action>', 'for rows that repeat exactly', ['drop', 'keep']))
    .addOption(
      choice('--last-rows <action>', 'for totals or notes below the table', ['skip', 'keep']),
    )
    .option('--answers <file>', 'any of these and all the rest, in JSON or YAML')
    .action(async (path, options) => (await import('../import')).importCommand(path, options));
}
