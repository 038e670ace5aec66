// Generated patients whose ids, names, notes and rarest category are easy to spot anywhere.
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { seededRandom } from '../../lib/stats/random';

export const MARKERS = {
  id: '908172635',
  name: 'Qzname',
  note: 'Qznote',
  rareCategory: 'Qzrare',
};

const PATIENTS = 1200;
const RARE_PATIENTS = 4;
const DAY = 24 * 60 * 60 * 1000;

function generatePatients() {
  const random = seededRandom(7);
  return Array.from({ length: PATIENTS }, (_, number) => {
    const age = 20 + Math.floor(70 * random.uniform());
    const creatinine = Number((0.5 + 2 * random.uniform()).toFixed(1));
    const logOdds = -1 + 0.04 * (age - 55) + 1.2 * (creatinine - 1.5);
    return {
      id: `${MARKERS.id}${String(number).padStart(4, '0')}`,
      name: `${MARKERS.name} ${number.toString(36)}`,
      note: `${MARKERS.note} was seen on the ward and is to return to clinic in ${number} days`,
      payer: number < RARE_PATIENTS ? MARKERS.rareCategory : ['Public', 'Private'][number % 2],
      sex: random.uniform() < 0.5 ? 'F' : 'M',
      age,
      creatinine,
      readmitted: random.uniform() < 1 / (1 + Math.exp(-logOdds)),
    };
  });
}

export const PEOPLE = generatePatients();

function writeCsv(file: string, rows: object[]) {
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
  return writeFile(file, lines.map((cells) => `${cells.join(',')}\n`).join(''));
}

export async function writeMarkedFile(folder: string): Promise<string> {
  const file = path.join(folder, 'clinic.csv');
  const rows = PEOPLE.map(({ id, name, note, readmitted, ...rest }) => ({
    patient_id: id,
    patient_name: name,
    notes: note,
    ...rest,
    readmitted: readmitted ? 'within a month' : 'never',
  }));
  await writeCsv(file, rows);
  return file;
}

const day = (number: number) =>
  new Date(Date.UTC(2150, 0, 1, 9) + number * DAY).toISOString().slice(0, 19).replace('T', ' ');

/** The same patients in MIMIC-IV's layout: one admission, and a second for the readmitted. */
export async function writeMarkedHospital(folder: string): Promise<string> {
  const hospital = path.join(folder, 'hospital');
  await mkdir(hospital);
  const stays = PEOPLE.flatMap((person) =>
    (person.readmitted ? [0, 12] : [0]).map((start) => ({ person, start })),
  );
  const keys = ({ person, start }) => ({ subject_id: person.id, hadm_id: `${person.id}${start}` });

  await writeCsv(
    path.join(hospital, 'patients.csv'),
    PEOPLE.map(({ id, sex, age }) => ({
      subject_id: id,
      gender: sex,
      anchor_age: age,
      anchor_year: 2150,
      dod: '',
    })),
  );
  await writeCsv(
    path.join(hospital, 'admissions.csv'),
    stays.map((stay) => ({
      ...keys(stay),
      admittime: day(stay.start),
      dischtime: day(stay.start + 3),
      deathtime: '',
      insurance: stay.person.payer,
      patient_name: stay.person.name,
    })),
  );
  await writeCsv(
    path.join(hospital, 'labevents.csv'),
    stays.map((stay) => ({
      ...keys(stay),
      itemid: 50912,
      charttime: day(stay.start + 1),
      storetime: day(stay.start + 1),
      valuenum: stay.person.creatinine,
      valueuom: 'mg/dL',
      comments: stay.person.note,
    })),
  );
  return hospital;
}
