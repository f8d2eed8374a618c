import { execFileSync } from 'node:child_process'
import { builtFile } from '../support/build'
import { CHANGE, test } from '../support/fixtures'
import { compare, milliseconds } from './measure'
import { evenTasks } from './plans'

test('a command that only reads', ({ sandbox }) => {
  sandbox.repo.plan(evenTasks(100))
  const options = { cwd: sandbox.repo.path, env: sandbox.env }
  const node = (...args: string[]) =>
    milliseconds(() => execFileSync(process.execPath, args, options))
  return compare({
    work: '`list tasks`, 100 tasks',
    against: '`node -e 0`',
    unit: 'ms',
    atMost: 6,
    rounds: 21,
    ours: () => node(builtFile('main/cli.js'), 'list', 'tasks', '-c', CHANGE),
    baseline: () => node('-e', '0'),
  })
})
