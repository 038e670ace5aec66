import { expect, it } from 'vitest';
import { TableReader } from './table-reader';

it('keeps value labels, unless each patient has their own', () => {
  const visits = Array.from({ length: 60 }, (_, row) => [
    `ZQ-${row % 20}`,
    `${row % 20}`,
    `${row % 2}`,
  ]);
  const lines = [['id', 'nom', 'arm'], ...visits].map((cells, line) => ({ cells, line }));
  const names = Object.fromEntries(visits.map(([, code]) => [code, `Canary ${code}`]));
  const describe = () => [{}, { valueLabels: names }, { valueLabels: { 0: 'Placebo', 1: 'Drug' } }];
  const reader = new TableReader(
    { fileName: 'ward.dta', kind: 'records', opening: lines, describe },
    { answers: {}, personColumn: 'id', thisYear: 2026 },
  );
  reader.add(lines);
  const { columns } = reader.finish().plan.table;
  expect(columns.slice(1)).toMatchObject([
    { closed: 'identifier' },
    { valueLabels: { 1: 'Drug' } },
  ]);
  expect(JSON.stringify(columns)).not.toContain('Canary');
});
