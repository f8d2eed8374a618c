import fs from 'node:fs'
import path from 'node:path'
import { spawn } from 'node-pty'
import { builtFile } from '../support/build'
import { CHANGE, expect, test } from '../support/fixtures'
import type { Sandbox } from '../support/sandbox'

const PROMPT = 'ready> '
const TASKS = [
  { id: '01-STORE', wave: 0, script: 'hold' },
  { id: '02-PICKER', wave: 1 },
]

/** A real Bash in a terminal, with `wavedeck` on its PATH. */
async function openBash(sandbox: Sandbox) {
  fs.symlinkSync(builtFile('main/cli.js'), path.join(sandbox.bin, 'wavedeck'))
  const env = { ...sandbox.env, PS1: PROMPT }
  const options = { name: 'xterm', cwd: sandbox.repo.path, env, cols: 200, rows: 100 }
  const terminal = spawn('bash', ['--norc', '--noprofile'], options)
  let shown = ''
  terminal.onData((text) => (shown += text))
  /** Gives what was shown from the keys on. */
  const type = async (keys: string, until: string | RegExp = PROMPT) => {
    shown = ''
    terminal.write(keys)
    await expect.poll(() => shown).toMatch(until)
    return shown
  }
  await expect.poll(() => shown).toContain(PROMPT)
  return type
}

test('a typo gets a suggestion @quick', async ({ sandbox }) => {
  sandbox.repo.plan(TASKS)
  const typos = {
    'aply add-tags --json': '"apply"',
    'help stauts': '"status"',
    'roles shwo': '"show"',
    'apply --dry-rnu': '--dry-run',
    'apply add-tgas': '"add-tags"',
    'logs add-tags/01-STROE': '"add-tags/01-STORE"',
    'logs 02-picker': '"02-PICKER"',
  }
  for (const [typed, meant] of Object.entries(typos)) {
    const { code, stdout, stderr } = await sandbox.run(typed.split(' '))
    expect([code, stdout], typed).toEqual([2, ''])
    expect(stderr).toContain(`Did you mean ${meant}?`)
  }
})

test('Bash completes commands, flags, values and names', async ({ sandbox }) => {
  sandbox.repo.plan(TASKS)
  sandbox.repo.write('.cc-spec/changes/add-$(touch made)/tasks.md', '')
  const type = await openBash(sandbox)
  await type('eval "$(wavedeck completion bash)"\r')
  const completions = {
    check: 'checklist ',
    'pr st': 'pr status ',
    'apply --dr': 'apply --dry-run ',
    'apply -c 2 add': 'apply -c 2 add-tags ',
    'list tasks --status=fa': 'list tasks --status=failed ',
    'logs add-tags/02': 'logs add-tags/02-PICKER ',
    'spawn x --agent sh': 'spawn x --agent shell ',
    'import READ': 'import README.md ',
  }
  for (const [typed, completed] of Object.entries(completions)) {
    await type(`wavedeck ${typed}\t`, `wavedeck ${completed}`)
    await type('\x03')
  }
})

test('a terminal gets colour, unless NO_COLOR is set', async ({ sandbox }) => {
  const type = await openBash(sandbox)
  // eslint-disable-next-line no-control-regex
  const colour = /\x1b\[\d+m/
  for (const args of ['--help', 'apply --help', 'apply --bogus', 'aply']) {
    expect(await type(`wavedeck ${args}\r`)).toMatch(colour)
    expect(await type(`NO_COLOR=1 wavedeck ${args}\r`)).not.toMatch(colour)
  }
})

test('Ctrl+C ends each long command with 130, and leaves the terminal as it was', async ({
  sandbox,
}) => {
  sandbox.repo.plan(TASKS)
  sandbox.start(['apply', CHANGE])
  await sandbox.agent.holding('01-STORE')
  const type = await openBash(sandbox)
  await type('before=$(stty -g)\r')
  const waiting = {
    'status --watch': '01-STORE',
    [`apply ${CHANGE}`]: '01-STORE',
    serve: 'Ctrl+C',
    // Its question puts the terminal in raw mode.
    init: '[Y/n]',
  }
  sandbox.repo.write('package.json', '{"scripts":{"test":"node --test"}}')
  for (const [args, shown] of Object.entries(waiting)) {
    await type(`wavedeck ${args}\r`, shown)
    expect(await type('\x03'), args).not.toMatch(/Error|^\s+at /m)
    const outcome = await type(
      'echo "code=$?"; [ $(stty -g) = $before ] && echo "same=$?"\r',
      /same=0[^]*ready> /,
    )
    expect(outcome, args).toContain('code=130')
  }
})
