import { defineConfig } from '@playwright/test';
import { findProgram } from 'api-readiness-test-support';

export default defineConfig({
  testDir: 'tests',
  outputDir: '../../test-results',
  // Each has a portal of its own. `yarn test:e2e` builds the pages first, or both would at once.
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 45_000 },
  forbidOnly: true,
  use: {
    viewport: { width: 1400, height: 900 },
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH ?? findProgram('chromium'),
      args: [
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
      ],
    },
  },
});
