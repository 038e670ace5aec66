import { mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { root } from './root.mjs';

const PROGRAMS = {
  cli: 'server/cli/main.ts',
  'database-host': 'server/db/embedded/host.ts',
};

/** Each is hundreds of small files, which every command and thread would take a second to load. */
const BUNDLED_PACKAGES = /^(chevrotain$|@stdlib\/)/;

const leavePackagesOut = {
  name: 'leave-packages-out',
  setup(build) {
    build.onResolve({ filter: /^(@[^/]|[a-z])/ }, ({ path: name, importer, kind }) => {
      const isInPackage = path.relative(root, importer).startsWith('node_modules');
      const isBundled = kind === 'entry-point' || isInPackage || BUNDLED_PACKAGES.test(name);
      return isBundled ? undefined : { path: name, external: true };
    });
  },
};

function threadEntryPoints() {
  const files = readdirSync(path.join(root, 'server/vault'), { recursive: true });
  return files
    .filter((file) => file.endsWith('.thread.ts'))
    .map((file) => [`threads/${path.basename(file, '.thread.ts')}`, `server/vault/${file}`]);
}

/** Builds the entry points that run outside Next into `dist`. */
export async function bundle() {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: Object.fromEntries([...Object.entries(PROGRAMS), ...threadEntryPoints()]),
    outdir: 'dist',
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    chunkNames: 'chunks/[name]-[hash]',
    plugins: [leavePackagesOut],
    // For the CommonJS packages that are bundled.
    banner: {
      js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);",
    },
    platform: 'node',
    format: 'esm',
    target: 'node20',
    write: false,
  });
  // Moved into place whole, and chunks first, since a running Wardlab may be about to load one.
  const isChunk = (file) => path.basename(path.dirname(file.path)) === 'chunks';
  for (const file of outputFiles.toSorted((a, b) => isChunk(b) - isChunk(a))) {
    const draft = `${file.path}.${process.pid}`;
    mkdirSync(path.dirname(file.path), { recursive: true });
    writeFileSync(draft, file.contents);
    renameSync(draft, file.path);
  }
}
