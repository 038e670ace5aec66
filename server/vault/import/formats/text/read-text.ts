import { isAscii, isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { Refusal } from '@/lib/refusal';
import { readBytes } from '../file-bytes';
import type { SourceFile } from '../types';
import { EncodingDoubt } from './encoding-doubt';
import { encodingNamed, guessEncoding, wrongEncoding } from './guess-encoding';

/** Matched against a file's first bytes, read as Latin-1. They outrank an encoding that is named. */
const MARKS: [RegExp, string][] = [
  [/^\xef\xbb\xbf/, 'utf-8'],
  [/^\xff\xfe\0\0/, 'utf-32le'],
  [/^\0\0\xfe\xff/, 'utf-32be'],
  [/^(\xff\xfe|([^\0][\0-\x06]){0,8}([^\0]\0){3})/, 'utf-16le'],
  [/^(\xfe\xff|([\0-\x06][^\0]){0,8}(\0[^\0]){3})/, 'utf-16be'],
];
const SAMPLE_BYTES = 50_000;
const LINE_END = /\r\n?|\n/;

/** A text file, decoded. It is taken for UTF-8 until a byte shows that it is not. */
export async function* readText(
  file: SourceFile,
): AsyncGenerator<{ text: string; fraction: number }> {
  let decoder: Decoder | undefined;
  for await (const { bytes, fraction } of readBytes(file)) {
    if (decoder) {
      yield { text: await decoder.write(bytes), fraction };
    } else {
      decoder = new Decoder(file, bytes);
      yield { text: (await decoder.write(bytes)).replace(/^\uFEFF+/, ''), fraction };
    }
  }
  if (decoder) yield { text: await decoder.end(), fraction: 1 };
}

class Decoder {
  private encoding: string | undefined;
  private other: ReturnType<typeof iconv.getDecoder> | undefined;
  private unfinished: Buffer = Buffer.alloc(0);
  private hasGivenUtf8 = false;

  constructor(
    private readonly file: SourceFile,
    start: Buffer,
  ) {
    const named = file.encoding ? encodingNamed(file.encoding) : undefined;
    const marked = MARKS.find(([mark]) => mark.test(start.toString('latin1', 0, 32)));
    this.encoding = marked?.[1] ?? named;
    if (this.encoding && this.encoding !== 'utf-8') this.other = iconv.getDecoder(this.encoding);
  }

  async write(chunk: Buffer): Promise<string> {
    if (this.other) return this.checked(this.other.write(chunk));
    const bytes = this.unfinished.length > 0 ? Buffer.concat([this.unfinished, chunk]) : chunk;
    const whole = bytes.subarray(0, wholeCharacters(bytes));
    this.unfinished = bytes.subarray(whole.length);
    if (isAscii(whole)) return whole.toString('latin1');
    if (!isUtf8(whole)) return this.changeEncoding(bytes);
    this.hasGivenUtf8 = true;
    return whole.toString();
  }

  async end(): Promise<string> {
    const isCutShort = !this.other && this.unfinished.length > 0;
    const last = isCutShort ? await this.changeEncoding(this.unfinished) : '';
    return last + this.checked(this.other?.end() ?? '');
  }

  private async changeEncoding(bytes: Buffer): Promise<string> {
    const { firstLine, sample, utf8Lines, otherLines } = await survey(this.file);
    const place = `${this.file.name}, line ${firstLine}`;
    if (this.encoding) throw wrongEncoding(place, this.encoding);
    // Now and then a line in a two-byte encoding is valid UTF-8 by chance.
    const isMixed = utf8Lines >= otherLines;
    const encoding = isMixed ? undefined : guessEncoding(sample, place);
    if (!encoding || (utf8Lines > 0 && encoding === 'windows-1252')) {
      throw new Refusal(
        `${place}: the text is not in UTF-8, though other lines are. The file is damaged, or was joined from files in different encodings. Export it afresh as “CSV UTF-8”.`,
      );
    }
    if (this.hasGivenUtf8) throw new EncodingDoubt(place, [encoding]);
    this.encoding = encoding;
    this.other = iconv.getDecoder(encoding);
    return this.write(bytes);
  }

  private checked(text: string): string {
    // Only Unicode can hold this character; from any other encoding it marks bytes with no meaning.
    if (text.includes('\uFFFD') && !/^utf/i.test(this.encoding!)) {
      throw wrongEncoding(this.file.name, this.encoding!);
    }
    return text;
  }
}

/** The length of the bytes without a last UTF-8 character that may go on in the next chunk. */
function wholeCharacters(bytes: Buffer): number {
  for (let at = bytes.length - 1; at >= Math.max(0, bytes.length - 3); at--) {
    if (bytes[at]! < 0x80) break;
    const length = Math.clz32(~(bytes[at]! << 24));
    if (length > 1) return at + length > bytes.length ? at : bytes.length;
  }
  return bytes.length;
}

/** Looks through the file for the lines that are not ASCII, wherever they are. */
async function survey(file: SourceFile) {
  const found = { firstLine: 0, utf8Lines: 0, otherLines: 0 };
  const values = new Set<string>();
  let sampled = 0;
  let lineNumber = 0;
  for await (const lines of rawLines(file)) {
    for (const line of lines) {
      lineNumber++;
      if (!/[\x80-\xff]/.test(line)) continue;
      if (isUtf8(Buffer.from(line, 'latin1'))) {
        found.utf8Lines++;
        continue;
      }
      found.otherLines++;
      found.firstLine ||= lineNumber;
      for (const value of line.split(/[,;\t"]/)) {
        if (!/[\x80-\xff]/.test(value)) continue;
        values.add(value);
        sampled += value.length;
      }
    }
    if (sampled > SAMPLE_BYTES) break;
  }
  return { ...found, sample: Buffer.from(`${[...values].join(' ')} `, 'latin1') };
}

async function* rawLines(file: SourceFile): AsyncGenerator<string[]> {
  let rest = '';
  for await (const { bytes } of readBytes(file)) {
    const text = rest + bytes.toString('latin1');
    const heldBack = text.endsWith('\r') ? '\r' : '';
    const lines = text.slice(0, text.length - heldBack.length).split(LINE_END);
    // The parser refuses a line so long; here it only must not grow without end.
    rest = (lines.at(-1)!.length > 1e6 ? '' : lines.pop()!) + heldBack;
    yield lines;
  }
  yield [rest];
}
