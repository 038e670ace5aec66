import { defineConfig } from '@playwright/test';
import browserTests from '../../playwright.config';

export default defineConfig(browserTests, {
  testDir: '.',
  testMatch: 'first-study.ts',
  outputDir: '../../test-results',
  use: { viewport: { width: 1280, height: 760 } },
});
