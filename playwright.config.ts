import { defineConfig } from '@playwright/test';

// Each test starts a Wardlab of its own, with the same command as a user.
export default defineConfig({
  testDir: 'e2e',
  workers: 2,
  forbidOnly: true,
  timeout: 360_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: process.env.WARDLAB_BROWSER },
  },
});
