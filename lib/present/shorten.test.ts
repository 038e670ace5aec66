import { expect, it } from 'vitest';
import { shorten } from './shorten';

it.each([
  ['ward', 4, 'ward'],
  ['wards', 4, 'war…'],
  ['a🫀bc', 4, 'a🫀…'],
  ['ab🫀c', 4, 'ab…'],
])('shortens %j to %i', (text, length, expected) => {
  expect(shorten(text, length)).toBe(expected);
});
