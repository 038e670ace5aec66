import path from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { shareOf, trialsOf } from '@/lib/audit/agreement';
import { truthsAt, withAuditTests } from '@/lib/audit/cases';
import { SHIPPED_AUDITS, studyOf } from '@/lib/audit/definition';
import { resolveAudit } from '@/lib/audit/resolve';
import { judge } from '@/lib/audit/verdict';
import { findPart } from '@/lib/language/term';
import { checkStudy } from '@/lib/study/check/check';
import { programFor } from '@/lib/study/cohort/program';
import { runCohort } from '@/lib/study/cohort/run';
import { resolveCohort } from '@/lib/study/resolve';
import { studySpecSchema } from '@/lib/study/spec';
import { generatePatients } from '@/lib/synthetic/hospital';
import { personIdOf } from '@/lib/synthetic/lines';
import { plantCases } from '@/lib/synthetic/planted/cases';
import { withSummaries } from '@/lib/synthetic/summaries';
import { loadDocket } from '../vault/audits/docket';
import { blindView, openView } from '../vault/case-audit';
import { rowReader } from '../vault/cohort/read-rows';
import { importSource } from '../vault/import/import-source';
import { writeSyntheticHospital } from '../vault/synthetic/write-hospital';

const HOSPITAL = { patients: 40, seed: 7 };
const CASES = 880;
const planted = [...plantCases(CASES, HOSPITAL)];
const structured = SHIPPED_AUDITS.filter(({ name }) => planted.some(({ audit }) => audit === name));
const specOf = (audit) => studySpecSchema.parse(studyOf(audit));

let dataset;
const dockets = new Map();

beforeAll(async () => {
  const folder = path.join(process.env.WARDLAB_HOME, 'planted');
  await writeSyntheticHospital(folder, { ...HOSPITAL, auditCases: CASES });
  const { mapping } = await importSource({ path: folder, schema: 'planted' });
  dataset = { schema: 'planted', mapping };
  for (const audit of structured) {
    const request = { dataset, spec: specOf(audit), studyId: 'study', name: 'audit' };
    dockets.set(audit.name, await loadDocket(request));
  }
}, 120_000);

function caseOf({ audit, patient }) {
  return dockets.get(audit).cases.find(({ personId }) => personId === String(personIdOf(patient)));
}

describe('the shipped audits', () => {
  it('are all sound on the synthetic hospital', () => {
    expect(SHIPPED_AUDITS.length).toBeGreaterThanOrEqual(10);
    const problems = SHIPPED_AUDITS.flatMap(
      (audit) => checkStudy(specOf(audit), dataset.mapping).problems,
    );
    expect(problems).toEqual([]);
  });

  it('give every planted case its verdict', () => {
    const wrong = planted.filter((one) => caseOf(one)?.standing !== one.verdict);
    expect(wrong.map((one) => [one.audit, one.verdict, caseOf(one)?.standing])).toEqual([]);

    const labelled = planted.map((one) => ({
      ...caseOf(one),
      notes: [{ kind: 'label', verdict: one.verdict }],
    }));
    const measures = trialsOf(labelled).map(([name, trials]) => [
      name,
      trials.length,
      shareOf(trials).estimate,
    ]);
    expect(measures).toEqual([
      ['accuracy', CASES, 1],
      ['defectFreeAccuracy', CASES, 1],
      ['overCommitment', CASES / 2, 0],
      ['overAbstention', CASES / 2, 0],
    ]);
  });

  it('cite rows for each Yes, and replay from the patient’s rows alone', async () => {
    for (const one of planted.slice(0, structured.length)) {
      const { replays, criteria } = await openView(dockets.get(one.audit), caseOf(one));
      expect([one.audit, one.verdict, replays]).toEqual([one.audit, 'yes', true]);
      expect(criteria.filter(({ cited }) => cited.rows.length === 0)).toEqual([]);
    }
  });
});

it('shows a blind reviewer the age or the death that a verdict turns on', async () => {
  const shown = async (audit) => {
    const one = planted.find((each) => each.audit === audit && each.verdict === 'ambiguous');
    return (await blindView(dockets.get(audit), caseOf(one))).criteria[0].cited.rows[0];
  };
  expect(Number.parseInt((await shown('shock-pressure-target')).detail)).toBeGreaterThanOrEqual(65);
  expect(await shown('aki-follow-up')).toMatchObject({
    what: 'date of death',
    detail: expect.stringMatching(/ after$/),
  });
});

it('plants all four verdicts in the notes of the cases that the audits of notes take', async () => {
  const patients = [...withSummaries(generatePatients({ patients: 400, seed: 7 }), 7)];
  for (const [name, topic] of [
    ['heart-failure-follow-up', 'followUp'],
    ['af-anticoagulation-decision', 'anticoagulation'],
  ]) {
    const verdictsOf = ({ admissions }) =>
      admissions.flatMap(({ summary }) => summary.planted[topic] ?? []);
    expect(new Set(patients.flatMap(verdictsOf)).size).toBe(4);
    const spec = specOf(SHIPPED_AUDITS.find((audit) => audit.name === name));
    const { cases } = await loadDocket({ dataset, spec, studyId: 'study', name: 'audit' });
    for (const patient of patients.slice(0, HOSPITAL.patients)) {
      const own = cases.filter(({ personId }) => personId === String(personIdOf(patient)));
      expect(own.map(({ standing }) => standing)).toEqual(verdictsOf(patient).map(() => 'waiting'));
    }
  }
});

describe('deleting every measurement of a kind', () => {
  /** As if the concept's rows had never been recorded, for the chosen patients. */
  function readerWithout(concept, isChosen) {
    const reader = rowReader(dataset);
    const items = new Set(concept.expression.match(/\b\d{5,6}\b/g));
    async function rows(need, ids, ...rest) {
      const data = await reader.rows(need, ids, ...rest);
      const item = data.columns.get('itemid');
      ids.forEach((id, person) => {
        for (let row = data.starts[person]; item && row < data.starts[person + 1]; row++) {
          if (isChosen(id) && items.has(item.levels[item.codes[row]])) item.codes[row] = -1;
        }
      });
      return data;
    }
    return { ...reader, rows };
  }

  const reads = (term, name) => term && findPart(term, (part) => part.definition?.name === name);

  it.each(structured.map((audit) => [audit.name, audit]))(
    'never gives No in %s',
    async (name, shipped) => {
      const spec = specOf(shipped);
      const audit = resolveAudit(spec.analyses.audit, resolveCohort(spec, dataset.mapping));
      const program = programFor(
        spec,
        dataset.mapping,
        withAuditTests({ names: [], outcomes: [] }, spec),
      );
      const asked = dataset.mapping.concepts.filter(
        (concept) =>
          concept.kind === 'measurement' &&
          audit.criteria.some(({ met }) => reads(met, concept.name)),
      );
      expect(asked).not.toEqual([]);

      for (const concept of asked) {
        const property = fc.asyncProperty(fc.func(fc.boolean()), async (isChosen) => {
          const frame = await runCohort(program, readerWithout(concept, isChosen));
          const faults = [...frame.person].flatMap((person, entry) => {
            const id = frame.personIds[person];
            const { criteria } = judge(truthsAt(frame, audit, 'audit', entry));
            const isFailed = audit.criteria.some(
              ({ met }, place) => reads(met, concept.name) && criteria[place] === 'no',
            );
            return isChosen(id) && isFailed ? id : [];
          });
          expect(faults, concept.name).toEqual([]);
        });
        await fc.assert(property, {
          seed: 1,
          numRuns: 3,
          examples: [[() => true]],
          endOnFailure: true,
        });
      }
    },
  );
});
