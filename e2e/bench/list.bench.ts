import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { builtFile } from '../support/build'
import { CHANGE, test } from '../support/fixtures'
import { compare, milliseconds } from './measure'
import { evenTasks } from './plans'

test('a command that only reads', async ({ sandbox }) => {
  sandbox.repo.plan(evenTasks(100))
  const options = { cwd: sandbox.repo.path, env: sandbox.env }
  const node = (...args: string[]) =>
    milliseconds(() => execFileSync(process.execPath, args, options))
  const list = (work: string) =>
    compare({
      work,
      against: '`node -e 0`',
      unit: 'ms',
      atMost: 6,
      rounds: 21,
      ours: () => node(builtFile('main/cli.js'), 'list', 'tasks', '-c', CHANGE),
      baseline: () => node('-e', '0'),
    })

  await list('`list tasks`, 100 tasks, with no cached code')
  fs.mkdirSync(sandbox.wavedeckHome)
  await list('The same, once Wavedeck has its folder, and so a cache')
})
