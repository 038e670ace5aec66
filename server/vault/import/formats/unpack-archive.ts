import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { WorkControl } from '@/lib/progress';
import { Refusal } from '@/lib/refusal';
import { checkRoom, writingRefusal } from '../../disk-space';
import { explain } from './refusals';
import type { SourceFile } from './types';
import { Zip, type Entry } from './zip';

const FILE_TYPE_BITS = 0o170000;
const SYMBOLIC_LINK = 0o120000;

/** Unpacks a zip archive into `folder`, which the caller removes. If it fails, no file is left. */
export async function unpackArchive(
  file: SourceFile,
  folder: string,
  control: WorkControl = {},
): Promise<void> {
  let zip: Zip | undefined;
  const written: string[] = [];
  try {
    zip = await Zip.open(file);
    const entries = zip.entries.filter(isOrdinaryFile);
    if (entries.length === 0) {
      throw new Refusal(`${file.name} holds no files. Check that it is the right archive.`);
    }
    const total = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await checkRoom(folder, total, file.name);

    let done = 0;
    const reportProgress = async function* (chunks: AsyncIterable<Buffer>) {
      for await (const bytes of chunks) {
        done += bytes.length;
        control.onProgress?.({ fraction: done / total, message: `Unpacking ${file.name}` });
        yield bytes;
      }
    };
    for (const entry of entries) {
      control.signal?.throwIfAborted();
      // yauzl has refused any name that is absolute or has `..` in its path.
      const target = join(/* turbopackIgnore: true */ folder, entry.fileName);
      await mkdir(dirname(target), { recursive: true, mode: 0o700 });
      const output = createWriteStream(target, { flags: 'wx', mode: 0o600 });
      await once(output, 'open');
      written.push(target);
      await pipeline(reportProgress(zip.read(entry)), output, { signal: control.signal });
    }
  } catch (error) {
    for (const target of written) await rm(target, { force: true });
    control.signal?.throwIfAborted();
    throw writingRefusal(error, file.name) ?? explain(file, error);
  } finally {
    zip?.close();
  }
}

function isOrdinaryFile({ fileName, externalFileAttributes }: Entry): boolean {
  const isLink = ((externalFileAttributes >>> 16) & FILE_TYPE_BITS) === SYMBOLIC_LINK;
  const isHidden = /(^|\/)(\.(?!\/)|__MACOSX\/)/.test(fileName);
  return !isLink && !isHidden && !fileName.endsWith('/');
}
