import fs from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { isRunning } from '../../system/processes/process-identity'
import { systemTable } from '../../system/processes/this-system'
import { git } from '../core'
import { scratchRepository } from '../testing/repository'
import { askRemote, deleteRemoteBranch, fetchBranches, pushCommit } from './branches'
import { mirrorRefs, swapRefs } from './refs'

/** Its `ssh` never answers. `pass` lets the deadline pass once that runs, and gives the `ssh`. */
function silentRemote() {
  const repository = scratchRepository({ GIT_SSH_VARIANT: 'simple' })
  const pidFile = repository.at('.git/ssh.pid')
  repository.hook('ssh', `echo $$ > .git/ssh.new; mv .git/ssh.new .git/ssh.pid; exec sleep 600`)
  repository.run('config', 'core.sshCommand', '.git/hooks/ssh')
  repository.run('remote', 'add', 'origin', 'localhost:project')

  const deadline = new AbortController()
  const timeout = vi.spyOn(AbortSignal, 'timeout').mockReturnValue(deadline.signal)
  onTestFinished(() => timeout.mockRestore())
  async function pass() {
    await expect.poll(() => fs.existsSync(pidFile), { timeout: 20_000 }).toBe(true)
    const ssh = systemTable.describe(Number(fs.readFileSync(pidFile, 'utf8')))
    deadline.abort()
    return ssh
  }
  return { repository, pass }
}

const site = (repository) => ({
  repository,
  remote: 'origin',
  signal: new AbortController().signal,
})
const atStart = ({ start }) => ({ commit: start, branch: 'main' })

test.each([
  ['a question', '1 min', (it) => askRemote(it, 'origin', ['main'])],
  ['a fetch', '5 min', (it) => fetchBranches(it, 'origin', ['main'])],
  ['a push', '15 min', (it) => pushCommit(it, 'origin', atStart(it))],
  ['a deletion', '5 min', (it) => deleteRemoteBranch(it, 'origin', atStart(it))],
  ['a fetch of locks', '5 min', (it) => mirrorRefs(site(it), ['refs/a:refs/b'])],
  ['a push of locks', '1 min', (it) => swapRefs(site(it), [{ ref: 'refs/a', to: it.start }])],
  // This one has no tag, so it is found as on Windows: by Git's pid alone.
  ['any other command', '15 min', (it) => git(it, ['ls-remote', 'origin'])],
])('%s that gets no answer is ended with its ssh after %s', async (_name, limit, call) => {
  const { repository, pass } = silentRemote()
  const said = call(repository).catch((error) => error.message)
  const ssh = await pass()
  expect(await said).toContain(`gave no answer in ${limit}`)
  expect(isRunning(ssh)).toBe(false)
})
