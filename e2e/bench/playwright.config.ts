import { defineConfig } from '@playwright/test'

export default defineConfig({
  testMatch: '*.bench.ts',
  outputDir: '../../test-results/bench',
  // Nothing else may be using the machine.
  workers: 1,
  reporter: './table.ts',
  timeout: 0,
  expect: { timeout: 120_000 },
})
