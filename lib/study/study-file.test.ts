import { expect, it } from 'vitest';
import { readStudyFile, writeStudyFile } from './study-file';

const FILE = `title: Deaths on Cédar ward
cohort:
  criteria:
    - include: ward == "Cédar"
variables:
  doubled: age * 2
`;

it.each([
  ['a byte-order mark and CRLF', `\uFEFF${FILE.replaceAll('\n', '\r\n')}`],
  ['CR alone', FILE.replaceAll('\n', '\r')],
  ['empty sections', `${FILE}outcomes:\nanalyses: # none yet\n`],
  ['JSON', JSON.stringify(readStudyFile(FILE), null, '\t')],
  ['its own export', writeStudyFile(readStudyFile(FILE))],
])('reads a study saved with %s', (_, text) => {
  expect(readStudyFile(text)).toMatchObject({
    title: 'Deaths on Cédar ward',
    cohort: { criteria: [{ include: 'ward == "Cédar"' }] },
    variables: { doubled: 'age * 2' },
    outcomes: {},
  });
});

it('keeps every digit of a code that is given a name', () => {
  const text = 'seed: 007\nvariables:\n  sepsis: 0389\noutcomes:\n  id: 9007199254740993\n';
  const spec = readStudyFile(text);
  expect(spec).toMatchObject({
    seed: 7,
    variables: { sepsis: '0389' },
    outcomes: { id: '9007199254740993' },
  });
  expect(readStudyFile(writeStudyFile(spec))).toEqual(spec);
});

it('reads an empty list of criteria', () => {
  expect(readStudyFile('cohort:\n  criteria:\n').cohort.criteria).toEqual([]);
});

it.each([
  [Buffer.from(FILE, 'latin1').toString(), 'not UTF-8 text (see line 1)'],
  [Buffer.from(FILE, 'utf16le').toString(), 'not UTF-8 text'],
  [`${FILE}  alive: ! died\n`, 'line 7 starts with "!"'],
  [`${FILE}  alive: !died\n`, 'line 7 starts with "!"'],
  [`${FILE}  doubled: age\n`, 'line 7. The same name is given twice'],
  [`${FILE}\ttripled: age\n`, 'line 7. Indent with spaces'],
  [`${FILE}---\n${FILE}`, 'only one document'],
  [`${FILE}  labels:\n`, 'variables.labels: must be an expression'],
  [`${FILE}  __proto__: age\n`, '"__proto__" cannot be used'],
  [`${FILE}  odd: "a\\0"\n`, 'variables.odd: holds an invisible'],
  [`${FILE}  odd: *nothing\n`, 'alias'],
  ['variables: &all\n  again: *all\n', 'line 2. An alias'],
  [`${FILE}varaibles: {}\n`, 'varaibles'],
  ['id,age\nZQ-1,54\n', 'not a study file'],
  ['', 'not a study file'],
  ['#'.repeat(1_000_001), 'at most 1 MB'],
])('refuses a faulty file (%#)', (text, message) => {
  expect(() => readStudyFile(text)).toThrow(
    expect.objectContaining({ name: 'Refusal', message: expect.stringContaining(message) }),
  );
});
