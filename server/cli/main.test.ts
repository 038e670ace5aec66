// What the command line turns away before it reaches a database.
import { it } from 'vitest';
import { wardlabFails } from '../testing/command-line';
import { folderOf } from '../vault/import/testing/files';

const IMPORT = 'import ward.csv --name ward';
const DISCARD_PORT = 'postgresql://someone:CANARY@127.0.0.1:9/wardlab';

it.each([
  ['import ward.csv', {}, 2, "required option '--name"],
  ['run absent.yaml --out out', {}, 2, 'There is no file at absent.yaml'],
  ['run ward.csv --out out', {}, 2, 'This is not a study file'],
  ['run study.yaml --out ward.csv', {}, 2, 'cannot be made as a folder'],
  [IMPORT, { PORT: 'eighty' }, 2, 'PORT'],
  [IMPORT, { WARDLAB_HOME: 'ward.csv' }, 2, 'Set WARDLAB_HOME'],
  [IMPORT, { DATABASE_URL: DISCARD_PORT }, 1, 'cannot be reached (ECONNREFUSED)'],
  [IMPORT, { DATABASE_URL: DISCARD_PORT.replace('CANARY', 'CANARY#') }, 1, 'as %23'],
])('wardlab %s with %j exits with %i', async (command, env, status, cause) => {
  const cwd = folderOf({ 'ward.csv': 'id,age\nCANARY,54\n', 'study.yaml': 'title: Ages\n' });
  await wardlabFails(command.split(' '), { status, cause }, { cwd, env });
});
