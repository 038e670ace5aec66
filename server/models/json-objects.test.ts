import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { jsonObjectsIn } from './json-objects';

describe('jsonObjectsIn', () => {
  it.each([
    ['fences and prose', 'Here {it} is:\n```json\n{"a": 1}\n```\nDone.', [{ a: 1 }]],
    ['reasoning', '<think>Perhaps {"a": 0}</think>{"a": 1}', [{ a: 1 }]],
    ['unfinished reasoning', '<think>Perhaps {"a": 0}', []],
    ['braces in a string', '{"a": "{{x}} \\" }"}', [{ a: '{{x}} " }' }]],
    ['a line break in a string', '{"a": "one\ntwo"}', [{ a: 'one\ntwo' }]],
    ['trailing commas', '{"a": [1, ], "b": ",]", }', [{ a: [1], b: ',]' }]],
    ['two objects', '{"a": {"b": 1}} or {"a": 2}', [{ a: { b: 1 } }, { a: 2 }]],
    ['numbers that run together', '{"a": 1 2}', []],
    ['half an object', '{"a": "on', []],
  ])('copes with %s', (_name, reply, objects) => {
    expect(jsonObjectsIn(reply)).toEqual(objects);
  });

  it('finds any object just as JSON.parse reads it', () => {
    const property = fc.property(fc.jsonValue(), (value) => {
      const json = JSON.stringify({ value }, null, 2);
      expect(jsonObjectsIn(`Certainly! ${json} Anything else?`)).toEqual([JSON.parse(json)]);
    });
    fc.assert(property, { seed: 1 });
  });
});
