import { describe, expect, it } from 'vitest';
import { isRefusal } from '@/lib/refusal';
import { damaged, EFFORT, withOddValues } from './damage';
import { PARSERS } from './parsers';
import * as seeds from './seeds';

const LONGEST_MESSAGE = 2000;
/** Only a long run looks at time, and at the processor's, not the clock's. */
const MOST_SECONDS = EFFORT > 1 ? 2 : Infinity;

const each = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join('');
const withTables = (json) => `{"format":"wardlab-mapping","formatVersion":1,"tables":${json}}`;

/** Undefined if it was read. */
async function errorOf(name, input) {
  try {
    await PARSERS[name].read(Buffer.from(input));
    return undefined;
  } catch (error) {
    return error;
  }
}

function faultOf(error, holdsPatients) {
  if (!error) return undefined;
  if (!isRefusal(error)) return error.stack;
  if (error.message.length > LONGEST_MESSAGE) return 'a refusal that is too long';
  return holdsPatients && error.message.includes('ZQ-') ? error.message : undefined;
}

describe.each(Object.keys(PARSERS))('the reader of %s', (name) => {
  const { seeds: sound, json = {}, holdsPatients, runs = 60, longest = 40_000 } = PARSERS[name];

  it(
    'reads damaged input, or refuses it in its own words',
    { timeout: EFFORT * 60_000 },
    async () => {
      for (const input of sound) expect(await errorOf(name, input)).toBeUndefined();
      const odd = withOddValues(json, runs * EFFORT).map((each) => JSON.stringify(each));
      for (const inputs of [odd, damaged(sound, runs * EFFORT, EFFORT > 1 ? longest : 300)]) {
        for (const input of inputs) {
          const before = process.cpuUsage();
          const fault = faultOf(await errorOf(name, input), holdsPatients);
          const isSlow = process.cpuUsage(before).user / 1e6 > MOST_SECONDS;
          if (fault || isSlow)
            expect.fail(`${fault ?? 'slow'}\n${Buffer.from(input).toString('base64')}`);
        }
      }
    },
  );

  it('quotes nothing of a table of patients that was chosen by mistake', async () => {
    const table = seeds.PATIENTS.replace(/^[^]*?(?=ZQ-)/, '');
    expect(faultOf(await errorOf(name, table), true)).toBeUndefined();
  });
});

// Nothing is timed. At these sizes, a reader that is quadratic again takes minutes.
describe('what fuzzing once found', () => {
  const doubling = (first, next) =>
    `a0: &a0 ${first}\n${each(18, (n) => `a${n + 1}: &a${n + 1} ${next(`*a${n}`)}\n`)}`;
  const deeply = (text) => `${'<i>'.repeat(10_000)}${text}${'</i>'.repeat(10_000)}`;
  const RUN = 600_000;

  it.each([
    ['study files', 'stray brackets', ']'.repeat(999_999), 'line 1. Check'],
    ['study files', 'stray commas', `[${','.repeat(999)}]`, 'line 1. Check'],
    ['study files', 'deep nesting', '['.repeat(999_999), 'nested too deeply'],
    ['study files', 'many aliases', `[&a 1${', *a'.repeat(1001)}]`, 'used too often'],
    [
      'study files',
      'lists of lists',
      doubling('[]', (alias) => `[${`${alias},`.repeat(9)}]`),
      'too often',
    ],
    ['recipes', 'a name twice, as a number and as text', `sources: {1: a, '1': b}`, 'twice'],
    [
      'mappings',
      'a blank expression',
      PARSERS.mappings.seeds[0].replace(/"labs\.where.*"/, '""'),
      null,
    ],
    ['passages', 'an unclosed placeholder', `{{${' '.repeat(20_000)}`, null],
    ['RIS', 'carriage returns', seeds.RIS.replace('KW', `${'\r'.repeat(RUN)}KW`), null],
    ['RIS', 'blank lines', `${'\n'.repeat(250_000)}x`, 'is not RIS'],
    [
      'PubMed’s records',
      'deep nesting',
      seeds.ARTICLES.replace('Predicting', deeply),
      'not be read',
    ],
    ['CSV', 'backticks in a heading', `id,a${'`'.repeat(RUN)}b\n1,2\n2,3`, null],
    [
      'Excel’s XML',
      'brackets in a format',
      seeds.WORKBOOK.replace('[$', '['.repeat(RUN)).replace(']', ''),
      null,
    ],
  ])('%s with %s', async (name, _, input, refusal) => {
    const error = await errorOf(name, input);
    expect(faultOf(error)).toBeUndefined();
    expect(error?.message ?? null).toEqual(refusal && expect.stringContaining(refusal));
  });
});

it.each([
  ['recipes', 'at most 4 MB', () => '#'.repeat(4_000_001)],
  ['mappings', 'past 500,000 values', () => withTables(`[${'0,'.repeat(500_000)}0]`)],
  ['mappings', 'nested too deeply', () => withTables(`${'['.repeat(20)}${']'.repeat(20)}`)],
  ['answers to an import', 'over 1 MB', () => '#'.repeat(1_000_001)],
  ['code lists', 'over 2 MB', () => 'E11\n'.repeat(2 ** 19 + 1)],
  ['opt-outs', 'in 3 MB', () => '1'.repeat(3_000_001)],
  ['opt-outs', 'at most 200,000 ids', () => each(200_001, (n) => `${n}\n`)],
  ['guidelines as text', '1,000,000 characters', () => 'a'.repeat(1_000_001)],
  ['Word’s XML', '1,000,000 characters', () => Buffer.alloc(15 * 2 ** 20 + 1)],
  ['RIS', 'at most 100 MB', () => Buffer.alloc(100 * 2 ** 20 + 1)],
  ['queries', '4000 characters', () => 'a'.repeat(4001)],
])('the reader of %s refuses input past its limit with “%s”', async (name, words, input) => {
  expect(await errorOf(name, input())).toMatchObject({
    name: 'Refusal',
    message: expect.stringContaining(words),
  });
});
