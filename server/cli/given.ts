// What a command is given other than in its arguments, which other users of a machine can see.
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { Refusal } from '@/lib/refusal';

/** A file, or standard input for `-`. `what` names it, since a path may be a mistyped secret. */
export async function readGiven(file: string, what: string, mostBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
      chunks.push(chunk);
      if ((bytes += chunk.length) > mostBytes) break;
    }
  } catch {
    throw new Refusal(`${what} cannot be read. Check its path.`);
  }
  if (bytes > mostBytes) throw new Refusal(`${what} is too large.`, 'limit');
  return Buffer.concat(chunks);
}

export async function askPassword(): Promise<string> {
  if (!process.stdin.isTTY) {
    return (await readGiven('-', 'The password', 4000)).toString().replace(/\r?\n$/, '');
  }
  process.stderr.write('Database password: ');
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({ input: process.stdin, output: unseen, terminal: true });
  try {
    return await lines.question('');
  } finally {
    lines.close();
    process.stderr.write('\n');
  }
}
