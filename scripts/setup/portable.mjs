import { existsSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { root } from './root.mjs';
import { SetUpError } from './run.mjs';

const build = path.join(root, '.next');
const aliasFolder = path.join(build, 'node_modules');

function rewrite(file, replacements) {
  const before = readFileSync(file, 'utf8');
  const after = replacements.reduce((text, [from, to]) => text.replaceAll(from, to), before);
  if (after !== before) writeFileSync(file, after);
}

function aliases() {
  const within = (scope) => readdirSync(path.join(aliasFolder, scope));
  return within('').flatMap((name) =>
    name.startsWith('@') ? within(name).map((each) => `${name}/${each}`) : name,
  );
}

function nameBehind(alias) {
  const name = alias.replace(/-[0-9a-f]{16}$/, '');
  const own = path.join(root, 'node_modules', name);
  if (existsSync(own) && realpathSync(own) === realpathSync(path.join(aliasFolder, alias))) {
    return name;
  }
  throw new SetUpError(`The web app needs ${name}. Add it to the dependencies in package.json.`);
}

/**
 * Lets Next's build run from any folder. Turbopack loads a package that it leaves out by an alias,
 * such as pg-587764f78a6c7a9c, which is a link into this checkout. npm packs no links.
 */
export function makePortable() {
  const names = aliases().map((alias) => [alias, nameBehind(alias)]);
  const server = path.join(build, 'server');
  for (const file of readdirSync(server, { recursive: true })) {
    if (file.endsWith('.js')) rewrite(path.join(server, file), names);
  }
  rmSync(aliasFolder, { recursive: true });
  // Only the build uses the paths in it.
  rewrite(path.join(build, 'required-server-files.json'), [[JSON.stringify(root), '"."']]);
}
