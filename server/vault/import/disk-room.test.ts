import { statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { expect, it, vi } from 'vitest';
import { checkDiskRoom } from './disk-room';

it('refuses what would leave the embedded database no room, and leaves a server to itself', async () => {
  const { bavail, bsize } = statfsSync(tmpdir());
  vi.stubEnv('WARDLAB_HOME', tmpdir());
  await expect(checkDiskRoom()).resolves.toBeUndefined();
  await expect(checkDiskRoom(2 * bavail * bsize)).rejects.toThrow('disk is too full');
  vi.stubEnv('DATABASE_URL', 'postgresql://127.0.0.1:9/wardlab');
  await expect(checkDiskRoom(2 * bavail * bsize)).resolves.toBeUndefined();
});
