import { defineConfig } from '@playwright/test'

// Apart from the tests, because it writes into docs/.
export default defineConfig({
  testMatch: 'tutorial.ts',
  outputDir: '../../test-results/screenshot',
  reporter: 'list',
  timeout: 600_000,
  expect: { timeout: 120_000 },
})
