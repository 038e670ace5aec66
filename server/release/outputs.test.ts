// Holds docs/privacy/outputs.md to the code, so that nothing new can be released without a rule.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { analysisSchema } from '@/lib/study/spec';
import { RELEASE_KINDS } from './ledger';

const read = (file) => readFileSync(file, 'utf8');

/** Each row of each table, by its columns' headings. */
const rows = read('docs/privacy/outputs.md')
  .match(/(^\|.*\n)+/gm)
  .flatMap((table) => {
    const lines = table.trim().split('\n');
    const [headings, , ...body] = lines.map((line) => line.split('|').map((cell) => cell.trim()));
    return body.map((cells) => Object.fromEntries(headings.map((name, at) => [name, cells[at]])));
  });

const namesIn = (cell = '') => [...cell.matchAll(/`([^`]+)`/g)].map(([, name]) => name);
const listedUnder = (heading) => [...new Set(rows.flatMap((row) => namesIn(row[heading])))].sort();

it('lists every kind of analysis', () => {
  const kinds = analysisSchema.options.map(({ shape }) => shape.kind.value);
  expect(listedUnder('Kind')).toEqual(kinds.sort());
});

it('lists every kind of entry in the ledger', () => {
  expect(listedUnder('In the ledger as')).toEqual([...RELEASE_KINDS].sort());
});

it('lists every file of the gate that calls the vault, and none that is gone', () => {
  const files = readdirSync('server/release').filter((file) => /(?<!\.test)\.ts$/.test(file));
  const calling = files.filter((file) => read(`server/release/${file}`).includes("'../vault/"));
  const listed = listedUnder('Gate');
  expect(calling.filter((file) => !listed.includes(file))).toEqual([]);
  expect(listed.filter((file) => !files.includes(file))).toEqual([]);
});

it('gives each output that has figures a rule in the code, and one in the manual', () => {
  const lacking = rows
    .filter((row) => 'Code' in row)
    .filter(({ Code, Rules }) => {
      const file = `lib/disclosure/${namesIn(Code)[0]}`;
      const isCoded =
        existsSync(file) && /\b(Policy|Setting|Threshold|SpellingPolicy)\b/.test(read(file));
      return !isCoded || !/\]\(.+#.+\)/.test(Rules);
    });
  expect(lacking).toEqual([]);
});
