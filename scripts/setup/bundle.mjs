import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { root } from './root.mjs';

const PROGRAMS = {
  cli: 'server/cli/main.ts',
  evaluation: 'server/evaluation/process.ts',
  'guideline-reader': 'server/guidelines/reader-thread.ts',
  'database-host': 'server/db/embedded/host.ts',
};

/**
 * An installed Wardlab has only its `dependencies`, so any other package is bundled. Chevrotain and
 * stdlib are left out of them for that reason: their hundreds of files take a second to load.
 */
const { dependencies } = JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8'));
const isDependency = (name) => /^(@[^/]+\/)?[^/]+/.exec(name)[0] in dependencies;

/** A live count waits for its threads to start. The programs share these with other packages. */
const BUNDLED_FOR_THREADS = /^(pg|zod)$/;

function leavingDependenciesOut({ except } = {}) {
  return {
    name: 'leave-packages-out',
    setup(build) {
      build.onResolve({ filter: /^(@[^/]|[a-z])/ }, ({ path: name, importer, kind }) => {
        const isInPackage = path.relative(root, importer).startsWith('node_modules');
        const isLeftOut = isDependency(name) && !except?.test(name);
        const isBundled = kind === 'entry-point' || isInPackage || !isLeftOut;
        return isBundled ? undefined : { path: name, external: true };
      });
    },
  };
}

const BANNER = [
  // For the CommonJS packages that are bundled.
  "const require = process.getBuiltinModule('module').createRequire(import.meta.url);",
  // As Node 21 has it. Without it, pg loads all of `fetch` to learn where it is running.
  "globalThis.navigator ??= { userAgent: 'Node.js/' + process.versions.node };",
].join('\n');

function threadEntryPoints() {
  const files = readdirSync(path.join(root, 'server/vault'), { recursive: true });
  return files
    .filter((file) => file.endsWith('.thread.ts'))
    .map((file) => [`threads/${path.basename(file, '.thread.ts')}`, `server/vault/${file}`]);
}

async function compile(entryPoints, plugin) {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints,
    outdir: 'dist',
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    chunkNames: 'chunks/[name]-[hash]',
    plugins: [plugin],
    external: ['pg-native'],
    banner: { js: BANNER },
    platform: 'node',
    format: 'esm',
    target: 'node20',
    write: false,
  });
  return outputFiles;
}

/** `dist` keeps the chunks of earlier builds for any Wardlab that still runs. A package must not. */
function packOnly(files) {
  const dist = path.join(root, 'dist');
  const kept = files.map((file) => `!/${path.relative(dist, file.path).replaceAll('\\', '/')}`);
  writeFileSync(path.join(dist, '.npmignore'), ['*', '!/notices.txt', ...kept].join('\n'));
}

/** Builds the entry points that run outside Next into `dist`. */
export async function bundle() {
  const outputs = await Promise.all([
    compile(PROGRAMS, leavingDependenciesOut()),
    compile(
      Object.fromEntries(threadEntryPoints()),
      leavingDependenciesOut({ except: BUNDLED_FOR_THREADS }),
    ),
  ]);
  const outputFiles = outputs.flat();
  // Moved into place whole, and chunks first, since a running Wardlab may be about to load one.
  const isChunk = (file) => path.basename(path.dirname(file.path)) === 'chunks';
  for (const file of outputFiles.toSorted((a, b) => isChunk(b) - isChunk(a))) {
    const draft = `${file.path}.${process.pid}`;
    mkdirSync(path.dirname(file.path), { recursive: true });
    writeFileSync(draft, file.contents);
    renameSync(draft, file.path);
  }
  packOnly(outputFiles);
}
