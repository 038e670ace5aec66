import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { root } from './root.mjs';

/** Lets a development script import the app's TypeScript. */
export async function importTypeScript(name, contents) {
  const outfile = path.join(root, 'dist', 'scripts', `${name}.mjs`);
  await build({
    stdin: { contents, resolveDir: root, loader: 'ts' },
    outfile,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    tsconfig: path.join(root, 'tsconfig.json'),
  });
  return import(pathToFileURL(outfile).href);
}
