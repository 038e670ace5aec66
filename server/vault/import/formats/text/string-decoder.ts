import { isAscii, isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { plainText } from '../cell-text';
import type { SourceFile } from '../types';
import { encodingNamed, guessEncoding, wrongEncoding } from './guess-encoding';

export type DecodeString = (bytes: Buffer) => string;

const CUT_CHARACTER = /\uFFFD *$/;

/**
 * Reads the strings of a binary file, which end at a NUL or are padded with spaces. Older formats
 * do not say what their encoding is.
 */
export function stringDecoder(file: SourceFile, declared?: string): DecodeString {
  const named = file.encoding ? encodingNamed(file.encoding) : undefined;
  const stated = declared && iconv.encodingExists(declared) ? encodingNamed(declared) : undefined;
  const expected = named ?? stated;

  function decode(bytes: Buffer): string {
    if (isAscii(bytes)) return bytes.toString('latin1');
    // A folder's files share one named encoding, which must not garble those that state UTF-8.
    const mayBeUtf8 = stated === 'utf-8' || expected === 'utf-8' || expected === undefined;
    if (mayBeUtf8 && isUtf8(bytes)) return bytes.toString();
    const cutShort = expected === 'utf-8' ? withoutCutCharacter(bytes) : undefined;
    if (cutShort !== undefined) return cutShort;

    // Old data that is saved by a newer program is often said to be UTF-8 when it is not.
    const trusted = stated === 'utf-8' ? named : expected;
    const encoding = trusted ?? guessEncoding(bytes, file.name);
    const text = iconv.decode(bytes, encoding).replace(CUT_CHARACTER, '');
    if (text.includes('\uFFFD')) throw wrongEncoding(file.name, encoding);
    return text;
  }

  return (bytes) => {
    const end = bytes.indexOf(0);
    return plainText(decode(end < 0 ? bytes : bytes.subarray(0, end)));
  };
}

/** UTF-8 that was cut to its column's width part of the way through a character, if it is that. */
function withoutCutCharacter(bytes: Buffer): string | undefined {
  const text = bytes.toString().replace(CUT_CHARACTER, '');
  if (text.includes('\uFFFD')) return undefined;
  // These bytes begin the accented Latin letters. Others may be the é of a Windows-1252 “café”.
  const endsInLatinLead = bytes.at(-1)! >= 0xc2 && bytes.at(-1)! <= 0xc5;
  return endsInLatinLead || /[^\0-\x7f]/.test(text) ? text : undefined;
}
