import { standardConcept } from '@/lib/mapping/standard';
import type { Actor } from '@/lib/people/roles';
import { formatList } from '@/lib/present/format';
import { Refusal } from '@/lib/refusal';
import { parseOrRefuse } from '@/lib/schema-faults';
import { checkDraft } from '@/lib/skills/drafts/check-draft';
import { copyOfDraft, type Provenance, type SkillDraft } from '@/lib/skills/drafts/draft';
import { runCases, verifyDraft } from '@/lib/skills/drafts/verify';
import { localSkillSchema, skillsOf, type LocalSkill } from '@/lib/skills/local';
import { conceptsUnder, finderOf, skillsUnder } from '@/lib/skills/uses';
import { recordEvent } from '../audit/audit-log';
import { db } from '../db/client';
import type { Prisma } from '../db/generated/client';
import { toJson, toVersionedJson } from '../db/json';
import { findGuideline } from '../guidelines/store';
import { definitionsOf, latestPublished, mayRevise, publishedVersions } from './published';
import type { Published } from './published';
import { settingFor, type AuthorSetting } from './setting';

export interface Publication extends Partial<Provenance> {
  content: SkillDraft;
  /** The version that the person means to make: 1, or the one after the latest. */
  version: number;
  guidelineId?: string | null;
  /** What has changed since the last version. */
  note?: string;
}

function dependantsOf(name: string, latest: Published[]): Published[] {
  const find = finderOf(skillsOf({ localSkills: definitionsOf(latest) }));
  return latest.filter((other) =>
    skillsUnder(find(other.name)!, find).some((s) => s.name === name),
  );
}

function quoted(skills: Published[]): string {
  return formatList(skills.map(({ name }) => `"${name}"`));
}

function requireReviser(actor: Actor, versions: Published[]): void {
  const latest = versions.at(-1);
  if (!latest || mayRevise(actor, versions)) return;
  throw new Refusal(
    `${latest.publisherName} published "${latest.name}", so only they or an admin can change it. Use another name for your own.`,
    'forbidden',
  );
}

/** So that the latest versions always pass their tests together. */
async function requireDependantsPass(name: string, copy: LocalSkill, setting: AuthorSetting) {
  const after = { concepts: setting.concepts, published: { ...setting.published, [name]: copy } };
  const broken: Published[] = [];
  for (const other of dependantsOf(name, setting.latest)) {
    const { runs } = checkDraft(other.content, after);
    const results = runs && (await runCases(runs, other.content.patients));
    if (!results?.every(({ status }) => status === 'passed')) broken.push(other);
  }
  if (broken.length === 0) return;
  throw new Refusal(
    `With this version, the test patients of ${quoted(broken)} would fail. Publish it under another name, or withdraw what rests on it first.`,
    'conflict',
  );
}

/** What was checked holds only if nobody has published or withdrawn anything since. */
async function requireSameLibrary(transaction: Prisma.TransactionClient, before: Published[]) {
  await transaction.$executeRaw`LOCK TABLE "PublishedSkill" IN SHARE ROW EXCLUSIVE MODE`;
  const keysOf = (skills: Published[]) =>
    String(skills.map(({ name, version }) => [name, version]));
  if (keysOf(await latestPublished(transaction)) === keysOf(before)) return;
  throw new Refusal('The library changed while this was being checked. Try again.', 'conflict');
}

/**
 * Verifies a skill afresh, and publishes it in this person's name. `alongside` runs in the same
 * transaction. No agent and no MCP client is given a way to call this.
 */
export async function publishSkill(
  actor: Actor,
  { content, version, guidelineId, note = '', model, importedFrom }: Publication,
  alongside?: (transaction: Prisma.TransactionClient) => Promise<void>,
): Promise<{ name: string; version: number }> {
  const { name } = content;
  const setting = await settingFor(actor);
  const versions = await publishedVersions(name);
  requireReviser(actor, versions);
  if (version !== versions.length + 1) {
    throw new Refusal(
      `The next version of "${name}" is ${versions.length + 1}. Reload, and look at the latest first.`,
      'conflict',
    );
  }
  const guideline = guidelineId ? await findGuideline(actor, guidelineId) : undefined;
  const { obstacles, runs } = await verifyDraft(content, { ...setting, lines: guideline?.lines });
  if (!runs || obstacles.length > 0) {
    throw new Refusal(`It cannot be published yet. ${obstacles.slice(0, 5).join(' ')}`);
  }

  const find = finderOf(skillsOf(runs.bench.library));
  const under = skillsUnder(find(name)!, find).map((skill) => [skill.name, skill.version]);
  const copy = {
    ...copyOfDraft(content, version, guideline?.title),
    ...(runs.isOutcome && { isOutcome: true }),
    ...(under.length > 0 && { verifiedWith: Object.fromEntries(under) }),
  };
  const definition = parseOrRefuse(localSkillSchema, copy, 'the skill');
  await requireDependantsPass(name, definition, setting);
  const read = conceptsUnder(find(name)!, find).filter((concept) => !standardConcept(concept));

  await db.$transaction(async (transaction) => {
    await requireSameLibrary(transaction, setting.latest);
    await transaction.publishedSkill.updateMany({ where: { name }, data: { isOffered: false } });
    await transaction.publishedSkill.create({
      data: {
        ...{ name, version, guidelineId, note, model, importedFrom },
        ...{ publisherId: actor.id, publisherName: actor.name },
        definition: toJson(definition),
        content: toVersionedJson(content),
        concepts: toJson(setting.concepts.filter((concept) => read.includes(concept.name))),
      },
    });
    await recordEvent(transaction, actor, 'Published a skill', `${name}, version ${version}`);
    await alongside?.(transaction);
  });
  return { name, version };
}

/** No study takes it up afterwards. Those that hold a copy keep it. */
export async function withdrawSkill(actor: Actor, name: string): Promise<void> {
  const latest = await latestPublished();
  if (!latest.some((skill) => skill.name === name)) {
    throw new Refusal('No published skill is called that. It may have been withdrawn.', 'notFound');
  }
  requireReviser(actor, await publishedVersions(name));
  const dependants = dependantsOf(name, latest);
  if (dependants.length > 0) {
    throw new Refusal(`Withdraw what rests on it first: ${quoted(dependants)}.`, 'conflict');
  }
  await db.$transaction(async (transaction) => {
    await requireSameLibrary(transaction, latest);
    await transaction.publishedSkill.updateMany({ where: { name }, data: { isOffered: false } });
    await recordEvent(transaction, actor, 'Withdrew a skill', name);
  });
}
