import { test as base } from '@playwright/test';
import type { Script } from '../../server/agents/testing/model-server';
import { Installation } from './installation';
import { watchHospital, type WatchedHospital } from './watched-hospital';

interface Fixtures {
  wardlab: Installation;
  /** With a script, a model is connected. */
  watch(script?: Script): Promise<WatchedHospital>;
}

export const test = base.extend<Fixtures>({
  async wardlab({}, provide, info) {
    const wardlab = await Installation.create();
    await provide(wardlab);
    await wardlab.remove();
    await info.attach('log', { body: wardlab.log });
  },
  baseURL: ({ wardlab }, provide) => provide(wardlab.url),
  async watch({ wardlab, browser }, provide) {
    let hospital: WatchedHospital | undefined;
    await provide(async (script) => (hospital = await watchHospital(wardlab, browser, script)));
    await hospital?.close();
  },
});
