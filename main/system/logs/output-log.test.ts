import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../testing/scratch'
import { OutputLog } from './output-log'

test('both streams arrive whole and in order, although a child still holds them', async () => {
  const file = path.join(scratchFolder(), 'check.log')
  const log = await OutputLog.open(file)
  const script = 'sleep 2 & seq 100000; echo 一 >&2; echo two | tee /dev/stderr; printf w'
  const child = spawn('sh', ['-c', script], { stdio: ['ignore', log.target, log.target] })
  await once(child, 'exit')
  log.close()
  const lines = fs.readFileSync(file, 'utf8').split('\n')
  expect([lines.length, ...lines.slice(-5)]).toEqual([100_004, '100000', '一', 'two', 'two', 'w'])
})
