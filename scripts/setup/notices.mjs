import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { root } from './root.mjs';

const NOTICE_FILE = /^(licen[cs]e|notice|copying)\b/i;
const HEADING = `Wardlab's programs and pages hold code and fonts from other packages. These are the
notices of every package that was installed when they were built, whether or not any of it is in them.`;

function noticesOf(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
    .map((entry) => readFileSync(path.join(folder, entry.name), 'utf8').trim());
}

/** A package of Wardlab holds copies of others' code, whose licences ask to go with it. */
export function writeNotices() {
  const { packages } = JSON.parse(readFileSync(path.join(root, 'package-lock.json'), 'utf8'));
  const holders = new Map();
  for (const [place, { version, license }] of Object.entries(packages)) {
    const folder = path.join(root, place);
    if (place === '' || !existsSync(folder)) continue;
    const name = `${place.split('node_modules/').at(-1)} ${version}`;
    const texts = noticesOf(folder);
    for (const text of texts.length > 0 ? texts : [`Licence: ${license}`]) {
      holders.set(text, [...(holders.get(text) ?? []), name]);
    }
  }
  const parts = [...holders].map(([text, names]) => `${names.join('\n')}\n\n${text}`);
  const file = path.join(root, 'dist', 'notices.txt');
  writeFileSync(file, `${[HEADING, ...parts].join(`\n\n${'-'.repeat(80)}\n`)}\n`);
}
