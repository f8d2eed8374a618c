import { defineConfig } from '@playwright/test'

// Apart from the tests, because it takes minutes.
export default defineConfig({
  testMatch: 'clones.ts',
  outputDir: '../../test-results/clones',
  reporter: 'list',
  workers: 1,
  timeout: 900_000,
})
