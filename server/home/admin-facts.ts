import { awaitsAnswer } from '@/lib/dataset/questions';
import { ADMIN_JOBS, type AdminFacts, type AdminJobKind } from '@/lib/home/admin';
import type { SetUpFacts } from '@/lib/home/set-up';
import type { Actor } from '@/lib/people/roles';
import { listAlerts } from '../audit/ledger-view';
import { listUploads } from '../datasets/uploads';
import { db } from '../db/client';
import type { Prisma } from '../db/generated/client';
import { fromJson } from '../db/json';
import { configuredModels } from '../models/configured';

const IN_USE = { retiredAt: null, versions: { some: { purgedAt: null } } };
const TO_A_CLINICIAN = { user: { roles: { has: 'clinician' } } } satisfies Prisma.GrantWhereInput;

const titleIn = (spec: Prisma.JsonValue) => fromJson<{ title: string }>(spec).title;

async function openUploads(admin: Actor): Promise<AdminFacts['uploads']> {
  const uploads = await listUploads(admin);
  return uploads
    .filter(({ dataset }) => dataset === null)
    .map(({ name, job, review }) => ({
      name,
      job,
      questions: review?.questions.filter(awaitsAnswer).length ?? 0,
    }));
}

async function latestJobs(admin: Actor): Promise<AdminFacts['jobs']> {
  const latest = (Object.keys(ADMIN_JOBS) as AdminJobKind[]).map(async (kind) => {
    const job = await db.job.findFirst({
      where: { kind, userId: admin.id },
      select: { status: true, message: true, updatedAt: true },
      orderBy: { createdAt: 'desc' },
    });
    return job ? [{ ...job, kind }] : [];
  });
  return (await Promise.all(latest)).flat();
}

async function datasetsInUse(): Promise<AdminFacts['datasets']> {
  const datasets = await db.dataset.findMany({
    where: IN_USE,
    include: { grants: { where: TO_A_CLINICIAN, take: 1 } },
  });
  return datasets.map(({ grants, ...dataset }) => ({ ...dataset, isGranted: grants.length > 0 }));
}

async function ledgerAlerts(): Promise<AdminFacts['alerts']> {
  return (await listAlerts()).map(({ variants, last }) => ({
    variants,
    personName: last.personName,
    dataset: last.dataset ?? '',
    at: last.createdAt,
  }));
}

/** On a protected dataset, an admin's own request is for another admin. */
async function caseRequests(admin: Actor): Promise<AdminFacts['caseRequests']> {
  const isOpen = { datasetVersion: { dataset: { openReason: { not: null } } } };
  const requests = await db.caseGrant.findMany({
    where: { expiresAt: null, OR: [{ userId: { not: admin.id } }, { member: { study: isOpen } }] },
    include: { member: { select: { user: true, study: { select: { spec: true } } } } },
  });
  return requests.map(({ member, reason, requestedAt }) => ({
    personName: member.user.name,
    studyTitle: titleIn(member.study.spec),
    reason,
    requestedAt,
  }));
}

async function strandedProtocols(): Promise<AdminFacts['stranded']> {
  const [reviewers, waiting] = await Promise.all([
    db.user.findMany({ where: { roles: { has: 'reviewer' } }, select: { id: true } }),
    db.submission.findMany({
      where: { status: 'submitted' },
      select: {
        spec: true,
        submittedAt: true,
        study: { select: { members: true, formerMemberIds: true } },
      },
    }),
  ]);
  return waiting
    .filter(({ study }) => {
      const barred = [...study.members.map(({ userId }) => userId), ...study.formerMemberIds];
      return reviewers.every(({ id }) => barred.includes(id));
    })
    .map(({ spec, submittedAt }) => ({ title: titleIn(spec), submittedAt }));
}

export async function adminFacts(admin: Actor): Promise<AdminFacts> {
  const [uploads, jobs, datasets, alerts, requests, stranded] = await Promise.all([
    openUploads(admin),
    latestJobs(admin),
    datasetsInUse(),
    ledgerAlerts(),
    caseRequests(admin),
    strandedProtocols(),
  ]);
  return { uploads, jobs, datasets, alerts, caseRequests: requests, stranded };
}

export async function setUpFacts(): Promise<SetUpFacts> {
  const [datasets, clinicians, grants, reviewers, models, templates] = await Promise.all([
    db.dataset.findMany({ where: IN_USE, select: { openReason: true } }),
    db.user.count({ where: { roles: { has: 'clinician' } } }),
    db.grant.count({ where: { dataset: IN_USE, ...TO_A_CLINICIAN } }),
    db.user.count({ where: { roles: { has: 'reviewer' } } }),
    configuredModels(),
    db.protocolTemplate.count(),
  ]);
  return {
    hasDataset: datasets.length > 0,
    hasProtectedDataset: datasets.some(({ openReason }) => openReason === null),
    hasClinician: clinicians > 0,
    hasGrant: grants > 0,
    hasReviewer: reviewers > 0,
    hasModel: models.length > 0,
    hasTemplate: templates > 0,
  };
}
