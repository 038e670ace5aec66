import { bundle } from '../../scripts/setup/bundle.mjs';

export default async function setUp() {
  await bundle();
}
