// Until it is flushed, a file or a name in a folder may be only in memory, and lost in a power cut.
import { open, readdir } from 'node:fs/promises';
import path from 'node:path';

/** A disk serves flushes that arrive together in one pass. */
const AT_ONCE = 32;

export async function flush(place: string): Promise<void> {
  // Windows cannot flush what is open only for reading.
  if (process.platform === 'win32') return;
  const handle = await open(place, 'r');
  await handle.sync().finally(() => handle.close());
}

export async function flushTree(folder: string): Promise<void> {
  const names = ['.', ...(await readdir(folder, { recursive: true }))];
  while (names.length > 0) {
    const places = names
      .splice(0, AT_ONCE)
      .map((name) => path.join(/* turbopackIgnore: true */ folder, name));
    await Promise.all(places.map(flush));
  }
}
