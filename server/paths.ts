import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder that holds package.json, whether this code runs from source, `dist` or Next's build. */
export function projectRoot(): string {
  if (process.env.WARDLAB_ROOT) return process.env.WARDLAB_ROOT;
  let folder = path.dirname(fileURLToPath(import.meta.url));
  while (!existsSync(path.join(/* turbopackIgnore: true */ folder, 'prisma', 'schema.prisma'))) {
    const parent = path.dirname(folder);
    if (parent === folder) throw new Error('Wardlab cannot find its own folder.');
    folder = parent;
  }
  return folder;
}

/** An entry point bundled by scripts/setup/bundle.mjs. */
export function bundlePath(name: string): string {
  return path.join(/* turbopackIgnore: true */ projectRoot(), 'dist', `${name}.mjs`);
}
