import { describe, expect, it } from 'vitest';
import { flatFile } from '../../study/testing/hospital';
import { studyOf } from '../../study/testing/in-memory';

const file = flatFile({ n: 'number', blank: 'number', id: 'code', icd: 'code', word: 'text' });
const row = { n: 1.4, blank: null, id: '9007199254740993', icd: 'e11.9', word: 'Yes' };
const { variable } = studyOf(file, { data: [row] });

function table(title: string, cases: [string, unknown][]) {
  describe(title, () => {
    it.each(cases)('%s is %s', async (expression, expected) => {
      expect(await variable(expression)).toEqual([expected]);
    });
  });
}

table('three-valued logic', [
  ['true and null', null],
  ['false and null', false],
  ['null and false', false],
  ['true or null', true],
  ['null or true', true],
  ['false or null', null],
  ['not (blank > 1)', null],
  ['blank == blank', null],
  ['n != null', null],
  ['blank in [1, 2]', null],
  ['1 in [1, null]', true],
  ['2 in [1, null]', null],
  ['2 not in [1, 3]', true],
  ['if(blank > 1, 1, 0)', null],
  ['if(n > 1, 1, blank)', 1],
  ['missing(blank)', true],
  ['missing(n)', false],
  ['coalesce(blank, n, 7)', 1.4],
  ['min(blank, 3, 2)', 2],
  ['max(blank, 3, 2)', 3],
  ['max(blank, blank)', null],
  ['blank + 1', null],
  ['category(blank)', null],
]);

table('operators, loosest first', [
  ['true or false and false', true],
  ['not false and false', false],
  ['not 1 == 2', true],
  ['1 + 2 * 3', 7],
  ['(1 + 2) * 3', 9],
  ['10 - 3 - 2', 5],
  ['12 / 3 / 2', 2],
  ['2 * -3', -6],
  ['TRUE And NOT False', true],
]);

table('sums with no answer', [
  ['1 / 0', null],
  ['0 / 0', null],
  ['log(0)', null],
  ['log(-1)', null],
  ['pow(-8, 0.5)', null],
  ['pow(10, 400)', null],
  ['hours(1h / 0)', null],
  ['missing(date("2020-01-01") + 999999999999d)', true],
]);

table('decimals as people wrote them', [
  ['1.4 >= 1.1 + 0.3', true],
  ['n > 1.1 + 0.3', false],
  ['n - 1.1 == 0.3', true],
  ['1000.3 - 1000 >= 0.3', true],
  ['1.65 >= 1.5 * 1.1', true],
  ['0.3 / 0.1 == 3', true],
  ['0.1 * 3 in [0.3]', true],
  ['n >= 1.4000001', false],
  ['1000000000000001 > 1000000000000000', true],
  ['round(2.675, 2)', 2.68],
  ['round(-2.5)', -3],
  ['round(1250, -2)', 1300],
  ['abs(-1.5)', 1.5],
  ['category(0.1 * 3)', '0.3'],
]);

table('ids and codes', [
  ['id == 9007199254740993', true],
  ['id == 9007199254740992', false],
  ['id == 09007199254740993', false],
  ['id in [1, 9007199254740993]', true],
  ['category(11) == 11', true],
  ['icd == "E11.9"', false],
  ['word == "yes"', false],
  ["word == 'Yes'", true],
  ['matches(icd, "E119")', true],
  ['matches(icd, "E1.1*")', true],
  ['matches(icd, "E11")', false],
  ['matches(icd, "E10*", "E11.9")', true],
]);

table('times and durations', [
  ['hours(90min)', 1.5],
  ['days(36h)', 1.5],
  ['1d == 24h', true],
  ['2d / 12h', 4],
  ['days(date("2020-03-01") - date("2020-02-28"))', 2],
  // Clocks in Europe and America change in this month.
  ['hours(date("2021-04-01") - date("2021-03-01"))', 744],
  ['date("2020-01-31") + 510min == date("2020-01-31 08:30")', true],
  ['completed_years(date("2000-06-15"), date("2018-06-14 23:59"))', 17],
  ['completed_years(date("2000-06-15"), date("2018-06-15"))', 18],
  ['completed_years(date("2000-02-29"), date("2018-02-28"))', 17],
  ['start_of_day(date("1960-01-31 08:30")) == date("1960-01-31")', true],
]);
