import { readFileSync } from 'node:fs';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { describe, expect, it } from 'vitest';
import { WARD_STUDY } from '../testing/ward';
import { tools } from '../tools/registry';
import { readGuide } from './guide';
import { INSTRUCTIONS } from './instructions';
import { OFFERED } from './offered';
import { listTools } from './tool-list';

const listed = listTools();
const names = listed.map(({ name }) => name);

describe('what a client can reach', () => {
  it('changes nothing but through these tools', () => {
    expect(OFFERED.filter((name) => tools[name].effect === 'changes')).toEqual([
      ...['createStudy', 'createStudyFromTemplate', 'copyStudy', 'savePlan'],
      ...['searchLiterature', 'decidePapers', 'saveEvidence', 'saveGap'],
      ...['saveSpec', 'askQuestion', 'savePassage'],
      ...['submitProtocol', 'withdrawProtocol', 'startRun', 'cancelRun'],
    ]);
  });

  it('names its study or dataset, so that a restriction to the premises can be applied', () => {
    const isTraced = ({ shape = {} }) => 'studyId' in shape || 'datasetId' in shape;
    // The lists are filtered, and a submission is read only by way of its study.
    expect(OFFERED.filter((name) => !isTraced(tools[name].input))).toEqual([
      'listGrantedDatasets',
      'listStudies',
      'getSubmission',
    ]);
  });

  it('is never an admin’s or a reviewer’s', () => {
    const others = OFFERED.filter((name) => tools[name].permission !== 'clinician');
    expect(others).toEqual(['getSubmission']);
  });
});

describe('the list of tools', () => {
  it('is the manual’s, argument for argument', () => {
    const rows = readFileSync('docs/clinician/mcp.md', 'utf8').matchAll(
      /^\| `([a-z_]+)` +\|([^|]*)\|/gm,
    );
    const documented = [...rows].map(([, name, cell]) => [name, cell.match(/\w+\??/g) ?? []]);
    const offered = listed.map(({ name, inputSchema: { properties, required = [] } }) => [
      name,
      Object.keys(properties).map((field) => (required.includes(field) ? field : `${field}?`)),
    ]);
    expect(Object.fromEntries(documented)).toEqual(Object.fromEntries(offered));
  });

  it('describes every argument', () => {
    for (const { name, inputSchema } of listed) {
      for (const [field, { description }] of Object.entries(inputSchema.properties)) {
        expect.soft(description, `${name}.${field}`).toBeTruthy();
      }
    }
  });

  it('names no tool that is not in it', () => {
    const prose = [INSTRUCTIONS, JSON.stringify(listed)].join(' ');
    const verbs = [...new Set(names.map((name) => name.split('_')[0]))].join('|');
    const mentioned = prose.match(new RegExp(`\\b(?:${verbs})_[a-z_]+`, 'g'));
    expect(mentioned.filter((name) => !names.includes(name))).toEqual([]);
  });

  it('leaves a model room to work', () => {
    expect(JSON.stringify(listed).length + INSTRUCTIONS.length).toBeLessThan(26_000);
  });

  it('gives the spec a schema that tells a sound one from an unsound one', () => {
    const { inputSchema } = listed.find(({ name }) => name === 'save_spec');
    const validate = new AjvJsonSchemaValidator().getValidator(inputSchema);
    const isValid = (spec) => validate({ studyId: 's', specRevision: 1, spec }).valid;
    expect(isValid(WARD_STUDY)).toBe(true);
    expect(isValid({ cohort: { criteria: ['age >= 18'] } })).toBe(false);
    expect(isValid({ analyses: { model: { kind: 'prediction' } } })).toBe(false);
    expect(JSON.stringify(inputSchema)).toContain('effort (quick|standard|thorough)');
  });
});

describe('the guide', () => {
  it('has the spec, the horizon and the methods, and no link', async () => {
    const guide = await readGuide('language');
    for (const part of ['## Fields', '## The horizon', '.time_to_event(']) {
      expect(guide).toContain(part);
    }
    expect(guide).not.toMatch(/\]\([\w.#-]+\)/);
    expect(guide.length).toBeLessThan(22_000);
  });

  it('has examples under each topic that it names', async () => {
    const [, topics] = /these topics: (.*)\.$/.exec(await readGuide('language'));
    expect(topics).toContain('windows');
    for (const topic of topics.split(', ')) expect(await readGuide(topic)).toMatch(/## .*\| `/s);
    await expect(readGuide('../README')).rejects.toThrow('It has: language, ');
  });
});
