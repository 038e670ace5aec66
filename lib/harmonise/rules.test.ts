import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { flatFile } from '../study/testing/hospital';
import { studyOf } from '../study/testing/in-memory';
import { classNames, cutInto } from './classes';
import { CONVERSIONS } from './conversions';
import { recipeSchema, ruleSchema } from './recipe';
import { readRecipeFile, writeRecipeFile } from './recipe-file';
import { expressionOf } from './rules';
import { columnsOf } from './source';

const mapping = flatFile({ x: 'number', y: 'number', 'the word': 'text', flag: 'boolean' });
const columns = columnsOf({ joins: [] }, mapping);
const written = (rule, type) => expressionOf(ruleSchema.parse(rule), type, columns);

/** The rule's value for each row. A bare value is a row's `x`. */
function apply(rule, type, rows) {
  const data = rows.map((row) => (row !== null && typeof row === 'object' ? row : { x: row }));
  return studyOf(mapping, { data }).outcome(written({ ...rule }, type).expression);
}

describe('a rule', () => {
  it('reads missing codes before anything else', async () => {
    const missing = [7, 9];
    expect(await apply({ kind: 'keep', column: 'x', missing }, 'number', [1, 7, 9, null])).toEqual([
      1,
      null,
      null,
      null,
    ]);
    const doubled = { kind: 'convert', column: 'x', factor: 2, missing };
    expect(await apply(doubled, 'number', [3.5, 7])).toEqual([7, null]);
  });

  it('recodes, and drops or keeps what is not listed', async () => {
    const levels = [
      { from: 1, to: 'Yes' },
      { from: 2, to: 'No' },
      { from: 3, to: 'No' },
      { from: 4, to: '' },
    ];
    const rule = { kind: 'recode', column: 'x', levels };
    const rows = [1, 2, 3, 4, 5, null];
    expect(await apply(rule, 'text', rows)).toEqual(['Yes', 'No', 'No', null, null, null]);
    expect(await apply({ ...rule, others: 'keep' }, 'text', rows)).toEqual([
      'Yes',
      'No',
      'No',
      null,
      '5',
      null,
    ]);
    const yesOrNo = { ...rule, levels: levels.slice(0, 2) };
    expect(await apply(yesOrNo, 'boolean', [1, 2, 3])).toEqual([true, false, null]);
  });

  it('keeps any text as text', async () => {
    const text = fc.string({
      unit: fc.constantFrom('"', '\\', '`', ')', "'", 'a', '≥'),
      minLength: 1,
    });
    const property = fc.asyncProperty(text, text, async (from, to) => {
      const rule = { kind: 'recode', column: '`the word`', levels: [{ from, to }] };
      expect(await apply(rule, 'text', [{ 'the word': from }, { 'the word': `${from}z` }])).toEqual(
        [to, null],
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  it('recodes more levels than brackets may nest', async () => {
    const levels = Array.from({ length: 100 }, (_, from) => ({ from, to: `L${from}` }));
    expect(await apply({ kind: 'recode', column: 'x', levels }, 'text', [0, 99])).toEqual([
      'L0',
      'L99',
    ]);
  });

  it.each([
    ['lower', ['a', 'a', 'b', 'b', 'c', null]],
    ['upper', ['a', 'b', 'b', 'c', 'c', null]],
  ])('puts a value on a cut-point in the %s class', async (boundary, expected) => {
    const rule = { kind: 'cut', column: 'x', breaks: [20, 50], classes: ['a', 'b', 'c'], boundary };
    expect(await apply(rule, 'text', [19, 20, 21, 50, 51, null])).toEqual(expected);
  });

  it.each([
    ['any', 'number', [1, 1, 0, null]],
    ['all', 'boolean', [false, null, false, false]],
    ['first', 'number', [1, 1, 0, 0]],
    ['sum', 'number', [1, null, 0, null]],
    ['max', 'number', [1, 1, 0, 0]],
  ])('combines by %s, and never takes unknown for no', async (how, type, expected) => {
    const rows = [
      { x: 1, y: 0 },
      { x: 9, y: 1 },
      { x: 0, y: 0 },
      { x: 0, y: null },
    ];
    expect(
      await apply({ kind: 'combine', columns: ['x', 'y'], how, missing: [9] }, type, rows),
    ).toEqual(expected);
  });

  it.each([
    ['Temperature', '°C', 98.6, 37],
    ['Temperature', '°F', 40, 104],
    ['Glucose', 'mmol/L', 126, 7],
    ['Cholesterol', 'mmol/L', 200, 5.2],
    ['Creatinine', 'µmol/L', 1.5, 132.6],
    ['HbA1c', '%', 48, 6.5],
    ['HbA1c', 'mmol/mol', 7, 53],
  ])('converts %s to %s', async (of, to, before, after) => {
    const { factor, offset } = CONVERSIONS.find((known) => known.of === of && known.to === to);
    const [value] = await apply({ kind: 'convert', column: 'x', factor, offset }, 'number', [
      before,
    ]);
    expect(value).toBeCloseTo(after, 1);
  });

  it.each([
    [{ kind: 'keep', column: 'flog' }, 'Did you mean "flag"?'],
    [{ kind: 'keep', column: 'x', missing: ['7,9'] }, '“7,9” is not a number'],
    [{ kind: 'convert', column: 'x', factor: '2) + (y' }, 'is not a number'],
    [{ kind: 'convert', column: 'flag', factor: 2 }, 'does not hold numbers'],
    [{ kind: 'cut', column: 'x', breaks: [50, 20], classes: ['a', 'b', 'c'] }, 'rising order'],
    [{ kind: 'cut', column: 'x', breaks: [20], classes: ['a'] }, 'each of the 2 classes'],
    [
      {
        kind: 'recode',
        column: 'x',
        levels: [
          { from: 1, to: 'a' },
          { from: '1.0', to: 'b' },
        ],
      },
      'recoded twice',
    ],
    [{ kind: 'combine', columns: ['x'], how: 'any' }, 'at least two'],
  ])('says what is wrong with %j', (rule, cause) => {
    expect(written(rule, 'text').problem).toContain(cause);
  });
});

describe('classes', () => {
  it('are read back from their names', () => {
    const cut = { breaks: ['20', '50'], boundary: 'lower', classes: ['<=20', '20-50', '>50'] };
    expect(cutInto(['>50', '20-50', '<=20'])).toEqual(cut);
    expect(cutInto(classNames(['1.5', '3'], 'upper'))).toMatchObject({
      breaks: ['1.5', '3'],
      boundary: 'upper',
    });
  });

  it.each([[['<20', '21-50', '>=50']], [['<20', '20-50', '>50']], [['<20', '>=20', 'other']]])(
    'are not guessed from %j',
    (levels) => expect(cutInto(levels)).toBeUndefined(),
  );
});

describe('a recipe file', () => {
  const text = `
sources: [{ dataset: ward, label: 2003 }]
variables:
  - { name: a, type: number, from: { 2003: x * 2 } }
  - { name: b, type: code, from: { 2003: { kind: keep, column: y, missing: [007, 9, 2.50] } } }`;

  it('keeps codes as they are spelt, and reads what it writes', () => {
    const recipe = readRecipeFile(text);
    expect(recipe.variables.map(({ from }) => from['2003'])).toEqual([
      { kind: 'expression', expression: 'x * 2' },
      { kind: 'keep', column: 'y', missing: ['007', '9', '2.50'] },
    ]);
    expect(readRecipeFile(writeRecipeFile(recipe))).toEqual(recipeSchema.parse(recipe));
  });

  it.each([
    ['id,age\nCANARY,54', 'This is not a recipe'],
    [`formatVersion: 2${text}`, 'formatVersion'],
    [text.replace('x * 2', '! flag'), 'Write "not"'],
  ])('refuses %j', (wrong, cause) => {
    expect(() => readRecipeFile(wrong)).toThrow(cause);
    expect(() => readRecipeFile(wrong)).not.toThrow('CANARY');
  });
});
