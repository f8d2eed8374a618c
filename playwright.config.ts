import { defineConfig } from '@playwright/test'

export default defineConfig<{ host: 'electron' | 'browser' }>({
  workers: 2,
  fullyParallel: true,
  // A test that passes only sometimes has found a race.
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Generous, because real agents share two cores with the window. A passing test never waits this long.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  testMatch: '*.spec.ts',
  projects: [
    { name: 'commands', testDir: 'e2e/commands' },
    // The first run installs three CLIs.
    { name: 'agents', testDir: 'e2e/agents', timeout: 300_000 },
    // The first run installs `gh` and `glab`.
    { name: 'forges', testDir: 'e2e/forges', timeout: 300_000 },
    // Each test installs or packages the whole product.
    { name: 'package', testDir: 'e2e/package', timeout: 900_000 },
    { name: 'electron', testDir: 'e2e/window', use: { host: 'electron' } },
    { name: 'chromium', testDir: 'e2e/window', grep: /@browser/, use: { host: 'browser' } },
  ],
})
