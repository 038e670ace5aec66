// The whole ledger, for admins: who asked what of which dataset. It gives no result.
import {
  ALERT_DAYS,
  nearIdenticalRuns,
  writtenRules,
  type Asked,
} from '@/lib/disclosure/near-identical';
import type { AttritionStep } from '@/lib/study/results';
import { expressionOf, studySpecSchema } from '@/lib/study/spec';
import { db } from '../db/client';
import { COHORT_KINDS, QUERY_KINDS } from '../release/ledger';

const RELEASES_PER_PAGE = 50;

const MOST_EXAMINED = 20_000;

const OF_STUDY_FILES: string[] = [...COHORT_KINDS, ...QUERY_KINDS];

const SHOWN = {
  ...{ id: true, kind: true, precision: true, createdAt: true, userId: true, studyId: true },
  request: true,
  datasetVersion: { select: { dataset: { select: { name: true } } } },
} as const;

type Entry = Awaited<ReturnType<typeof db.release.findMany<{ select: typeof SHOWN }>>>[number];

async function namer() {
  const people = await db.user.findMany({ select: { id: true, name: true } });
  const names = new Map(people.map(({ id, name }) => [id, name]));
  return (userId: string | null) => (userId && names.get(userId)) ?? 'Command line, or the demo';
}

function specOf({ kind, request }: Entry) {
  return OF_STUDY_FILES.includes(kind) ? studySpecSchema.safeParse(request).data : undefined;
}

function describe(entry: Entry, nameOf: (userId: string | null) => string) {
  const spec = specOf(entry);
  const { entry: start, criteria = [] } = spec?.cohort ?? {};
  return {
    ...entry,
    personName: nameOf(entry.userId),
    dataset: entry.datasetVersion?.dataset.name ?? null,
    title: spec?.title ?? null,
    expressions: [
      ...(start ? [`entry: ${start}`] : []),
      ...criteria.map(
        (each) => `${'include' in each ? 'include' : 'exclude'}: ${expressionOf(each)}`,
      ),
      ...Object.entries({ ...spec?.variables, ...spec?.outcomes }).map((pair) => pair.join(': ')),
      ...(spec ? writtenRules(spec) : []).map((rule) => `rule: ${rule}`),
    ],
  };
}

export async function listAllReleases(page: number) {
  const [nameOf, total, entries] = await Promise.all([
    namer(),
    db.release.count(),
    db.release.findMany({
      select: SHOWN,
      orderBy: [{ createdAt: 'desc' }, { id: 'asc' }],
      skip: page * RELEASES_PER_PAGE,
      take: RELEASES_PER_PAGE,
    }),
  ]);
  return {
    total,
    pageSize: RELEASES_PER_PAGE,
    releases: entries.map((each) => describe(each, nameOf)),
  };
}

/** What each criterion of these releases was said to remove. The rest of a result can be large. */
async function removalsIn(entries: Entry[]) {
  const ids = JSON.stringify(entries.filter(({ kind }) => kind === 'preview').map(({ id }) => id));
  const rows = await db.$queryRaw<{ id: string; steps: AttritionStep[] | null }[]>`
    SELECT id, result -> 'cohort' -> 'attrition' AS steps FROM "Release"
    WHERE id IN (SELECT json_array_elements_text(${ids}::json))`;
  return new Map(
    rows.map(({ id, steps }) => [id, steps?.slice(1).map(({ removed = null }) => removed)]),
  );
}

export async function listAlerts() {
  const entries = await db.release.findMany({
    where: {
      kind: { in: OF_STUDY_FILES },
      createdAt: { gt: new Date(Date.now() - ALERT_DAYS * 86_400_000) },
      datasetVersion: { dataset: { openReason: null } },
    },
    select: SHOWN,
    orderBy: { createdAt: 'desc' },
    take: MOST_EXAMINED,
  });
  const removals = await removalsIn(entries);
  const queries = entries.toReversed().flatMap((entry): (Asked & { entry: Entry })[] => {
    const spec = specOf(entry);
    const asker = JSON.stringify([entry.userId, entry.datasetVersion]);
    return spec
      ? [{ asker, spec, at: entry.createdAt, removed: removals.get(entry.id), entry }]
      : [];
  });
  const nameOf = await namer();
  return nearIdenticalRuns(queries).map(({ variants, first, last }) => ({
    variants,
    first: describe(first.entry, nameOf),
    last: describe(last.entry, nameOf),
  }));
}
