import os from 'node:os'
import { configDefaults, defineConfig } from 'vitest/config'

/** These need other languages' tools, or install packages. `npm test -- runners` runs them. */
const RUNNER_TESTS = 'main/**/*.runners.test.ts'

export default defineConfig(({ mode }) => ({
  test:
    mode === 'runners'
      ? { include: [RUNNER_TESTS], testTimeout: 180_000 }
      : {
          include: ['{docs,main,preload,renderer,scripts}/**/*.test.{ts,tsx,mjs}'],
          exclude: [...configDefaults.exclude, RUNNER_TESTS],
          testTimeout: 60_000,
          // The default leaves a core idle, and these tests mostly wait for the programs that they start.
          maxWorkers: os.availableParallelism() + 1,
        },
}))
