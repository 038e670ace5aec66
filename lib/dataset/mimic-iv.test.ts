import { describe, expect, it } from 'vitest';
import { checkExpression } from '../language/check';
import { libraryScope } from '../language/library';
import { MIMIC_IV } from './mimic-iv';
import { planPreset, type PresetFile } from './preset';

function fileOf(tableName: string, ...without: string[]): PresetFile {
  const names = Object.values(MIMIC_IV.tables[tableName]!.columns).flatMap((list) =>
    list.split(' '),
  );
  const kept = names.filter((name) => !without.includes(name));
  return { tableName, fileName: `${tableName}.csv`, names: kept };
}

const mappingOf = (...files: PresetFile[]) => planPreset(MIMIC_IV, files).mapping;

describe('the MIMIC-IV preset', () => {
  const whole = mappingOf(...Object.keys(MIMIC_IV.tables).map((name) => fileOf(name)));

  it('gives every role of all 31 tables a column', () => {
    expect(whole.tables).toHaveLength(31);
    for (const table of whole.tables) {
      expect(table.roles).toEqual(MIMIC_IV.tables[table.name]!.roles);
      expect(new Set(table.columns.map(({ name }) => name)).size).toBe(table.columns.length);
    }
  });

  it('closes every id, and times every row about a patient', () => {
    for (const { name, columns, roles } of whole.tables) {
      const openIds = columns.filter(
        (column) => /_id$|orderid$/.test(column.name) && !column.closed,
      );
      expect(openIds).toEqual([]);
      if (roles.person && name !== 'patients') expect(roles.time, name).toBeDefined();
    }
  });

  it('labels its run-together names, and no column that it lacks', () => {
    const columns = whole.tables.flatMap((table) =>
      table.columns.map((column) => ({ ...column, path: `${table.name}.${column.name}` })),
    );
    const unlabelled = columns.filter(({ label }) => !label).map(({ name }) => name);
    expect(
      unlabelled.filter((name) => /[a-z](time|date|num|uom)$|(_|item|order)id$/.test(name)),
    ).toEqual([]);
    const names = columns.flatMap(({ name, path }) => [name, path]);
    expect(Object.keys(MIMIC_IV.labels).filter((name) => !names.includes(name))).toEqual([]);
  });

  it('has concepts that all pass the checker', () => {
    expect(whole.concepts).toHaveLength(MIMIC_IV.concepts.length);
    for (const { name, kind } of whole.concepts) {
      const { type } = checkExpression(name, libraryScope(whole));
      expect(type.kind === 'rows', name).toBe(kind !== 'attribute');
    }
  });

  it('binds only the concepts whose tables are there', () => {
    expect(mappingOf(fileOf('patients', 'anchor_year')).concepts.map(({ name }) => name)).toEqual([
      'sex',
    ]);
  });

  it('falls back on the time of a test where there is no storetime', () => {
    const [labs] = mappingOf(fileOf('labevents', 'storetime')).tables;
    expect(labs!.columns.find(({ name }) => name === labs!.roles.known)!.source).toEqual({
      kind: 'firstFilled',
      columns: ['charttime'],
    });
  });

  it('refuses tables whose facts could be seen before they were known', () => {
    expect(() => mappingOf(fileOf('diagnoses_icd'))).toThrow(/dischtime in the admissions table/);
    expect(() => mappingOf(fileOf('icustays', 'outtime'))).toThrow(/no column named outtime/);
  });
});
