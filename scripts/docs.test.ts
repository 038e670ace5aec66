import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';

const inDocs = readdirSync('docs', { recursive: true }).map((file) => path.join('docs', file));
const pages = ['README.md', ...inDocs.filter((file) => file.endsWith('.md'))];

const proseOf = (page) => readFileSync(page, 'utf8').replace(/^ *```[^]*?^ *```/gm, '');

/** As GitHub makes them from headings. */
function anchorsOf(page) {
  const headings = proseOf(page).match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function linksOf(page) {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, '');
  const targets = prose.match(/(?<=\]\()[^)\s]+|(?<= src=")[^"]+/g) ?? [];
  return targets
    .filter((target) => !/^[a-z]+:/.test(target))
    .map((target) => {
      const [file, anchor] = target.split('#');
      return { page, target, anchor, file: file ? path.join(path.dirname(page), file) : page };
    });
}

const links = pages.flatMap(linksOf);

it('links only to files and headings that exist', () => {
  const broken = links.filter(
    ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken.map(({ page, target }) => `${page}: ${target}`)).toEqual([]);
});

it('has no page or picture that nothing links to', () => {
  const linked = new Set(links.filter(({ page, file }) => page !== file).map(({ file }) => file));
  expect(inDocs.filter((file) => path.extname(file) && !linked.has(file))).toEqual([]);
});
