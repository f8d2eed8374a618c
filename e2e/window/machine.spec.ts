import fs from 'node:fs'
import path from 'node:path'
import { CHANGE, expect, isAlive } from '../support/fixtures'
import type { Sandbox } from '../support/sandbox'
import { Deck, test } from './deck'
import { quit } from './quit'

function install(folder: string, name: string, script: string): void {
  fs.mkdirSync(folder, { recursive: true })
  fs.rmSync(path.join(folder, name), { force: true })
  fs.writeFileSync(path.join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
}

/** As on most machines, the rc file is read only by an interactive shell. */
function writeRcFile({ home }: Sandbox, text: string): void {
  fs.writeFileSync(path.join(home, '.bash_profile'), '. ~/.bashrc\n')
  fs.writeFileSync(path.join(home, '.bashrc'), `case $- in *i*) ;; *) return ;; esac\n${text}\n`)
}

/** Leaves every program of the system's on the PATH that the app inherits, except one. */
function hideFromPath({ bin, env }: Sandbox, hidden: string): void {
  for (const folder of ['/usr/bin', '/bin']) {
    const taken = new Set([hidden, ...fs.readdirSync(bin)])
    for (const name of fs.readdirSync(folder).filter((each) => !taken.has(each)))
      fs.symlinkSync(path.join(folder, name), path.join(bin, name))
  }
  env.PATH = bin
}

test('the tools and variables of a noisy rc file come first for agents, hooks, checks and the doctor', async ({
  sandbox,
  openDeck,
}) => {
  const { repo, agent, home } = sandbox
  const tools = path.join(home, 'tools')
  const callers = path.join(home, 'callers')
  install(tools, 'my-tool', `echo "$1 $MY_REGION" >> '${callers}'`)
  install(sandbox.bin, 'my-tool', 'exit 1')
  install(tools, 'gh', 'echo "gh version 9.8.7"')
  hideFromPath(sandbox, 'gh')
  writeRcFile(
    sandbox,
    `echo 'Welcome! PATH=/nowhere'; echo noise >&2\nexport PATH="${tools}:$PATH" MY_REGION=north`,
  )
  // As from the Dock.
  sandbox.env.WAVEDECK_FROM_TERMINAL = ''
  repo.configure({ gate: { checks: { lint: 'my-tool check' } } })
  repo.commit()
  repo.installHook('pre-commit', 'my-tool hook')
  agent.setScript('tooling', 'my-tool agent')

  const deck = await openDeck()
  await deck.spawn('tooling', 'Use my tool', { isFirst: true })
  await deck.expectAgent('tooling', 'passed')
  const called = new Set(fs.readFileSync(callers, 'utf8').trim().split('\n'))
  expect(called).toEqual(new Set(['agent north', 'hook north', 'check north']))

  await deck.button('Preferences').click()
  await deck.page.getByRole('menuitem', { name: 'Check this machine' }).click()
  await expect(deck.dialog).toContainText('Commits as Test')
  await expect(deck.dialog).toContainText('9.8.7')
})

test('the board shows while a slow rc file runs, and a run gets its variables', async ({
  sandbox,
  openDesktop,
}) => {
  const { repo, agent, home } = sandbox
  const release = path.join(home, 'release')
  writeRcFile(sandbox, `until [ -e '${release}' ]; do sleep 0.05; done; export MY_REGION=north`)
  sandbox.env.WAVEDECK_FROM_TERMINAL = ''
  repo.plan([{ id: 'STORE', wave: 0 }])
  agent.setScript('STORE', 'test "$MY_REGION" = north || exit 1')
  const deck = new Deck((await openDesktop([repo.path])).page)

  await expect(deck.card('STORE')).toBeVisible()
  fs.writeFileSync(release, '')

  // A board that came only after the shell was given up would leave the agent without the variable.
  await deck.run()
  await deck.expectState('STORE', 'finished')
})

test('an rc file that hangs is given up with a warning, and the project runs', async ({
  sandbox,
  openDesktop,
}) => {
  writeRcFile(sandbox, 'sleep 600')
  sandbox.repo.plan([{ id: 'STORE', wave: 0 }])
  const deck = new Deck((await openDesktop([sandbox.repo.path])).page)

  const warning = deck.page.locator('.banner[data-severity=warning]')
  await deck.expectWave(0, ['STORE'])
  await expect(warning).toContainText('shell')
  await deck.run()
  await deck.expectState('STORE', 'finished')
})

test('the welcome screen names what is missing, and checks again', async ({
  sandbox,
  openDeck,
}) => {
  install(sandbox.bin, 'gh', '[ "$1" = --version ] && echo "gh version 2.99.0"')
  const deck = await openDeck([])
  const row = deck.page
    .getByRole('region', { name: 'This machine' })
    .getByRole('listitem')
    .filter({ hasText: 'GitHub CLI' })
  await deck.page.getByText(/^Optional: /).click()
  await expect(row).toContainText('gh auth login')

  install(sandbox.bin, 'gh', 'echo "gh version 2.99.0"')
  await deck.button('Check again').click()
  await expect(row).toContainText('Logged in')
})

test('the desktop stays awake for a spawned agent, and asks before it quits', async ({
  sandbox,
  openDesktop,
}) => {
  const { repo, agent } = sandbox
  repo.configure()
  repo.commit()
  for (const name of ['quick', 'slow']) agent.setScript(name, 'hold')
  const { app, page } = await openDesktop([repo.path])
  const deck = new Deck(page)
  // The first blocker of a process has the id 0.
  const isAwake = () => app.evaluate(({ powerSaveBlocker }) => powerSaveBlocker.isStarted(0))

  await deck.spawn('quick', 'Be quick', { isFirst: true })
  await expect.poll(isAwake).toBe(true)
  agent.release('quick')
  await expect.poll(isAwake).toBe(false)

  await deck.spawn('slow', 'Take your time')
  await agent.holding('slow')
  expect(await quit(app, 'Stop all and quit')).toBe('Agents are still working.')
  await expect.poll(() => sandbox.processes()).toEqual([])
})

test('a background engine keeps the machine awake no longer than it lives', async ({ sandbox }) => {
  test.skip(process.platform !== 'linux', 'The stand-in plays systemd-inhibit.')
  const { repo, agent } = sandbox
  const pidFile = path.join(sandbox.root, 'inhibitor')
  install(sandbox.bin, 'systemd-inhibit', `echo $$ > '${pidFile}'; shift 3; exec "$@"`)
  repo.plan([{ id: 'STORE', wave: 0, script: 'hold' }])
  sandbox.start(['apply', CHANGE])
  await agent.holding('STORE')

  const inhibitor = () => Number(fs.existsSync(pidFile) && fs.readFileSync(pidFile, 'utf8'))
  await expect.poll(inhibitor).toBeGreaterThan(0)
  expect(isAlive(inhibitor())).toBe(true)
  process.kill(sandbox.enginePid(), 'SIGKILL')
  await expect.poll(() => isAlive(inhibitor())).toBe(false)
})
