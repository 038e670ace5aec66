import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const inProject = (place: string) => fileURLToPath(new URL(place, import.meta.url));
const sources = '{app,components,server,scripts}';

/** The tests of SQL that Wardlab writes itself. The rest reach either database through Prisma. */
const OWN_SQL = [
  'server/{backup,db,jobs,vault}/**/*.db.test.ts',
  'server/datasets/{attach,import-job}.db.test.ts',
  'server/literature/literature.db.test.ts',
  'server/audits/audits.db.test.ts',
  'server/people/accounts.db.test.ts',
];

/** Code that keeps no state. Loading it afresh for each file takes longer than its tests. */
const STATELESS = [
  'lib/**/*.test.ts',
  'server/{export,release}/**/*.test.ts',
  'server/vault/{prediction,summaries}/**/*.test.ts',
];
const EVERY_DATABASE_TEST = [`${sources}/**/*.db.test.ts`];

function databaseProject(name: string, serverUrl: string, include: string[]) {
  return {
    extends: true as const,
    test: {
      name,
      include,
      isolate: false,
      setupFiles: ['server/testing/fresh-store.ts'],
      env: { WARDLAB_TEST_SERVER: serverUrl },
    },
  };
}

const serverUrl = process.env.WARDLAB_TEST_DATABASE_URL;
const databaseProjects = serverUrl
  ? [
      databaseProject('pglite', '', OWN_SQL),
      databaseProject('postgres', serverUrl, EVERY_DATABASE_TEST),
    ]
  : [databaseProject('pglite', '', EVERY_DATABASE_TEST)];

export default defineConfig({
  resolve: {
    alias: {
      '@': inProject('.'),
      // The same code as one file, which loads half a second sooner in every test file.
      chevrotain: inProject('node_modules/chevrotain/lib/chevrotain.mjs'),
    },
  },
  test: {
    globalSetup: ['server/testing/global-setup.ts'],
    // The default leaves one core free, which on two cores is half of them.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 180_000,
    env: {
      DATABASE_URL: '',
      WARDLAB_MODEL: '',
      WARDLAB_MODEL_URL: '',
      // Nothing listens on the discard port, so a test that sets no server of its own is offline.
      WARDLAB_PUBMED_URL: 'http://127.0.0.1:9/',
    },
    projects: [
      {
        extends: true,
        test: { name: 'pure', include: STATELESS, exclude: EVERY_DATABASE_TEST, isolate: false },
      },
      {
        extends: true,
        test: {
          name: 'unit',
          include: [`${sources}/**/*.test.{ts,tsx}`],
          exclude: [...STATELESS, ...EVERY_DATABASE_TEST],
        },
      },
      ...databaseProjects,
    ],
  },
});
