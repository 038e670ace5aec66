import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { importDataset } from '../datasets/import-dataset';
import { db } from '../db/client';
import { addStudy, addUser, addWard, call, outcomeOf } from '../testing/clinic';

const MARKERS = /ZQ-|CANARY|987[,.]?654|1931|2098/;
const HEADINGS = 'id,ward,age,weight,smoker,crp,notes,admission_date,discharge_date,site,rare';

/** 330 patients in wards of 3, 135 and 192. The first three hold everything that must not show. */
function clinicLine(place) {
  const isMarked = place < 3;
  const day = `${2010 + (place % 10)}-03-${10 + (place % 9)}`;
  return [
    `ZQ-${place}`,
    isMarked ? 'CANARY-WARD' : ['Birch', 'Cedar'][Number(place >= 138)],
    isMarked ? '' : 20 + ((place * 37) % 70),
    place % 11 === 5 ? 0 : 50 + (place % 47),
    isMarked ? 9 : 1 + (place % 2),
    isMarked ? 987_654.321 : ((place * 53) % 331) / 7,
    `CANARY seen on the ward round and doing well on day ${place}`,
    isMarked ? '1931-05-05' : day,
    isMarked ? '2098-05-05' : day.replace('-03-', place % 15 === 4 ? '-02-' : '-04-'),
    isMarked ? 'CANARY-SITE' : 'North',
    isMarked ? 'CANARY-RARE' : '',
  ].join(',');
}

function write(name, lines) {
  const file = path.join(process.env.WARDLAB_HOME, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, lines.join('\n'));
  return file;
}

const times = (count, make) => Array.from({ length: count }, (_, place) => make(place));
const total = (parts) => parts.reduce((sum, { rows }) => sum + rows, 0);

let admin, clinician, shut, open;

async function add(name, file, openReason, personColumn?) {
  const request = { path: file, name, personColumn, openReason, admin: null };
  return (await importDataset(request)).datasetId;
}

async function profile(datasetId, column, table = 'clinic') {
  return (await call(admin, 'getColumnProfile', { datasetId, table, column })).columns[0];
}

async function findings(datasetId, table = 'clinic') {
  return (await call(admin, 'getTableQuality', { datasetId, table })).findings;
}

const inBrief = ({ kind, columns, rows }) => [kind, columns.join(), rows];

beforeAll(async () => {
  const file = write('clinic.csv', [HEADINGS, ...times(330, clinicLine)]);
  shut = await add('shut', file, null, 'id');
  open = await add('open', file, 'Invented', 'id');
  admin = await addUser('Admin', ['admin']);
  clinician = await addUser('Clinician', ['clinician'], shut);
});

describe('a protected dataset', () => {
  async function everyReply(datasetId) {
    const replies = [await findings(datasetId)];
    for (const column of HEADINGS.split(',')) replies.push(await profile(datasetId, column));
    for (const tool of ['getDataset', 'getDatasetPeriod']) {
      replies.push(await call(admin, tool, { datasetId }));
    }
    return JSON.stringify(replies).replaceAll(datasetId, '');
  }

  it('keeps the import’s notes, which name files and sheets, from clinicians', async () => {
    const warningsFor = async (actor, tool) =>
      (await call(actor, tool, { datasetId: shut })).census.warnings;
    expect(await warningsFor(admin, 'getDataset')).not.toEqual([]);
    expect(await warningsFor(clinician, 'getGrantedDataset')).toEqual([]);
  });

  it('lets no id, note, rare label or extreme into a reply or the ledger', async () => {
    expect(await everyReply(shut)).not.toMatch(MARKERS);
    const input = { datasetId: shut, table: 'clinic' };
    const replies = [
      { ...(await call(clinician, 'getGrantedDataset', input)), id: '' },
      await call(clinician, 'getGrantedDatasetPeriod', input),
      await db.release.findMany({ select: { request: true, result: true } }),
    ];
    for (const column of HEADINGS.split(',')) {
      replies.push(await call(clinician, 'getGrantedColumnProfile', { ...input, column }));
    }
    expect(JSON.stringify(replies)).not.toMatch(MARKERS);
  });

  it('owes that to its policy: when open, only ids and notes stay out', async () => {
    const text = await everyReply(open);
    for (const marker of ['CANARY-WARD', '987,654', '1931', '2098']) expect(text).toContain(marker);
    expect(text).not.toMatch(/ZQ-|CANARY seen/);
  });

  it('gives the very counts of a Table 1 of everyone, so there is nothing to average', async () => {
    const analyses = { table1: { kind: 'describe', variables: ['ward'] } };
    const studyId = await addStudy(clinician, shut, { cohort: {}, outcomes: {}, analyses });
    const { spec } = await call(clinician, 'getStudy', { studyId });
    const { results } = await call(clinician, 'previewCohort', { studyId, spec });
    const { rows, distribution } = await profile(shut, 'ward');

    expect(rows).toBe(results.cohort.entries);
    expect(distribution.levels.map(({ label }) => label)).toEqual([
      'Birch or a rare value',
      'Cedar',
    ]);
    expect(distribution.levels.map((level) => level.rows)).toEqual(
      Object.values(results.analyses.table1.variables.ward.levels),
    );
  });

  it('counts a few missing values in a bin, so that the total does not give them back', async () => {
    const { rows, missing, distribution } = await profile(shut, 'age');
    const { bins, quartiles, range } = distribution;
    expect([missing, range, bins[0].from, bins.at(-1).to]).toEqual([null, null, null, null]);
    expect(bins.at(-1).label).toMatch(/or more, or unknown$/);
    expect(total(bins)).toBe(rows);
    expect(bins.every((bin) => bin.rows >= 15 && bin.rows % 5 === 0)).toBe(true);
    expect(Math.abs(quartiles.median - 54)).toBeLessThanOrEqual(4);
  });

  it('withholds what is nearly constant or nearly empty, and all but the gaps of an id', async () => {
    expect((await profile(shut, 'site')).distribution.kind).toBe('withheld');
    expect(await profile(shut, 'rare')).toMatchObject({
      missing: null,
      distribution: { kind: 'withheld' },
    });
    expect(await profile(shut, 'id')).toMatchObject({
      missing: 0,
      distribution: { kind: 'withheld' },
    });
    expect(await call(admin, 'getDatasetPeriod', { datasetId: shut })).toMatchObject({
      from: '2010',
      to: '2019',
    });
  });

  it('draws a number of only 80 patients, in wider bins', async () => {
    const file = write('few.csv', [
      'id,age',
      ...times(80, (place) => `ZQ-${place},${20 + (place % 16)}`),
    ]);
    const { distribution } = await profile(await add('few', file, null, 'id'), 'age', 'few');
    const labels = distribution.bins.map(({ label }) => label);
    expect(labels).toEqual(['Under 24', '24 to 27', '28 to 31', '32 or more']);
  });

  it('counts patients and not rows', async () => {
    const visits = times(60, (place) => `ZQ-${place},${['Ash', 'Birch'][place % 2]}`);
    const file = write('visits.csv', ['id,ward', ...visits, ...times(40, () => 'ZQ-0,CANARY')]);
    const { distribution } = await profile(await add('visits', file, null, 'id'), 'ward', 'visits');
    expect(distribution.levels.map(({ label }) => label)).toEqual(['Ash', 'Birch or a rare value']);
  });

  it('is shown to no clinician without a grant', async () => {
    const input = { datasetId: open, table: 'clinic', column: 'age' };
    expect(await outcomeOf(call(clinician, 'getGrantedColumnProfile', input))).toBe('notFound');
  });

  it('has faults reported without their small counts', async () => {
    const found = await findings(shut);
    expect(found.find(({ columns }) => columns[0] === 'smoker')).toMatchObject({
      rows: null,
      sentence: expect.stringMatching(/^For fewer than 11 patients, “smoker” is 7 or 9/),
    });
    expect(found.slice(-2).map(inBrief)).toEqual([
      ['empty', 'rare', null],
      ['constant', 'site', null],
    ]);
  });
});

describe('a change of policy', () => {
  const seen = { openReason: null, minimumCell: 11 };

  it('is refused from a page that has not seen the last one', async () => {
    const stale = { datasetId: open, ...seen, seen };
    expect(await outcomeOf(call(admin, 'setDatasetPolicy', stale))).toBe('conflict');
  });

  it('returns a protocol that promised a higher minimum cell', async () => {
    const datasetId = await addWard();
    const owner = await addUser('Owner', ['clinician'], datasetId);
    const { id } = await call(owner, 'submitProtocol', {
      studyId: await addStudy(owner, datasetId),
    });
    const statusAt = async (minimumCell) => {
      await call(admin, 'setDatasetPolicy', { datasetId, openReason: null, minimumCell });
      return (await db.submission.findUniqueOrThrow({ where: { id } })).status;
    };
    expect([await statusAt(20), await statusAt(5)]).toEqual(['submitted', 'returned']);
  });
});

describe('an open dataset', () => {
  it('has exact counts and quartiles', async () => {
    const ward = await profile(open, 'ward');
    expect(ward.distribution.levels.map(({ rows }) => rows)).toEqual([135, 3, 192]);

    const ages = times(330, (place) => 20 + ((place * 37) % 70)).slice(3);
    const { missing, distribution } = await profile(open, 'age');
    expect(missing).toBe(3);
    expect(distribution.quartiles.median).toBe(ages.toSorted((a, b) => a - b)[163]);
    for (const { from, to, rows } of distribution.bins) {
      expect(rows).toBe(ages.filter((age) => age >= (from ?? 0) && age < (to ?? 200)).length);
    }
  });

  it('has its faults found, and a remedy settles one', async () => {
    const found = await findings(open);
    expect(found.map(inBrief)).toEqual([
      ['endsBeforeStart', 'discharge_date', 22],
      ['future', 'discharge_date', 3],
      ['missingCodes', 'weight', 30],
      ['missingCodes', 'smoker', 3],
      ['farValues', 'crp', 3],
    ]);

    await call(admin, 'editColumn', { datasetId: open, table: 'clinic', ...found[2].remedy });
    expect((await profile(open, 'weight')).missing).toBe(30);
    expect(await findings(open)).toEqual(found.toSpliced(2, 1));
  });

  it('has its tables checked against each other', async () => {
    write('linked/patients.csv', [
      'subject_id,gender,anchor_age,anchor_year,dod',
      '1,F,50,2150,2150-06-01',
      '2,M,60,2150,',
    ]);
    write('linked/admissions.csv', [
      'subject_id,hadm_id,admittime,dischtime',
      '1,10,2150-01-01 08:00:00,2150-01-05 08:00:00',
      '2,20,2150-02-01 08:00:00,2150-02-05 08:00:00',
    ]);
    const file = write('linked/labevents.csv', [
      'subject_id,hadm_id,itemid,charttime,valuenum,valueuom',
      '1,10,50912,2150-01-02 08:00:00,1.1,mg/dL',
      '1,10,50912,2150-01-02 08:00:00,1.1,mg/dL',
      '1,,50912,2151-01-02 08:00:00,1.2,MG/DL',
      '2,20,50912,2150-02-02 08:00:00,97,umol/L',
      '2,99,50983,2050-02-02 08:00:00,140,mEq/L',
      '3,,50983,2150-02-02 08:00:00,141,mEq/L',
    ]);
    const datasetId = await add('linked', path.dirname(file), 'Invented');
    const found = await findings(datasetId, 'labevents');
    expect(found.map(inBrief).sort()).toEqual([
      ['afterDeath', 'charttime', 1],
      ['beforeBirth', 'charttime', 1],
      ['duplicateRows', '', 1],
      ['implausible', 'valuenum', 1],
      ['mixedUnits', 'valueuom', 1],
      ['orphan', 'hadm_id', 1],
      ['orphan', 'subject_id', 1],
    ]);
    expect(JSON.stringify(found)).toMatch(/50912 is in mg\/dL or umol\/L/i);
    expect((await call(admin, 'getDatasetPeriod', { datasetId })).reason).toContain('shifted');
  });
});
