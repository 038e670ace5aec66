import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { withAnswer, type Answers } from './answers';
import { discloseFindings } from '../disclosure/import-review';
import { chooseSheet, readCodebook } from './inference/sheets';
import { awaitsAnswer } from './questions';
import { column, linesOf, read, times } from './testing';

describe('finding the table', () => {
  const BODY = 'A|54|F\nB|61|M\nC|47|F\nD|70|M';
  const CLEAN = `id|age|sex\n${BODY}`;
  const clean = read(CLEAN);

  it('asks nothing of a clean file', () => {
    expect(clean).toMatchObject({ open: [], names: ['id', 'age', 'sex'] });
    expect(clean.rows[3]).toEqual(['D', 70, 'M']);
  });

  it.each([
    ['titles', `Ward study\nMarch||\n\n${CLEAN}`, /titles above .* line 4: lines 1 and 2/],
    ['a title with a separator', `Ward study|draft\n${CLEAN}`, /titles above/],
    ['blank columns', CLEAN.replaceAll('|', '||').replace(/^/gm, '|'), /Blank columns/],
    [
      'footnotes',
      `${CLEAN}\n\nCollected on the ward\n|Ages in whole years|\n* estimated`,
      /Notes or totals/,
    ],
    ['its names repeated', CLEAN.replace('C|', 'id|age|sex\nC|'), /repeat the column names/],
    ['spare separators in its rows', `id|age|sex\n${BODY.replace(/$/gm, '|')}`, /./],
  ])('gives the same rows with %s, and says so', (_, text, warning) => {
    const table = read(text);
    expect(table).toMatchObject({ open: [], rows: clean.rows, names: clean.names });
    expect(table.warnings).toMatch(warning);
  });

  it.each<[string, string, Answers]>([
    [`${CLEAN}\nTotal|232|`, 'lastRows', { lastRows: 'skip' }],
    [`${CLEAN}\n\n|232|`, 'lastRows', { lastRows: 'skip' }],
    [`id|age|sex\n|years|\n${BODY}`, 'secondRow', { secondRow: 'units' }],
    [`${CLEAN}\nE|50|F|x`, 'longRows', { longRows: 'skip' }],
    [`${CLEAN}\nE|50`, 'shortRows', { shortRows: 'skip' }],
    [`Exported|2024-01-01|\n${CLEAN}`.replace('|\n', '|x\n'), 'headerRow', { headerRow: 2 }],
  ])('asks before it leaves out a line that could be a patient (%#)', (text, key, answers) => {
    expect(read(text).blocking).toEqual([key]);
    expect(read(text, answers)).toMatchObject({ open: [], rows: clean.rows });
  });

  it('keeps a last patient who has only an id, or only a name', () => {
    expect(read(`${CLEAN}\nE||`)).toMatchObject({ open: [], rows: { length: 5 } });
    const named = 'name|age|sex\nAda Smith|54|F\nBen Cole|61|M\nMary Ann Lee||';
    expect(read(named)).toMatchObject({ open: [], rows: { length: 3 } });
  });

  it('keeps a cell that lies beyond the names of a sheet', () => {
    const { rows, names } = read(`${CLEAN}\nE|50\nF|51|M||7`, {}, 'sheet');
    expect(names).toEqual(['id', 'age', 'sex', 'column_5']);
    expect(rows.slice(-2)).toEqual([
      ['E', 50, null, null],
      ['F', 51, 'M', 7],
    ]);
  });

  it('tells apart columns of one name, and takes a line of units', () => {
    const text = 'id|hb|HB|hb_2\n|(g/dL)|CANARY|\nA|1|2|3\nB|1|2|4\nC|1|2|5';
    const { names, columns } = read(text, { secondRow: 'units' });
    expect(names).toEqual(['id', 'hb', 'HB_3', 'hb_2']);
    expect(columns.map(({ unit }) => unit)).toEqual([undefined, 'g/dL', undefined, undefined]);
  });

  it('fills an id down, or leaves out the rows that have none', () => {
    const text = 'id|level\nA|1\n|2\nB|3\nNA|4';
    expect(read(text, { person: 'id' }).said).toMatch(/lines 3 and 5, column id.*\n.*--blank-ids/);
    const idsOf = (blankIds) => read(text, { person: 'id', blankIds }).rows.map(([id]) => id);
    expect(idsOf('fillDown')).toEqual(['A', 'A', 'B', 'B']);
    expect(idsOf('skip')).toEqual(['A', 'B']);
    expect(read(text).warnings).toMatch(/some have no id/);
  });

  it.each<[string, Answers]>([
    ['B|3|3|3', { longRows: 'skip' }],
    ['B|3', { shortRows: 'skip' }],
    ['B|3|3', { skipRows: [4] }],
  ])('never fills an id down past %s, if that is left out', (first, answers) => {
    const given: Answers = { person: 'id', blankIds: 'fillDown', ...answers };
    const table = (row: string) => `id|x|y\nA|1|1\n|2|2\n${row}\n|4|4\nC|5|5`;
    expect(() => read(table(first), given)).toThrow('Row 5 has no patient id');
    expect(read(table(first.slice(1)), given).rows.map(([id]) => id)).toEqual([...'AAAC']);
  });

  it('drops exact duplicates only when asked to', () => {
    const text = `${CLEAN}\nB|61|M\nB|6|1M`;
    expect(read(text)).toMatchObject({ blocking: [], rows: { length: 6 } });
    expect(read(text).said).toMatch(/line 6: An earlier row is repeated.* 1 row\./);
    expect(read(text, { duplicates: 'drop' }).rows).toHaveLength(5);
  });

  it('refuses more columns than a table can hold', () => {
    const numbers = Array.from({ length: 901 }, (_, place) => place);
    const text = [numbers.map((place) => `lab_${place}`), numbers]
      .map((row) => row.join('|'))
      .join('\n');
    expect(() => read(text)).toThrow('more than 900 columns');
  });

  it('refuses ids that Excel has rounded', () => {
    const text = 'id|age\n1234567890123450|50\n1234567890123460|60';
    expect(() => read(text, { person: 'id' }, 'sheet')).toThrow('rounded');
    expect(read(text, { person: 'id' }).rows).toHaveLength(2);
  });
});

describe('a first line that is a patient', () => {
  const PATIENTS = [
    'ZQ-7731|54\nZQ-7732|CANARY-1\nZQ-7731|61\nZQ-7733|47|CANARY-2',
    'ZQ-7732|CANARY-1\nZQ-7731|54\nZQ-7733|61',
    'Canary Jones|F|NA\nAda Smith|F|61\nBen Cole|M|47',
    'Canary Jones|F|pending\nAda Smith|F|61\nBen Cole|M|47',
    'Canary Jones|pending\nAda Smith|61\nBen Cole|47',
    'Canary Jones|<5\nAda Smith|61\nBen Cole|47',
    'Canary Jones|Leeds\nAda Smith|York',
    'Ward list\n\nCanary Jones|no treatment|54\nAda Smith|no treatment|61',
  ];

  it.each(PATIENTS)('never comes back as column names (%#)', (text) => {
    expect(read(text).blocking).toEqual(['headerRow']);
    for (const answers of [{}, { headerRow: 0 }, { person: 'id' }]) {
      const { questions, names, warnings } = read(text, answers);
      const findings = { layout: null, tables: [], person: null, questions, warnings: [warnings] };
      const review = discloseFindings(findings, { isOpen: true, minimumCell: 11 });
      expect(JSON.stringify([review, names])).not.toMatch(/ZQ-|canary/i);
    }
  });

  it('is not taken for names even on the admin’s word, where it is plainly data', () => {
    expect(read(PATIENTS[0]!, { headerRow: 1 }).blocking).toEqual(['headerRow']);
    expect(read('id|age\nZQ-7731|54\nZQ-7732|61', { headerRow: 2 }).names).toEqual([]);
  });

  it('is kept as a row once it is said that nothing names the columns', () => {
    const { rows, columns } = read(PATIENTS[2]!, { headerRow: 0 });
    expect(rows[0]).toEqual(['Canary Jones', 'F', null]);
    expect(columns[0]).toMatchObject({ name: 'column_1', closed: 'identifier' });
  });

  it('may be names that are years, if the admin says so', () => {
    const text = 'id|2019|2020\nA|1.5|2\nB|3|4';
    expect(read(text).blocking).toEqual(['headerRow']);
    expect(read(text, { headerRow: 1 }).names).toEqual(['id', '2019', '2020']);
  });
});

describe('categories', () => {
  const CELLS = [
    ...times(12, 'Hispanic'),
    ...times(11, 'Not hispanic'),
    'HISPANIC',
    'hispamnic',
    'NH',
    'Canary',
  ];
  const levels = (answers: object) => [...new Set(column('ethnic', CELLS, answers).values)];

  it('merges letter case unasked, and anything more only when asked to', () => {
    expect(column('ethnic', CELLS).open).toEqual(['ethnic.spellings']);
    expect(levels({})).toEqual(['Hispanic', 'Not hispanic', 'hispamnic', 'NH', 'Canary']);
    expect(levels({ spellings: 'keep' })).toHaveLength(6);
    expect(levels({ spellings: 'near' })).toEqual(['Hispanic', 'Not hispanic', 'Canary']);
    expect(levels({ spellings: 'near', merge: { Canary: '', NH: 'NH' } })).toEqual([
      'Hispanic',
      'Not hispanic',
      'NH',
      null,
    ]);
  });

  it.each([
    ['Stage II', 'Stage III'],
    ['hypertension', 'hypotension'],
    ['typical', 'atypical'],
    ['male', 'female'],
    ['TroponinT', 'TroponinI'],
    ['HepatitisB', 'HepatitisC'],
    ['AA', 'Aa'],
    ['+', '-'],
    ['2+', '-'],
    ['pos', '-'],
    ['Hb', 'Na'],
    ['<30', '>30'],
  ])('keeps %s and %s apart', (common, rare) => {
    const cells = [...times(20, common), rare];
    expect(column('kind', cells)).toMatchObject({ open: [], values: cells });
  });

  it('takes no word for a slip that is written often', () => {
    const cells = [...times(200, 'ileum'), ...times(60, 'ilium')];
    expect(column('site', cells)).toMatchObject({ open: [], values: cells });
  });

  it('reads every spelling of missing as missing, but for "unknown"', () => {
    const { values } = column('sex', ['F', '-', 'N/a', 'Missing', 'na', '#NULL!', 'Unknown']);
    expect(values).toEqual(['F', null, null, null, null, null, 'Unknown']);
  });

  function shown(text: string, answers: Answers, isOpen: boolean) {
    const findings = { layout: null, tables: [], person: null, warnings: [] };
    const { questions } = read(text, answers);
    const review = discloseFindings({ ...findings, questions }, { isOpen, minimumCell: 11 });
    const spellings = review.questions.flatMap((question) => question.spellings?.shown ?? []);
    return { texts: spellings.map(({ text }) => text), all: JSON.stringify(review) };
  }
  const table = (heading: string, cells: string[], idOf = (row: number) => row) =>
    [`id|${heading}|age`, ...cells.map((cell, row) => `ZQ-${idOf(row)}|${cell}|${row}`)].join('\n');

  it('shows a protected dataset’s spelling only if eleven patients have it', () => {
    const text = table('ethnic', CELLS);
    expect(shown(text, { person: 'id' }, true).texts).toHaveLength(6);
    expect(shown(text, { person: 'id' }, false).texts).toEqual(['Hispanic', 'Not hispanic']);
    expect(shown(text, { person: 'id' }, false).all).not.toMatch(/canary|hispamnic|"patients"/i);
    expect(shown(text, {}, false).texts).toEqual([]);
  });

  it('counts patients, not rows, even if rows are said to be patients', () => {
    const text = table('ward', [...times(30, 'Canary'), ...times(11, 'Ash')], (row) =>
      Math.max(row, 29),
    );
    expect(shown(text, { person: 'id' }, false).texts).toEqual(['Ash']);
    expect(shown(text, { person: null }, false).texts).toEqual(['Ash']);
  });

  it('does not name a rare spelling through a common one that is merged into it', () => {
    const text = table('kind', [...times(20, 'C'), ...times(20, 'Ash'), 'Canary']);
    const answers: Answers = { person: 'id', columns: { kind: { spellings: 'near' } } };
    expect(read(text, answers).rows[0]![1]).toBe('Canary');
    expect(shown(text, answers, false).all).not.toContain('Canary');
  });

  it.each(['surname', 'comments'])(
    'shows no spelling of %s, even on an open dataset',
    (heading) => {
      const text = table(heading, [
        ...times(20, 'Canary'),
        ...times(20, 'CANARY'),
        ...times(20, 'Canaryy'),
      ]);
      expect(shown(text, { person: 'id' }, true).all).not.toMatch(/canary/i);
    },
  );
});

describe('sheets', () => {
  const sheet = (name: string, text: string) => ({ name, opening: linesOf(text) });
  const about = sheet('About', 'A study of the ward\nBy the ward');
  const codebook = sheet('Key', 'Variable|Details|Units\nid|Patient|digits\nHb|Haemoglobin|g/dL');
  const data = sheet('Data', 'Title\nid|hb\nA|12\nB|13');

  it('takes the only one that could hold data, and asks among several', () => {
    expect(chooseSheet([about, codebook, data], undefined).sheet).toBe(data);
    const two = [data, { ...data, name: 'Old' }];
    expect(chooseSheet(two, undefined)).toMatchObject({
      sheet: undefined,
      question: { need: 'always' },
    });
    expect(chooseSheet(two, 'old').sheet).toBe(two[1]);
    expect(chooseSheet([about, data], 'Other').sheet).toBeUndefined();
  });

  it('reads descriptions and units from a codebook', () => {
    expect(readCodebook([about, codebook], ['id', 'hb', 'sex'])).toEqual([
      { description: 'Patient' },
      { description: 'Haemoglobin', unit: 'g/dL' },
      {},
    ]);
  });
});

describe('answers', () => {
  it('about columns are dropped when the table itself changes', () => {
    const answers = withAnswer(
      { sheet: 'Data', person: 'id' },
      ['columns', 'k', 'words'],
      'missing',
    );
    expect(answers).toEqual({ sheet: 'Data', person: 'id', columns: { k: { words: 'missing' } } });
    expect(withAnswer(answers, ['headerRow'], 3)).toEqual({ sheet: 'Data', headerRow: 3 });
  });

  it('are refused if they name no column', () => {
    expect(() => read('id|age\nA|5', { columns: { aeg: {} } })).toThrow('“aeg”');
  });

  it('always lead to a table that every cell fits, with no row lost', () => {
    const cell = fc.constantFrom(
      ...[
        '',
        'NA',
        '-',
        '>89',
        '<0,5',
        '1,250',
        '1.250',
        '0,5',
        '2.5',
        '007',
        '44000',
        '-99',
        '5 mg',
      ],
      ...['120/80', 'x', 'X', '2024-01-02', '01/02/2024', '13/01/2024', '01/13/2024', '01/02/03'],
    );
    const names = fc.constantFrom('age', 'level', 'date');
    const picks = fc.array(fc.nat(), { minLength: 8, maxLength: 8 });
    const property = fc.property(
      names,
      fc.array(cell, { minLength: 1, maxLength: 5 }),
      picks,
      (name, cells, choices) => {
        const text = [`id|n|${name}`, ...cells.map((one, row) => `ZQ-${row}|1|${one}`)].join('\n');
        let answers: Answers = {};
        for (const choice of choices) {
          const next = read(text, answers).questions.find(awaitsAnswer);
          if (!next) break;
          answers = withAnswer(
            answers,
            next.path,
            next.options[choice % next.options.length]!.value,
          );
        }
        const { open, rows } = read(text, answers);
        expect([open, rows.length]).toEqual([[], cells.length]);
        expect(rows.flat()).not.toContain(undefined);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 250 });
  });
});
