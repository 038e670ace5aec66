import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const PERMISSIVE =
  /^(MIT|ISC|0BSD|BSD-[23]-Clause|Apache-2\.0|BSL-1\.0|BlueOak-1\.0\.0|Unlicense|CC0-1\.0|OFL-1\.1|AFL-2\.1|Zlib)$/;

/** docs/installing.md says why each is acceptable. */
const REVIEWED = {
  'LGPL-3.0-or-later': /^@img\/sharp-/,
  'MPL-2.0': /^(@resvg\/resvg-js|lightningcss|@?axe-core)/,
  'EPL-2.0': /^elkjs$/,
  'CC-BY-4.0': /^caniuse-lite$/,
  'GPL-3.0-or-later': /^jszip$/,
  none: /^only$/,
};

// Those for development too, since the build bundles some of them.
it('installs no package whose licence has not been reviewed', () => {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  const unreviewed = Object.entries(packages).flatMap(([place, { license = 'none' }]) => {
    const name = place.split('node_modules/').at(-1);
    const isKnown = (each) => PERMISSIVE.test(each) || REVIEWED[each]?.test(name);
    const parts = license.replace(/[()]/g, '').split(/ (?:and|or) /i);
    return parts.every(isKnown) ? [] : `${name}: ${license}`;
  });
  expect(unreviewed).toEqual([]);
});
