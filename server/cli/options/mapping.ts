import type { Command } from 'commander';

const VERSION = [
  '--dataset-version <number>',
  'an older version, in place of the current one',
] as const;

export function addMappingCommands(program: Command): void {
  const mapping = program.command('mapping').description('export or import a dataset’s mapping');

  mapping
    .command('export')
    .description('write a dataset’s mapping as JSON')
    .argument('<dataset>', 'the dataset’s name')
    .option('--out <file>', 'where to write; without it, standard output')
    .option(...VERSION)
    .action(async (name, options) => (await import('../mapping')).exportCommand(name, options));

  mapping
    .command('import')
    .description('make an exported mapping the next version of a dataset’s')
    .argument('<dataset>', 'the dataset’s name')
    .argument('<file>', 'an exported mapping')
    .option('--dry-run', 'say what would change, and save nothing')
    .option('--note <text>', 'for the history')
    .option('--reason <text>', 'why a closed column is opened, or a patient’s id changed')
    .option('--affect-studies', 'save even if it ends approvals or stops studies')
    .option(...VERSION)
    .action(async (name, file, options) =>
      (await import('../mapping')).importCommand(name, file, options),
    );
}
