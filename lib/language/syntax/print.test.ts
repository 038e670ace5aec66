import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { attempt, Mistake } from '../mistake';
import { parse } from './parse';
import { print } from './print';
import { anyTree, noteForms, shapeOf } from '../testing/any-syntax';

describe('printing', () => {
  it.each([
    ['(a AND b) Or (NOT (c))', 'a and b or not c'],
    ['(a or b) and c', '(a or b) and c'],
    ['(a and b) and c', '(a and b) and c'],
    ['(a - b) - (c - d)', 'a - b - (c - d)'],
    ['not (a in [1,2])', 'a not in [1, 2]'],
    ['(not a) == (b < c)', '(not a) == (b < c)'],
    ['a - (-1.50)', 'a - -1.50'],
    ['(-a) at (index - 1d)', '(-a) at (index - 1d)'],
    ['(a at b).c( 1,per:2h )', '(a at b).c(1, per: 2h)'],
    [String.raw`'it\'s "a\b"'`, String.raw`"it's \"a\\b\""`],
    ['`a``b`.`index`.in', '`a``b`.`index`.in'],
  ])('%s gives %s', (text, printed) => {
    expect(print(parse(text))).toBe(printed);
  });

  it('gives text that parses to the same tree', () => {
    const seen = new Set<string>();
    fc.assert(
      fc.property(anyTree(), (tree) => {
        noteForms(seen, tree, ['kind', 'operator']);
        expect(shapeOf(parse(print(tree)))).toBe(shapeOf(tree));
      }),
      { seed: 1, numRuns: 500 },
    );
    const kinds = 'number duration text boolean null list name call field method not negate logic';
    expect([...seen].map((form) => form.split(':')[1]).sort()).toEqual(
      `${kinds} compare in arithmetic at and or == != < <= > >= + - * /`.split(' ').sort(),
    );
  });

  it('keeps the meaning of any text that parses, and then changes no further', () => {
    const of = fc.constantFrom;
    const value = of(
      'a',
      '`b c`',
      "'\\''",
      '"\\n"',
      '.5',
      '2h',
      'TRUE',
      '[ ]',
      'f(a,n:1)',
      'a .at',
    );
    const operator = of(...'or,AND,==,<,in,not  in,+,-,*,/,at'.split(','));
    const joined = (part) =>
      fc
        .tuple(of('', '', '-', 'not '), part, operator, part, of('%', '(%)', '((%)).x'))
        .map(([sign, left, by, right, around]) =>
          around.replace('%', `${sign}${left} ${by} ${right}`),
        );
    let read = 0;
    fc.assert(
      fc.property(joined(fc.oneof(value, joined(fc.oneof(value, joined(value))))), (text) => {
        const tree = attempt(() => parse(text));
        if (tree instanceof Mistake) return;
        read++;
        const again = parse(print(tree));
        expect(shapeOf(again)).toBe(shapeOf(tree));
        expect(print(again)).toBe(print(tree));
      }),
      { seed: 1, numRuns: 500 },
    );
    expect(read).toBeGreaterThan(300);
  });
});
