import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

const RESULTS_A_SPECIMEN = 10;
const SPECIMENS_A_PATIENT = 20;
const FIRST_PATIENT = 10_000_000;
const MINUTE = 60_000;

const HEADINGS =
  `labevent_id subject_id hadm_id specimen_id itemid order_provider_id charttime storetime
  value valuenum valueuom ref_range_lower ref_range_upper flag priority comments`.split(/\s+/);

const clock = (time) => new Date(time).toISOString().slice(0, 19).replace('T', ' ');

function* results(rows) {
  const random = xoroshiro128plus(1);
  const below = (bound) => uniformInt(random, 0, bound - 1);
  yield `${HEADINGS.join(',')}\n`;
  for (let specimen = 0; specimen < rows / RESULTS_A_SPECIMEN; specimen++) {
    const patient = FIRST_PATIENT + Math.floor(specimen / SPECIMENS_A_PATIENT);
    const taken = Date.UTC(2150, 0, 1) + below(5_000_000) * MINUTE;
    const times = [clock(taken), clock(taken + below(120) * MINUTE)];
    const lines = Array.from({ length: RESULTS_A_SPECIMEN }, (_, place) => {
      const ids = [specimen * RESULTS_A_SPECIMEN + place, patient, 2 * patient, specimen];
      const value = below(3000) / 10;
      const reading = [value, value, 'mg/dL', 70, 100, value > 200 ? 'abnormal' : ''];
      // As in MIMIC-IV, a few comments need quotes, so the whole file must be parsed for them.
      const comment = below(50) === 0 ? '"Repeated, and confirmed."' : '';
      return [...ids, 50_800 + below(200), '', ...times, ...reading, 'ROUTINE', comment].join(',');
    });
    yield `${lines.join('\n')}\n`;
  }
}

function* patients(rows) {
  yield 'subject_id,gender,anchor_age,anchor_year\n';
  for (let patient = 0; patient < rows / RESULTS_A_SPECIMEN / SPECIMENS_A_PATIENT; patient++) {
    yield `${FIRST_PATIENT + patient},${patient % 2 ? 'F' : 'M'},${20 + (patient % 70)},2150\n`;
  }
}

/** Writes a MIMIC-IV folder of patients and this many laboratory results. Returns their file. */
export async function writeLaboratoryFolder(folder, rows) {
  const file = path.join(folder, 'labevents.csv');
  await mkdir(folder);
  await pipeline(results(rows), createWriteStream(file));
  await pipeline(patients(rows), createWriteStream(path.join(folder, 'patients.csv')));
  return file;
}
