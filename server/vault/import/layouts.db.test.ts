import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { problemsOf } from '@/lib/mapping/check';
import { checkStudy } from '@/lib/study/check/check';
import { studySpecSchema } from '@/lib/study/spec';
import { attritionOf, cellsOf } from '@/lib/study/testing/in-memory';
import { studyFromTemplate } from '@/lib/templates/templates';
import { hasSharedData, sharedPath } from '@/server/testing/shared-data';
import { extractFrame } from '../cohort/extract';
import { Select } from '../cohort/select';
import { importSource } from './import-source';
import { folderOf } from './testing/files';

let imports = 0;

async function load(path: string, personColumn?: string) {
  const schema = `layout_${++imports}`;
  const imported = await importSource({ path, schema, personColumn });
  expect(problemsOf(imported.mapping)).toEqual([]);
  return { schema, ...imported };
}

type Dataset = Awaited<ReturnType<typeof load>>;

function loadTables(tables: Record<string, string[]>, personColumn?: string) {
  const files = Object.entries(tables).map(([name, lines]) => [
    `${name}.csv`,
    `${lines.join('\n')}\n`,
  ]);
  return load(folderOf(Object.fromEntries(files)), personColumn);
}

const tableOf = ({ mapping }: Dataset, wanted: string) =>
  mapping.tables.find(({ name }) => name === wanted);
const columnOf = (dataset: Dataset, table: string, wanted: string) =>
  tableOf(dataset, table).columns.find(({ name }) => name === wanted);
const conceptsOf = ({ mapping }: Dataset) => mapping.concepts.map(({ name }) => name);

async function textsOf(dataset: Dataset, table: string, column: string) {
  const select = new Select(dataset, tableOf(dataset, table));
  const sql = `SELECT (${select.column(column)})::text FROM ${select.from} ORDER BY ${select.rowNumber}`;
  return (await select.run(sql)).flat();
}

async function run(dataset: Dataset, written: object) {
  const spec = studySpecSchema.parse(written);
  expect(checkStudy(spec, dataset.mapping).problems).toEqual([]);
  const names = Object.keys({ ...spec.variables, ...spec.outcomes });
  const frame = await extractFrame(dataset, spec, { names, outcomes: [] });
  const values = Object.fromEntries(names.map((name) => [name, cellsOf(frame.columns.get(name))]));
  return { attrition: attritionOf(frame), values };
}

describe('an OMOP folder', () => {
  const [A, B] = ['-9007199254740992', '-9007199254740993'];

  it('keeps ids, times, units and what was not yet known apart', async () => {
    const dataset = await loadTables({
      PERSON: [
        'PERSON_ID,gender_concept_id,year_of_birth,month_of_birth,day_of_birth,race_concept_id',
        `${A},8532,1960,6,15,2000000001`,
        `${B},0,1970,,,8527`,
        '3,8507,1980,2,30,0',
      ],
      visit_occurrence: [
        'visit_occurrence_id,person_id,visit_concept_id,visit_start_date,visit_start_datetime,visit_end_date',
        `1,${A},9201,2020-06-14,2020-06-14 10:00:00,2020-06-20`,
        `2,${B},9201,2020-06-14,2020-06-14 10:00:00,2020-06-14`,
      ],
      condition_occurrence: [
        'person_id,condition_concept_id,condition_start_date,condition_type_concept_id,visit_occurrence_id',
        `${A},201826,2020-06-14,32821,1`,
        `${B},201826,2020-06-14,32817,2`,
      ],
      measurement: [
        'person_id,measurement_concept_id,measurement_date,measurement_datetime,measurement_time,value_as_number,unit_concept_id',
        `${A},3016723,2020-06-13,1970-01-01 00:00:00,,1.1,8840`,
        `${A},3016723,2020-06-14,2020-06-14 09:00:00,,176.8,8749`,
        `${A},3016723,2020-06-14,2020-06-14 09:30:00,,150,0`,
        `${A},3016723,2020-06-14,,14:30,2.5,8840`,
        `${B},3004501,2020-06-14,,25:00,5.5,`,
      ],
      death: ['person_id,death_date,death_datetime', `${B},2020-06-14,2020-06-14 00:00:00`],
      drug_era: ['person_id,drug_concept_id,drug_era_start_date'],
      concept: [
        'concept_id,concept_name,domain_id,standard_concept,valid_start_date',
        '2000000001,Declined,Race,,19700101',
      ],
    });
    expect([dataset.census.patients, dataset.mapping.calendar]).toEqual([3, undefined]);
    expect(await textsOf(dataset, 'person', 'birth_date')).toEqual([
      '1960-06-15 00:00:00',
      '1970-01-01 00:00:00',
      null,
    ]);
    expect(await textsOf(dataset, 'measurement', 'start_time')).toEqual([
      ...['2020-06-13 00:00:00', '2020-06-14 09:00:00', '2020-06-14 09:30:00'],
      ...['2020-06-14 14:30:00', '2020-06-14 00:00:00'],
    ]);
    expect(columnOf(dataset, 'person', 'race_concept_id').valueLabels).toMatchObject({
      2000000001: 'Declined',
      8527: 'White',
    });
    expect(dataset.census.warnings.join()).toMatch(
      /converted.*creatinine.*left out.*creatinine.*Not offered.*glucose/,
    );
    expect(conceptsOf(dataset).filter((name) => /glucose|heparin/.test(name))).toEqual([]);

    const { values } = await run(dataset, {
      cohort: { entry: 'hospital_admission' },
      variables: {
        years: 'age',
        female: 'sex == "F"',
        last: 'creatinine.before().last().value',
        diabetic: 'diabetes.before().exists()',
        dead: 'death.exists()',
      },
      outcomes: { coded: 'diabetes.exists()', died: 'death.exists()' },
    });
    expect(values).toEqual({
      years: [59, 50],
      female: [true, null],
      last: [2, null],
      diabetic: [false, true],
      dead: [false, false],
      coded: [true, true],
      died: [false, true],
    });
  });

  it('finds a drug’s products through the vocabulary', async () => {
    const dataset = await loadTables({
      person: ['person_id,year_of_birth', '1,1950', '2,1960'],
      drug_exposure: [
        'person_id,drug_concept_id,drug_exposure_start_date',
        '1,957136,2020-01-01',
        '2,40163924,2020-01-01',
      ],
      concept_ancestor: ['ancestor_concept_id,descendant_concept_id', '956874,957136'],
    });
    const { attrition } = await run(dataset, { cohort: { entry: 'furosemide' } });
    expect(attrition).toEqual([1]);
  });

  it('is shifted if its patients are not yet born', async () => {
    const { mapping } = await loadTables({
      person: ['person_id,year_of_birth', '1,2950', '2,1990'],
      death: ['person_id,death_date'],
    });
    expect(mapping.calendar).toBe('shifted');
  });
});

describe('an INSPIRE folder', () => {
  it('reads minutes as times, and units from its parameters', async () => {
    const dataset = await loadTables({
      operations: [
        'op_id,subject_id,age,sex,department,orin_time,orout_time,icuin_time',
        '1,10,60,F,GS,600,720,730',
        '2,10,65,F,GS,1000000,1000090,',
      ],
      labs: [
        'subject_id,chart_time,item_name,value',
        '10,-1440,creatinine,0.9',
        '10,2000,creatinine,1.6',
        '10,1e30,alp,80',
      ],
      parameters: [
        'Table,Label,Unit,Description',
        'labs,creatinine,mg/dL,Creatinine',
        'labs,platelet,/nL,Platelets',
        'labs,glucose,mmol/L,Glucose',
        'labs,alp,IU/L,Alkaline phosphatase',
      ],
      department: ['Abbreviations,Full name', 'GS,General surgery'],
    });
    expect([dataset.census.patients, dataset.mapping.calendar]).toEqual([1, 'relative']);
    expect(dataset.census.warnings).toEqual([expect.stringMatching(/another unit.*glucose/)]);
    const measured = dataset.mapping.concepts.filter(({ kind }) => kind === 'measurement');
    expect(measured.map(({ name, unit }) => `${name} ${unit}`)).toEqual([
      'creatinine mg/dL',
      'platelets ×10⁹/L',
      'alp IU/L',
    ]);
    expect(columnOf(dataset, 'operations', 'department').valueLabels).toEqual({
      GS: 'General surgery',
    });

    const { values } = await run(dataset, {
      cohort: { entry: 'operation' },
      variables: {
        years: 'completed_years(birth_date, index)',
        baseline: 'creatinine.before(180d).last().value',
        seen_early: 'not missing(entry.icuin_time) or not missing(entry.icuin_minutes)',
      },
      outcomes: {
        length: 'hours(entry.end - entry.time)',
        peak: 'creatinine.after(48h).max()',
        alp_tests: 'alp.after().count()',
      },
    });
    expect(values).toEqual({
      years: [60, 65],
      baseline: [0.9, null],
      seen_early: [false, false],
      length: [2, 1.5],
      peak: [1.6, null],
      alp_tests: [0, 0],
    });
  });
});

describe('a Synthea folder', () => {
  it('finds the numbers among answers, though a spreadsheet has respelt its dates', async () => {
    const dataset = await loadTables({
      patients: ['Id,BIRTHDATE,DEATHDATE,MAIDEN', 'a,25/05/1989,31/01/2020,Canary'],
      observations: [
        'DATE,PATIENT,ENCOUNTER,CODE,VALUE,UNITS',
        '2019-10-10T04:17:47Z,a,e,4548-4,6.1,%',
        '2019-10-10T04:17:47Z,a,e,56799-0,1 Canary Way,',
        '2019-10-10T04:17:47Z,a,e,QALY,1e999,a',
      ],
    });
    expect(await textsOf(dataset, 'observations', 'numeric_value')).toEqual(['6.1', null, null]);
    expect(await textsOf(dataset, 'patients', 'death_known')).toEqual(['2020-01-31 23:59:59']);
    expect(columnOf(dataset, 'observations', 'value').closed).toBe('freeText');
  });
});

describe('MIMIC-IV’s other modules', () => {
  it('dates emergency diagnoses from the end of their stay, and closes notes', async () => {
    const dataset = await loadTables({
      'ed/edstays': ['subject_id,stay_id,intime,outtime', '1,30,2150-01-01 08:00,2150-01-01 12:00'],
      'ed/diagnosis': ['subject_id,stay_id,icd_code,icd_version', '1,30,0389,9'],
      'icu/icustays': ['subject_id,stay_id,intime,outtime', '1,30,2150-02-01,2150-02-03'],
      'note/discharge': [
        'note_id,subject_id,charttime,text',
        '1-DS-1,1,2150-02-03,"Canary\nwent home"',
      ],
    });
    expect(dataset.mapping).toMatchObject({ layout: 'mimic-iv', calendar: 'shifted' });
    expect(await textsOf(dataset, 'diagnosis', 'outtime')).toEqual(['2150-01-01 12:00:00']);
    expect(columnOf(dataset, 'discharge', 'text').closed).toBe('freeText');
  });
});

describe('a REDCap export', () => {
  const dictionary = [
    'field_name,form_name,field_type,field_label',
    'record_id,intake,text,Record',
    'smoker,intake,yesno,Smokes',
  ];

  it('keeps its table’s name from one day to the next', async () => {
    const { census } = await loadTables({
      dictionary,
      'Ward_DATA_2024-01-31_0930': ['record_id,smoker', '1,0'],
    });
    expect(census.tables).toEqual({ ward_data: { rows: 1, patients: 1 } });
  });

  it('is refused if it has labels for headings, as the dictionary could close nothing', async () => {
    await expect(loadTables({ dictionary, labels: ['Record,Smokes', '1,No'] })).rejects.toThrow(
      /raw data/,
    );
  });
});

describe('any other set of tables', () => {
  const TABLES = {
    patients: ['id,dob,enrolled', '001,1950-01-01,2021-01-01', '01,1960-01-01,2021-01-01'],
    labs: ['patient_id,taken,test,result', '01,2020-01-01,hb,12', '01,2020-02-01,hb,9'],
    scans: ['patient_id,size', '1,4'],
    charges: ['visit_id,amount', '7,120'],
    'old/labs_2019': ['patient_id,result', '01,11'],
  };

  it('is linked by an unmistakable column, and says what it assumed', async () => {
    const dataset = await loadTables(TABLES);
    expect(dataset.mapping).toMatchObject({ layout: 'tables', personTable: 'patients' });
    expect(dataset.census.patients).toBe(2);
    expect(
      dataset.mapping.tables.filter((table) => table.onePerPerson).map(({ name }) => name),
    ).toEqual(['patients', 'scans']);
    expect(columnOf(dataset, 'charges', 'amount').closed).toBe('identifier');
    for (const said of [
      /linked by patient_id/,
      /found in another: scans\./,
      /deeper folder.*\.csv/,
    ]) {
      expect(dataset.census.warnings.join()).toMatch(said);
    }
    expect(dataset.census.warnings.join()).not.toContain('labs_2019');
    const { values } = await run(dataset, {
      cohort: { entry: 'labs.codes("hb").last()' },
      variables: { sixty: 'age == 60', highest: 'labs.before().max()' },
    });
    expect(values).toEqual({ sixty: [true], highest: [12] });
  });

  it('closes a stay’s id wherever it stands, and matches rows to their stay by it', async () => {
    const stays = Array.from({ length: 60 }, (_, place) => `P${place % 30},${place + 1}`);
    const dataset = await loadTables({
      spells: ['patient_id,folio_no,admitted', ...stays.map((ids) => `${ids},2020-01-02`)],
      labs: [
        'patient_id,folio_no,taken',
        ...[...stays, ...stays].map((ids) => `${ids},2020-01-01`),
      ],
    });
    expect(columnOf(dataset, 'labs', 'folio_no').closed).toBe('identifier');
    const { values } = await run(dataset, {
      cohort: { entry: 'spells' },
      variables: { own: 'labs.where(folio_no == entry.folio_no).count()' },
    });
    expect(values.own).toEqual(stays.map(() => 2));
  });

  it('is refused with the candidates where the column is in doubt', async () => {
    const tables = { cases: ['caseid,subjectid', '1,7'], labs: ['caseid,result', '1,5'] };
    await expect(loadTables(tables)).rejects.toThrow(/subjectid, caseid.*--person/);
    expect((await loadTables(tables, 'CaseID')).census.patients).toBe(1);
  });
});

describe.skipIf(!hasSharedData)('public data', () => {
  const answersFor = (name: string) =>
    JSON.parse(readFileSync(sharedPath('reference/answers.json'), 'utf8'))[name];
  const study = (name: string) => parseYaml(readFileSync(sharedPath('studies', name), 'utf8'));
  const events = (values: unknown[]) => values.filter(Boolean).length;

  it('gives the known bleeds after celecoxib', async () => {
    const { entered, noPriorBleed, events: bleeds } = answersFor('omop/gibleed');
    const dataset = await load(sharedPath('data/omop/gibleed'));
    expect(dataset.census.patients).toBe(2694);
    const { attrition, values } = await run(dataset, study('gi-bleed.yaml'));
    expect([...attrition, events(values.bled)]).toEqual([entered, noPriorBleed, bleeds]);

    // The new-user template, against diclofenac.
    const choices = {
      drug: 'drug_era.codes("1118084")',
      comparator: 'drug_era.codes("1124300")',
      outcome: 'condition_era.codes("192671")',
      days: 365,
    };
    const profile = { name: 'gibleed', layout: 'omop' };
    const { spec } = studyFromTemplate('newUsers', { mapping: dataset.mapping, profile }, choices);
    const { values: newUsers } = await run(dataset, spec);
    const { drug_started: drugs, had_outcome: bled, days_followed: days } = newUsers;
    expect(days).not.toContain(null);
    const groups = ['1118084', '1124300'].map((id) =>
      bled.filter((_, at) => drugs[at].endsWith(id)),
    );
    expect(groups.map((group) => [group.length, events(group)])).toEqual([
      [1844, 355],
      [850, 124],
    ]);
  });

  it('gives the known progress from prediabetes', async () => {
    const { entered, noPriorDiabetes, eventsEver, eventsIn5Years } = answersFor('synthea-1k');
    const dataset = await load(sharedPath('data/synthea-1k'));
    expect(dataset.census.patients).toBe(1171);
    const { attrition, values } = await run(dataset, study('prediabetes.yaml'));
    expect(attrition).toEqual([entered, noPriorDiabetes]);
    expect([values.diabetes_ever, values.diabetes_in_5_years].map(events)).toEqual([
      eventsEver,
      eventsIn5Years,
    ]);
  });

  it('reads a REDCap project with arms', async () => {
    const dataset = await load(sharedPath('data/awkward/redcap-longitudinal'));
    expect(dataset.census.tables).toEqual({ data: { rows: 18, patients: 3 } });
    expect(new Set(await textsOf(dataset, 'data', 'redcap_arm'))).toEqual(new Set(['1', '2']));
    const open = tableOf(dataset, 'data').columns.filter(({ closed }) => !closed);
    expect(
      open.filter(
        ({ name }) =>
          /_id$|t_name|phone|email|dob|address|comments/.test(name) && name !== 'redcap_event_name',
      ),
    ).toEqual([]);
  });
});
