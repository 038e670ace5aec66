import { isAscii, isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { plainText } from '../cell-text';
import type { SourceFile } from '../types';
import { encodingNamed, guessEncoding, wrongEncoding } from './guess-encoding';

export type DecodeString = (bytes: Buffer) => string;

/**
 * Reads the strings of a binary file, which end at a NUL or are padded with spaces. Older formats
 * do not say what their encoding is.
 */
export function stringDecoder(file: SourceFile, declared?: string): DecodeString {
  const named = file.encoding ? encodingNamed(file.encoding) : undefined;
  const stated = declared && iconv.encodingExists(declared) ? encodingNamed(declared) : undefined;

  function decode(bytes: Buffer): string {
    if (isAscii(bytes)) return bytes.toString('latin1');
    const mayBeUtf8 = stated === 'utf-8' || (named ?? stated ?? 'utf-8') === 'utf-8';
    if (mayBeUtf8 && isUtf8(bytes)) return bytes.toString();
    if ((named ?? stated) === 'utf-8') {
      // A string that was cut to its column's width can end part of the way through a character.
      const text = bytes.toString().replace(/\uFFFD *$/, '');
      if (!text.includes('\uFFFD') && /[^\0-\x7f]/.test(text)) return text;
      if (named) throw wrongEncoding(file.name, named);
      if (!text.includes('\uFFFD') && bytes.at(-1) !== 0x20 && isCutLead(bytes.at(-1)!))
        return text;
    }
    const known = named ?? (stated === 'utf-8' ? undefined : stated);
    const encoding = known ?? guessEncoding(bytes, file.name);
    const text = iconv.decode(bytes, encoding).replace(/\uFFFD *$/, '');
    if (text.includes('\uFFFD')) throw wrongEncoding(file.name, encoding);
    return text;
  }

  return (bytes) => {
    const end = bytes.indexOf(0);
    return plainText(decode(end < 0 ? bytes : bytes.subarray(0, end)));
  };
}

/** The first byte of an accented Latin letter in UTF-8. In Windows-1252 it hardly ends a word. */
function isCutLead(byte: number): boolean {
  return byte >= 0xc2 && byte <= 0xc5;
}
