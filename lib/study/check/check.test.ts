import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkStudy, criterionLabel, describeProblem, entryLabel, withColumnLabels } from './check';
import { programFor } from '../cohort/program';
import { labelOf, studySpecSchema } from '../spec';
import { flatFile, HOSPITAL } from '../testing/hospital';
import { mimicMapping } from '../testing/mimic-mapping';

const STAYS = { entry: 'stays', index: 'entry.outtime' };
const specOf = (written: object) => studySpecSchema.parse({ cohort: STAYS, ...written });
const check = (written: object, mapping = HOSPITAL) => checkStudy(specOf(written), mapping);
const problemsOf = (written: object, mapping = HOSPITAL) =>
  check(written, mapping).problems.map(describeProblem);

/** The text that a variable's problem points at, and its message. */
function faultIn(expression: string, more = {}) {
  const [problem] = check({ variables: { x: expression }, ...more }).problems;
  return problem && [expression.slice(problem.span.start, problem.span.end), problem.message];
}

describe('a mistake in an expression', () => {
  it.each([
    ['age = 18', '=', 'Write =='],
    ['age ≥ 18', '≥', 'Write >='],
    ['planned && true', '&', 'Write "and"'],
    ['ward == “MICU”', '“', 'straight quotation marks'],
    ['ward == "MICU', '"', 'no closing quotation mark'],
    ['max(1, (2 + 3)', '(', 'never closed'],
    ['age >', '>', 'missing after'],
    ['18 < age < 65', '<', 'cannot be chained'],
    ['labs.before(2 days)', 'days', '90min, 24h or 30d'],
    ['1 + creatinin.max()', 'creatinin', 'Did you mean "creatinine"?'],
    ['entry.outime', 'outime', 'Did you mean "outtime"?'],
    ['labs.frist()', 'frist', 'Did you mean "first"?'],
    ['coalese(1, 2)', 'coalese', 'Did you mean "coalesce"?'],
    ['constructor(1)', 'constructor', 'no function'],
    ['labs.count', 'count', 'Add brackets'],
    ['labs.value', 'value', '.last().value'],
    ['if(true, 1)', 'if', 'if(test, a, b)'],
    ['creatinine > 2', 'creatinine', '.last().value'],
    ['not labs', 'labs', '.exists()'],
    ['labs.before(30)', '30', 'Give it a unit'],
    ['labs.before(-1d)', '-1d', 'negative length'],
    ['outtime - intime > 2', '2', 'days() or hours()'],
    ['index > "2020-01-01"', '"2020-01-01"', 'date("2020-01-31")'],
    ['date("2021-02-30")', 'date("2021-02-30")', 'not a date'],
    ['los == "4"', '"4"', 'without quotation marks'],
    ['ward < "N"', 'ward', 'only be matched'],
    ['diagnoses.codes(250.00)', '250.00', 'quotation marks'],
    ['diagnoses.codes("E*1")', '"E*1"', 'its start and then a star'],
    ['labs.codes("loinc:1")', '"loinc:1"', 'which code system'],
    ['stays.max()', 'max', 'no value column'],
    ['patients.first()', 'first', 'goes by time'],
    ['items.count()', 'items', 'dictionary'],
    ['age at index - 1d', 'age at index - 1d', 'in brackets'],
    ['x + 1', 'x', 'no variable, column, table or concept called "x"'],
  ])('%s points at %s and says: %s', (expression, place, advice) => {
    expect(faultIn(expression)).toEqual([place, expect.stringContaining(advice)]);
  });

  it('is placed in the study', () => {
    const criteria = [{ include: 'true' }, { exclude: 'not age' }];
    expect(problemsOf({ cohort: { ...STAYS, criteria } })).toEqual([
      'Criterion 2, at character 5: This is a number, but a yes/no test is needed here. Compare it with something, as in x == 1.',
    ]);
  });

  it('names the concept that a skill lacks', () => {
    expect(problemsOf({ variables: { x: 'age' } }, { ...HOSPITAL, concepts: [] })).toEqual([
      expect.stringContaining('needs the concept "birth_date"'),
    ]);
  });

  it('is reported, never thrown, for any run of words and signs', () => {
    const pieces =
      'labs entry index age x . ( ) [ ] , at in not and - * == 1 2h "a" ` null .where( .last() .max( if(';
    const text = fc.array(fc.constantFrom(...pieces.split(' ')), { maxLength: 9 });
    fc.assert(
      fc.property(text, (words) => {
        const { problems, reading } = check({ variables: { x: words.join(' ') } });
        expect(problems).toHaveLength('x' in reading.names ? 0 : 1);
      }),
      { seed: 1, numRuns: 1500 },
    );
  });
});

describe('a variable and the future', () => {
  it.each([
    'labs.after(1d).exists()',
    'labs.between(index + 1h, index + 2h).exists()',
    'labs.between(entry.outtime + 1h, index + 2h).exists()',
    'labs.where(time > index).exists()',
    'labs.where(value > 1 and entry.outtime < taken).exists()',
    'labs.before(1d).exists() at (index + 2d)',
  ])('refuses %s', (expression) => {
    expect(faultIn(expression)[1]).toContain('looks only after the index');
    expect(problemsOf({ outcomes: { x: expression } })).toEqual([]);
  });

  it.each([
    'labs.after(1d).exists() at entry.intime',
    'labs.after(1d).exists() at (index - 1h)',
    'labs.between(index, index + 1d).exists()',
    'labs.where(time > index or value > 1).exists()',
  ])('allows %s', (expression) => {
    expect(faultIn(expression)).toBeUndefined();
  });

  it('refuses one that names an outcome', () => {
    expect(faultIn('not Died', { outcomes: { died: 'true' } })).toEqual([
      'Died',
      expect.stringContaining('"died" is an outcome'),
    ]);
  });
});

describe('the rest of a study', () => {
  const modelWith = (choices: object) => ({
    cohort: { entry: 'patients' },
    outcomes: { dead: 'not missing(died)' },
    analyses: { m: { kind: 'prediction', outcome: 'dead', predictors: ['gender'], ...choices } },
  });
  const predicting = (outcome: string, ...predictors: string[]) => ({
    variables: { long: 'los > 2', stay: 'outtime - intime', who: 'category(entry.id)' },
    outcomes: { back: 'stays.after().exists()', dead: 'not missing(patients.died)' },
    analyses: { m: { kind: 'prediction', outcome, predictors } },
  });

  it.each([
    [{ cohort: {} }, 'Cohort entry: Choose what one entry'],
    [{ cohort: { entry: 'stays.count()' } }, 'must be rows'],
    [{ cohort: { entry: 'stays.before()' } }, 'not set until the entry is chosen'],
    [{ cohort: { entry: 'stay' }, variables: { x: 'los' } }, 'Did you mean "stays"?'],
    [{ cohort: { entry: 'stays', index: 'los' } }, 'a time is needed'],
    [{ cohort: { entry: 'stays', index: 'index + 1h' } }, 'from itself'],
    [{ cohort: { entry: 'patients' }, variables: { x: 'age' } }, 'Set the index'],
    [{ variables: { x: '1' }, outcomes: { X: '2' } }, 'also called "X"'],
    [predicting('back', 'dead'), '"dead" is an outcome'],
    [predicting('los', 'long'), 'worked out from the outcome'],
    [predicting('back', 'age', 'AGE'), 'listed twice'],
    [predicting('back', 'stay'), 'days() or hours()'],
    [predicting('back', 'who'), 'identifier'],
    [predicting('back', 'wrad'), 'Did you mean "ward"?'],
    [predicting('ward', 'age'), 'must be yes/no'],
    [predicting('back'), 'at least one predictor'],
    [modelWith({ featureSets: { few: [] } }), '"few" is empty'],
    [modelWith({ split: 'time' }), 'no time'],
  ])('case %# has one problem: $1', (written, advice) => {
    expect(problemsOf(written)).toEqual([expect.stringContaining(advice)]);
  });

  it('shows the circle that definitions go in', () => {
    expect(problemsOf({ variables: { a: 'b', b: 'a' } })[0]).toContain('a → b → a');
  });

  it.each([
    [{}, 'Length in days'],
    [{ labels: { los: 'Stay' } }, 'Stay'],
    [{ labels: { los: '' } }, 'Length in days'],
    [{ variables: { los: 'hours(index - intime)' } }, 'Los'],
  ])('with %j, calls los “%s”', (written, label) => {
    const analyses = { table: { kind: 'describe', variables: ['los'] } };
    const spec = specOf({ cohort: { entry: 'icustays' }, analyses, ...written });
    const { reading } = checkStudy(spec, mimicMapping());
    expect(labelOf(withColumnLabels(spec, reading), 'los')).toBe(label);
  });

  it('labels attrition steps', () => {
    const criteria = [{ include: 'dose > 1' }, { label: 'Given', include: 'dose > 0' }];
    const spec = specOf({ cohort: { criteria } });
    const { reading } = checkStudy(spec, flatFile({ dose: 'number' }));
    expect([entryLabel(reading), ...[0, 1].map((at) => criterionLabel(spec, reading, at))]).toEqual(
      ['Each record', 'Dose is more than 1', 'Given'],
    );
  });
});

describe('deep and long input', () => {
  const chain = (length: number, next: (previous: string) => string, first = '1') =>
    Object.fromEntries(
      Array.from({ length }, (_, n) => [`v${n}`, n === 0 ? first : next(`v${n - 1}`)]),
    );

  it.each([
    ['brackets', `${'('.repeat(41)}1${')'.repeat(41)}`, 'at most 40 deep'],
    ['negations', `${'not '.repeat(900)}true`, 'more than 300 steps'],
    ['sums', `${'1+'.repeat(1900)}1`, 'more than 300 steps'],
    ['methods', `labs${'.before()'.repeat(400)}`, 'more than 300 steps'],
  ])('refuses too many %s', (_, expression, advice) => {
    expect(faultIn(expression)[1]).toContain(advice);
  });

  it('refuses a long expression, and a long chain of definitions in either order', () => {
    expect(() => specOf({ variables: { x: '1'.repeat(4001) } })).toThrow('4000 characters');
    const variables = chain(500, (previous) => `${previous} + 1`);
    const reversed = Object.fromEntries(Object.entries(variables).reverse());
    expect(problemsOf({ variables })[0]).toContain('more than 300 steps');
    expect(problemsOf({ variables: reversed })[0]).toContain('more than 300 steps');
  });

  it.each([
    ['at', (inner: string) => `(${inner} at (index - 1h)) + (${inner} at (index - 2h))`],
    ['at, for each row', (inner: string) => `labs.before(1d).max(${inner} at time)`],
  ])('refuses work that %s multiplies more than six times over', (_, next) => {
    expect(problemsOf({ variables: chain(7, next, 'age') })).toEqual([]);
    expect(problemsOf({ variables: chain(8, next, 'age') })).toEqual([
      expect.stringContaining('more than 6 deep'),
    ]);
  });

  it.each([
    [(inner: string) => `${inner}(p: p + 1) + ${inner}(p: p * 2)`, 'more than 2000 different'],
    [(inner: string) => `${inner}(p: p + p)`, 'at most 300 steps'],
  ])('refuses skills that double in size at each call (%#)', (next, advice) => {
    const words = { version: 1, title: 'A', label: 'A', description: '', group: 'A', source: [] };
    const parameters = [{ name: 'p', default: '1', label: 'p', description: '' }];
    const problemsAt = (depth: number) => {
      const skills = Object.entries(chain(depth, next, 'p')).map(([name, expression]) => [
        name,
        { ...words, parameters, expression },
      ]);
      const variables = { x: `v${depth - 1}` };
      return problemsOf({ localSkills: Object.fromEntries(skills), variables });
    };
    expect(problemsAt(6)).toEqual([]);
    expect(problemsAt(40)).toEqual([expect.stringContaining(advice)]);
  });

  it('refuses brackets that each depend on the row outside them', () => {
    const nested = (depth: number) =>
      `labs.where(${'stays.where(intime < taken and labs.where(taken < outtime and '.repeat(depth)}` +
      `true${').exists()).exists()'.repeat(depth)}).count()`;
    expect(faultIn(nested(2))).toBeUndefined();
    expect(faultIn(nested(3))[1]).toContain('more than 6 deep');
  });

  it.each([
    ['.first_per', { x: `labs${'.first_per(item)'.repeat(100)}.count()` }],
    ['at', { x: `age${' at max(index, index, index)'.repeat(100)}` }],
    ['.last', { x: `${'labs.where(value > '.repeat(35)}1${').last().value'.repeat(35)}` }],
    ['a definition', chain(100, (previous) => `${previous} + ${previous}`)],
  ])('reads repeats of %s without doubling at each one', (_, variables) => {
    const { problems, reading } = check({ variables });
    expect(problems).toEqual([]);
    expect(JSON.stringify(reading).length).toBeLessThan(20_000);
  });

  it.each([
    [2, true],
    [20, false],
  ])('with %i long filters, narrows rows in the database: %s', (count, isNarrowed) => {
    const names = Array.from({ length: count }, (_, n) => `v${n}`);
    const filter = (name: string) => `item == "${name}" or `.repeat(200) + 'item == 7';
    const variables = Object.fromEntries(names.map((n) => [n, `labs.where(${filter(n)}).count()`]));
    const program = programFor(specOf({ variables }), HOSPITAL, { names, outcomes: [] });
    const labs = program.outputNeeds.find(({ table }) => table.name === 'labs');
    expect(labs.filter !== undefined).toBe(isNarrowed);
  });
});
