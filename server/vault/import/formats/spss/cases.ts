import { inflateSync, type Inflate } from 'node:zlib';
import { viewOf, type ByteReader } from '../byte-reader';
import { check } from '../refusals';
import type { Dictionary } from './dictionary';

const CODE = { padding: 0, end: 252, literal: 253, spaces: 254, missing: 255 };
const STEP_BYTES = 1 << 15;
/** SPSS packs 4 MB at a time. */
const MOST_BLOCK_BYTES = 5_000_000;

/** The cases as they would be stored without compression, cut at any place. */
export function readCaseBytes(reader: ByteReader, dictionary: Dictionary): AsyncIterable<Buffer> {
  if (dictionary.compression === 'none') return readRest(reader);
  const coded = dictionary.compression === 'zlib' ? readZlibBlocks(reader) : readRest(reader);
  return expand(coded, dictionary.bias, reader.littleEndian);
}

async function* readRest(reader: ByteReader): AsyncGenerator<Buffer> {
  while (!(await reader.isAtEnd())) yield await reader.takeUpTo(STEP_BYTES);
}

async function* readZlibBlocks(reader: ByteReader): AsyncGenerator<Buffer> {
  await reader.skip(8);
  const trailerStart = await reader.unsigned(8);
  const trailerLength = await reader.unsigned(8);
  while (reader.position < trailerStart) {
    // Only the trailer lists the blocks' lengths, but zlib finds the end of each by itself.
    const ahead = await reader.peek(Math.min(MOST_BLOCK_BYTES, trailerStart - reader.position));
    const options = { info: true, maxOutputLength: MOST_BLOCK_BYTES };
    const block = inflateSync(ahead, options) as unknown as { buffer: Buffer; engine: Inflate };
    check(block.engine.bytesWritten > 0);
    await reader.skip(block.engine.bytesWritten);
    for (let at = 0; at < block.buffer.length; at += STEP_BYTES) {
      yield block.buffer.subarray(at, at + STEP_BYTES);
    }
  }
  await reader.skip(trailerLength);
  check(await reader.isAtEnd());
}

/** Each eight codes are followed by the values that no code could stand for. */
async function* expand(coded: AsyncIterable<Buffer>, bias: number, littleEndian: boolean) {
  let rest: Buffer = Buffer.alloc(0);
  let hasEnded = false;
  for await (const chunk of coded) {
    const bytes = Buffer.concat([rest, chunk]);
    const output = Buffer.allocUnsafe(bytes.length * 8);
    const view = viewOf(output);
    let written = 0;
    let at = 0;
    while (at + groupLength(bytes, at) <= bytes.length) {
      const codesEnd = at + 8;
      let literal = codesEnd;
      for (; at < codesEnd; at++) {
        const code = bytes[at]!;
        hasEnded ||= code === CODE.end;
        if (code === CODE.padding || code === CODE.end) continue;
        check(!hasEnded);
        if (code === CODE.literal) bytes.copy(output, written, literal, (literal += 8));
        else if (code === CODE.spaces) output.fill(' ', written, written + 8);
        else if (code === CODE.missing) view.setFloat64(written, -Number.MAX_VALUE, littleEndian);
        else view.setFloat64(written, code - bias, littleEndian);
        written += 8;
      }
      at = literal;
    }
    rest = bytes.subarray(at);
    yield output.subarray(0, written);
  }
  check(rest.length === 0);
}

function groupLength(bytes: Buffer, start: number): number {
  let length = 8;
  for (let at = start; at < start + 8; at++) if (bytes[at] === CODE.literal) length += 8;
  return length;
}
