import type { Command } from 'commander';

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('load a CSV file or a MIMIC-IV folder as a dataset')
    .argument('<path>', 'a .csv or .csv.gz file, or a folder')
    .requiredOption('--name <name>', 'what studies will call it')
    .option('--person <column>', 'the column of patient ids; without it each row is one patient')
    .option('--open', 'give exact figures with no approval: for public or synthetic data')
    .option('--reason <text>', 'with --open: why the data needs no protection')
    .option('--json', 'print the summary as JSON')
    .action(async (path, options) => (await import('../import')).importCommand(path, options));
}
