// Each release's store must go on opening. Mend a failure here with a migration, never in the store.
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { db } from '../db/client';
import { migrate } from '../db/migrate';
import { makeFile } from '../http/downloads';
import { configuredModels } from '../models/configured';
import { findStudy } from '../studies/find-study';
import { runStudy } from '../studies/runs';
import { allTools, call, outcomeOf } from '../testing/clinic';
import { signIn } from '../testing/sign-in';
import { API_KEY } from './testing/fill-hospital';
import { KEPT_SECRET_KEY, keptNames, openKeptStore } from './testing/kept-stores';

/** Each number in a result, by its path. */
function numbersIn(value, place = '') {
  if (typeof value === 'number') return [[place, value]];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, each]) => numbersIn(each, `${place}/${key}`));
}

/** One row of each kind that belongs with a study, under the name of the field that takes it. */
async function inputsAround(studyId) {
  const where = { studyId };
  const study = await db.study.findUnique({
    where: { id: studyId },
    include: { datasetVersion: true },
  });
  return {
    ...{ studyId, ofStudy: studyId, datasetId: study.datasetVersion.datasetId },
    ...{ runId: study.resultsId, count: 20, ledgerPage: 0, citationFormat: 'ris' },
    submissionId: (await db.submission.findFirst({ where, orderBy: { number: 'desc' } }))?.id,
    draftId: (await db.skillDraft.findFirst()).id,
    guidelineId: (await db.guideline.findFirst()).id,
    codeListId: (await db.codeList.findFirst()).id,
    ...{ skillName: (await db.publishedSkill.findFirst()).name, skillVersion: 1 },
  };
}

afterAll(async () => {
  vi.useRealTimers();
  await migrate();
});

describe.each(keptNames())('the store of release %s', (name) => {
  let people, studies, auditLog, phrases;
  const ask = (tool, input?) => call(people.clinician, tool, input);

  beforeAll(async () => {
    const kept = await openKeptStore(name);
    ({ people, studies, auditLog, phrases } = kept);
    vi.stubEnv('WARDLAB_SECRET_KEY', KEPT_SECRET_KEY);
    // Its approval and its grants have not yet expired.
    const now = new Date(kept.manifest.madeAt);
    vi.useFakeTimers({ toFake: ['Date'], now, shouldAdvanceTime: true });
  });

  it('has its audit chain unbroken, and the restore added to it', async () => {
    const { events, head } = auditLog;
    const verified = await call(people.admin, 'verifyAuditLog');
    expect(verified).toMatchObject({ events: events + 1, brokenAt: null });
    expect(await db.auditEvent.count({ where: { hash: head } })).toBe(1);
  });

  it('takes its passwords, and opens its sealed key', async () => {
    expect((await signIn('clinician@example.org')).status).toBe(200);
    expect((await configuredModels()).map(({ key }) => key())).toEqual([API_KEY]);
  });

  it('answers every tool that reads by an id alone, with all that people wrote', async () => {
    const replies = [];
    const scenes = await Promise.all(Object.values(studies).map(inputsAround));
    scenes.push(...(await db.dataset.findMany()).map(({ id }) => ({ datasetId: id })));
    for (const [tool, { effect, permission, input }] of Object.entries(allTools)) {
      if (effect !== 'reads') continue;
      const fitting = scenes.map((scene) => input.safeParse(input.shape && scene));
      const inputs = new Map(
        fitting.filter(({ success }) => success).map(({ data }) => [JSON.stringify(data), data]),
      );
      const actor = people[permission] ?? people.clinician;
      const outcomes = [];
      for (const given of inputs.values()) {
        outcomes.push(
          await outcomeOf(call(actor, tool, given).then((reply) => replies.push(reply))),
        );
      }
      // One study may have nothing for a tool to show, and be refused for that.
      if (inputs.size > 0) expect.soft(outcomes, tool).toContain('accepted');
      expect.soft(outcomes.join(), tool).not.toContain('fault');
    }

    const { finished: studyId, audit } = studies;
    for (const document of ['protocol', 'report']) {
      replies.push(await ask('listDocumentVersions', { studyId, document }));
      replies.push(await ask('openDocument', { studyId, document }));
    }
    replies.push(await ask('listComments', { studyId, document: 'plan' }));
    for (const { id: submissionId } of await db.submission.findMany()) {
      replies.push(await ask('getSubmission', { submissionId }));
    }
    const ofAudit = { studyId: audit, analysis: 'audit' };
    const queue = await ask('listAuditCases', { ...ofAudit, standing: 'ambiguous', queuePage: 0 });
    replies.push(await ask('openAuditCase', { ...ofAudit, caseId: queue.cases[0].id }));
    const { studyId: drafted } = await db.studyDraft.findFirst();
    expect((await ask('getDraft', { studyId: drafted })).draft.job.status).toBe('cancelled');

    const shown = JSON.stringify(replies);
    expect(phrases.filter((phrase) => !shown.includes(phrase))).toEqual([]);
  });

  it('renders its approved protocol and its report, with their edits', async () => {
    const submission = await db.submission.findFirst({ where: { status: 'approved' } });
    const fileOf = async (of, id, file) =>
      (await makeFile({ of, id, file }, { actor: people.clinician })).content;
    const wordsIn = (docx) => strFromU8(unzipSync(docx)['word/document.xml']);

    const protocol = await fileOf('submission', submission.id, 'protocol.docx');
    expect(wordsIn(protocol)).toContain('Future patients will benefit.');
    const report = await fileOf('study', studies.finished, 'report.md');
    expect(report).toContain('The old did worse.');
    // 570 adults, less the 12 who opted out.
    expect(report).toContain('558');
    const pdf = await fileOf('study', studies.audit, 'report.pdf');
    expect(pdf.subarray(0, 5).toString()).toBe('%PDF-');
  });

  it('is refused once any of its JSON is in a newer format', async () => {
    const columns = await db.$queryRaw`SELECT table_name::text AS model, column_name::text AS field
      FROM information_schema.columns WHERE table_schema = 'public' AND data_type = 'json'`;
    const afterWriting = (model, field, read) =>
      db.$transaction(async (transaction) => {
        const newer = `UPDATE "${model}" SET "${field}" = '{"formatVersion": 999}'`;
        // A table that is younger than this store has no row to try.
        if ((await transaction.$executeRawUnsafe(newer)) === 0) return 'empty';
        await read(transaction);
        throw new Error('It was read');
      });
    for (const { model, field } of columns) {
      const read = (store) => store[model[0].toLowerCase() + model.slice(1)].findFirst();
      const outcome = await afterWriting(model, field, read).catch(({ message }) => message);
      expect(outcome, model).toMatch(
        new RegExp(`^(empty|A newer Wardlab wrote the stored ${field}:)`),
      );
    }
    const throughRelation = (store) => store.study.findMany({ include: { plans: true } });
    await expect(afterWriting('PlanVersion', 'plan', throughRelation)).rejects.toThrow('newer');
  });

  it.each(['finished', 'audit'])('runs its %s study again to the same numbers', async (which) => {
    const studyId = studies[which];
    const before = await ask('getResults', { studyId });
    // Otherwise the gate would hand back its earlier answer.
    await db.release.updateMany({ data: { key: 'forgotten' } });
    const study = await findStudy(people.clinician, studyId);
    await runStudy(people.clinician, study, study.spec, {});

    const after = await ask('getResults', { studyId });
    expect(after.id).not.toBe(before.id);
    expect(before.results.precision).toBe('exact');
    const [then, now] = [before, after].map(({ results }) => numbersIn(results));
    expect(then.length).toBeGreaterThan(10);
    const nearly = then.map(([place, number]) => [place, expect.closeTo(number, 9)]);
    expect(Object.fromEntries(now)).toMatchObject(Object.fromEntries(nearly));
  });
});
