import { expect, onTestFinished, test } from 'vitest'
import { ProcessTree } from '../processes/process-tree'
import { BARE_ENVIRONMENT, scratchFolder } from '../testing/scratch'
import { askProgram } from './run-program'

test('the time limit holds while a grandchild keeps the output open', async () => {
  const tree = new ProcessTree()
  onTestFinished(() => tree.end())
  const place = { environment: tree.mark(BARE_ENVIRONMENT), cwd: scratchFolder(), timeoutMs: 200 }
  expect(await askProgram('/bin/sh', ['-c', 'sleep 600 & wait'], place)).toMatchObject({
    ok: false,
  })
})
