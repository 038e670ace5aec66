import { Option, type Command } from 'commander';
import { TLS_MODES } from '@/lib/attachment/connection';

const PASSWORD_HELP =
  '\nThe password is asked for, or read from standard input if that is not a terminal.';

export function addAttachCommands(program: Command): void {
  program
    .command('attach')
    .description('make a dataset of a PostgreSQL schema, read-only and without copying it')
    .requiredOption('--host <host>')
    .option('--port <port>', 'the server’s port', '5432')
    .requiredOption('--database <name>')
    .requiredOption('--user <name>')
    .addOption(
      new Option('--tls <mode>', 'as libpq’s sslmode').choices(TLS_MODES).default('verify-full'),
    )
    .option('--ca <file>', 'the certificate of the authority that signed the server’s')
    .option('--schema <name>', 'without it, the schemas are listed and nothing is attached')
    .option('--table <names...>', 'only these tables and views')
    .option('--name <name>', 'what studies will call it')
    .option('--new-version', 'add it as the next version of the dataset of that name')
    .option('--person <column>', 'the column of patient ids, in a layout that is not known')
    .option('--time-zone <zone>', 'the clock on which times with a zone are read', 'UTC')
    .option('--open', 'give exact figures with no approval: for public or synthetic data')
    .option('--reason <text>', 'with --open: why the data needs no protection')
    .option('--json', 'print the summary as JSON')
    .addHelpText('after', PASSWORD_HELP)
    .action(async (options) => (await import('../attach')).attachCommand(options));

  program
    .command('attach-password')
    .description('replace the password of an attached dataset')
    .argument('<dataset>', 'its name')
    .addHelpText('after', PASSWORD_HELP)
    .action(async (name) => (await import('../attach')).passwordCommand(name));

  program
    .command('opt-out')
    .description('leave out the patients who opted out; with no file, report on the list')
    .argument('<dataset>', 'its name')
    .argument('[file]', 'their ids, one on each line, or - for standard input')
    .option('--remove', 'take these ids off the list')
    .option('--json', 'print the report as JSON')
    .action(async (name, file, options) =>
      (await import('../opt-out')).optOutCommand(name, file, options),
    );
}
