import { withoutClosedLabels } from '@/lib/catalogue/access';
import { passagesSchema } from '@/lib/documents/passages';
import { isCommandLine, type Actor } from '@/lib/people/roles';
import { Refusal } from '@/lib/refusal';
import { planSchema } from '@/lib/study/plan/plan';
import { studySpecSchema } from '@/lib/study/spec';
import { grantedTo, mappingOf, profileOf } from '../datasets/catalogue';
import { db } from '../db/client';
import type { Prisma } from '../db/generated/client';

const withParts = {
  datasetVersion: {
    include: {
      dataset: {
        include: {
          versions: {
            where: { purgedAt: null },
            select: { number: true },
            orderBy: { number: 'desc' },
            take: 1,
          },
        },
      },
    },
  },
  members: { include: { user: true }, orderBy: { user: { name: 'asc' } } },
  plans: { orderBy: { number: 'desc' }, take: 1 },
  submissions: { omit: { document: true }, orderBy: { number: 'desc' } },
  _count: { select: { references: { where: { decision: 'kept' } } } },
} satisfies Prisma.StudyInclude;

type StudyRow = Prisma.StudyGetPayload<{ include: typeof withParts }>;

function otherVersionOf({ number, dataset }: StudyRow['datasetVersion']): number | null {
  const [current] = dataset.versions;
  return current && current.number !== number && !dataset.retiredAt ? current.number : null;
}

function assemble(row: StudyRow) {
  const { datasetVersion, members, plans, submissions, _count, ...study } = row;
  const [planVersion] = plans;
  if (!planVersion) throw new Error('Every study is created with a plan.');
  return {
    ...study,
    spec: studySpecSchema.parse(study.spec),
    passages: passagesSchema.parse(study.passages),
    plan: planSchema.parse(planVersion.plan),
    planVersion,
    datasetId: datasetVersion.datasetId,
    dataset: profileOf(datasetVersion),
    mapping: withoutClosedLabels(mappingOf(datasetVersion)),
    mappingVersion: datasetVersion.mappingVersion,
    purgedAt: datasetVersion.purgedAt,
    /** The version that a copy can use, if it is not this study's. */
    otherVersion: otherVersionOf(datasetVersion),
    members: members.map(({ user }) => ({ id: user.id, name: user.name })),
    /** Newest first. */
    submissions: submissions.map((item) => ({ ...item, spec: studySpecSchema.parse(item.spec) })),
    referenceCount: _count.references,
  };
}

export type Study = ReturnType<typeof assemble>;

/** Access is part of the query, so someone else's study is simply not found. */
export function readableBy(actor: Actor): Prisma.StudyWhereInput {
  const own = isCommandLine(actor)
    ? { ofCommandLine: true }
    : { members: { some: { userId: actor.id } } };
  return { datasetVersion: { dataset: grantedTo(actor) }, OR: [{ example: true }, own] };
}

export async function findStudy(actor: Actor, id: string): Promise<Study> {
  const row = await db.study.findFirst({ where: { id, ...readableBy(actor) }, include: withParts });
  if (!row) {
    throw new Refusal(
      'There is no such study among yours. You need to be on it, and to be granted its dataset.',
      'notFound',
    );
  }
  return assemble(row);
}

export async function listStudies(actor: Actor): Promise<Study[]> {
  const rows = await db.study.findMany({
    where: readableBy(actor),
    include: withParts,
    orderBy: [{ example: 'asc' }, { updatedAt: 'desc' }],
  });
  return rows.map(assemble);
}

/** What the gate needs to know about who is asking, and for which study. */
export function gateRequest(actor: Actor, study: Study, spec = study.spec) {
  return { datasetVersionId: study.datasetVersionId, studyId: study.id, userId: actor.id, spec };
}
