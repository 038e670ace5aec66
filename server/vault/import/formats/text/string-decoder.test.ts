import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { EncodingDoubt } from './encoding-doubt';
import { stringDecoder } from './string-decoder';

function decode(bytes: Buffer, { stated, named }: { stated?: string; named?: string }) {
  return stringDecoder({ path: '', name: 'ward.sav', bytes: 0, encoding: named }, stated)(bytes);
}

const cyrillic = iconv.encode('Терапия', 'windows-1251');

it.each([
  ['ab', Buffer.from(' ab \0left over'), {}],
  ['Терапия', cyrillic, { stated: 'cp1251' }],
  ['Терапия', cyrillic, { stated: 'windows-1252', named: 'windows-1251' }],
  ['Терапия', Buffer.from('Терапия'), { stated: 'UTF-8', named: 'windows-1251' }],
  ['Терапи', Buffer.from('Терапия').subarray(0, -1), { stated: 'UTF-8' }],
  ['caf', Buffer.from('café').subarray(0, -1), { stated: 'UTF-8' }],
  ['café', Buffer.from('café', 'latin1'), { stated: 'UTF-8' }],
])('reads %s (%#)', (text, bytes, encodings) => {
  expect(decode(bytes, encodings)).toBe(text);
});

it('asks where a file does not say, and the text is not Western', () => {
  expect(() => decode(cyrillic, {})).toThrow(EncodingDoubt);
});
