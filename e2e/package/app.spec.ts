import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses'
import { chromium } from '@playwright/test'
import { launchersFor, writeLaunchers } from '../../main/hosts/desktop/command-launcher'
import { projectRoot } from '../support/build'
import { bash, claudeConfig, FINISH, heldStep, say, StepModel } from '../support/claude'
import { CHANGE, expect, test, windowVariables } from '../support/fixtures'
import type { Sandbox } from '../support/sandbox'
import { commandAt, runStep } from './installed'

test.skip(process.platform !== 'linux', "It knows only the Linux folder's layout.")
// One worker, so that the app is packaged once.
test.describe.configure({ mode: 'default' })

/** A fuse is a digit in the binary. */
const [OFF, ON] = Buffer.from('01')
const TASK = '01-A'
const AGENT = `${CHANGE}/${TASK}`
const USERS_OWN = { HTTPS_PROXY: 'http://127.0.0.1:9', NODE_EXTRA_CA_CERTS: '/dev/null' }
const OURS = /^(ELECTRON_|NODE_ENV=|CHROME_DESKTOP|ORIGINAL_XDG|APPIMAGE|APPDIR)/m

let output: string
const inApp = (name: string) => path.join(output, 'linux-unpacked', name)
const executable = () => inApp('wavedeck-desktop')

test.beforeAll(() => {
  output = fs.mkdtempSync(path.join(os.tmpdir(), 'wd-应用 '))
  runStep(process.execPath, ['scripts/dist.mjs', '--dir', `-c.directories.output=${output}`])
})
test.afterAll(() => fs.rmSync(output, { recursive: true, force: true }))

/** Leaves the sandbox every system program but Node, and installs the command as the app's menu does. */
function installWithoutNode(sandbox: Sandbox) {
  fs.rmSync(path.join(sandbox.bin, 'node'))
  const taken = [...fs.readdirSync(sandbox.bin), 'node', 'nodejs']
  for (const name of fs.readdirSync('/usr/bin').filter((each) => !taken.includes(each)))
    fs.symlinkSync(path.join('/usr/bin', name), path.join(sandbox.bin, name))
  // The app asks the login shell for its PATH too.
  fs.writeFileSync(path.join(sandbox.home, '.bash_profile'), `PATH=${sandbox.bin}\n`)
  Object.assign(sandbox.env, USERS_OWN, { PATH: sandbox.bin, NO_PROXY: '127.0.0.1' })
  expect(spawnSync('node', ['--version'], { env: sandbox.env }).error).toBeDefined()

  const script = inApp('resources/app.asar/out/main/cli.js')
  const app = { platform: process.platform, executable: executable(), script, home: sandbox.home }
  const launchers = launchersFor(app)
  writeLaunchers(launchers)
  return commandAt(launchers[0].file, sandbox)
}

/** Each records its environment: the set-up, the agent's tool and the check. */
function planThatRecords(sandbox: Sandbox) {
  const record = (name: string) => `{ env; command -v node; true; } > ${sandbox.root}/${name}.env`
  const more = { worktree: { setup: record('setup') }, gate: { checks: { env: record('check') } } }
  sandbox.repo.plan([{ id: TASK, wave: 1 }], claudeConfig(undefined, more))
  return {
    step: bash(record('agent')),
    expectNoLeak() {
      for (const name of ['setup', 'agent', 'check']) {
        const seen = fs.readFileSync(path.join(sandbox.root, `${name}.env`), 'utf8')
        expect(seen, name).not.toMatch(OURS)
        expect(seen, name).not.toMatch(/^\/.*\/node$/m)
        for (const [variable, value] of Object.entries(USERS_OWN))
          expect(seen, name).toContain(`${variable}=${value}\n`)
      }
    },
  }
}

test('the fuses are set, node-pty is unpacked, and no other package is there', async () => {
  expect(await getCurrentFuseWire(executable())).toMatchObject({
    [FuseV1Options.RunAsNode]: ON,
    [FuseV1Options.OnlyLoadAppFromAsar]: ON,
    [FuseV1Options.EnableNodeCliInspectArguments]: OFF,
    [FuseV1Options.GrantFileProtocolExtraPrivileges]: OFF,
  })
  const unpacked = inApp('resources/app.asar.unpacked/node_modules')
  expect(fs.readdirSync(path.join(unpacked, 'node-pty/prebuilds'))).toEqual([
    `linux-${process.arch}`,
  ])
  // On macOS, node-pty's helper needs the same of the packager.
  const helper = inApp('resources/app.asar.unpacked/out/main/sandbox-runtime/x64/apply-seccomp')
  fs.accessSync(helper, fs.constants.X_OK)
  const list = `fs.readdirSync(${JSON.stringify(inApp('resources/app.asar/node_modules'))}).join()`
  const { stdout } = spawnSync(executable(), ['-p', list], { env: { ELECTRON_RUN_AS_NODE: '1' } })
  expect(String(stdout)).toBe('node-pty\n')

  const tryTerminal = [
    path.join(projectRoot, 'scripts/try-terminal.cjs'),
    inApp('resources/app.asar'),
  ]
  expect(spawnSync(executable(), tryTerminal, { env: { ELECTRON_RUN_AS_NODE: '1' } }).status).toBe(
    0,
  )
})

test('with no Node, the command runs a task, and its hooks speak UTF-8', async ({ sandbox }) => {
  const plan = planThatRecords(sandbox)
  const question = '标签存在哪里 🏷️?'
  const thinking = heldStep(say(question))
  const model = new StepModel({ [TASK]: [plan.step, thinking.step, FINISH] })
  await sandbox.scriptModel(model.script)
  const wavedeck = installWithoutNode(sandbox)
  const apply = wavedeck(['apply', CHANGE])
  await thinking.reached
  expect(fs.readlinkSync(`/proc/${sandbox.enginePid()}/exe`)).toBe(executable())

  await test.step('an empty payload is shown as an error', async () => {
    const [project] = fs.readdirSync(path.join(sandbox.wavedeckHome, 'projects'))
    const state = path.join(sandbox.wavedeckHome, 'projects', project, 'tasks', AGENT)
    const settings = JSON.parse(fs.readFileSync(path.join(state, 'claude-settings.json'), 'utf8'))
    const [{ url, headers }] = settings.hooks.Stop[0].hooks
    await fetch(url, { method: 'POST', headers, body: '' })
    await apply.printed('its hooks are not reaching Wavedeck')
    await expect
      .poll(async () => (await wavedeck(['logs', AGENT]).finished).stdout)
      .toContain("Error: a hook's payload was empty.")
  })

  // The question reaches us only in the Stop hook.
  thinking.release()
  await apply.printed(question)
  expect((await wavedeck(['continue', AGENT, '存在文件头里']).finished).code).toBe(0)
  expect((await apply.finished).code, apply.output).toBe(0)
  expect(model.last(TASK).history).toContain('存在文件头里')
  expect(sandbox.repo.mergedFiles()).toContain(`${TASK}.txt`)
  plan.expectNoLeak()

  await test.step('a worktree with an .asar file in it can be removed', async () => {
    const [{ worktree }] = JSON.parse((await wavedeck(['status', '--json']).finished).stdout)
    fs.copyFileSync(inApp('resources/app.asar'), path.join(worktree, '.wavedeck/some.asar'))
    const cleanup = await wavedeck(['cleanup', '--all']).finished
    expect(cleanup.code, cleanup.stderr).toBe(0)
    expect(fs.readdirSync(path.dirname(worktree))).toEqual([])
  })
})

test("with no Node, the app's own window runs a task", async ({ sandbox }) => {
  const plan = planThatRecords(sandbox)
  await sandbox.scriptModel(new StepModel({ [TASK]: [plan.step, FINISH] }).script)
  const wavedeck = installWithoutNode(sandbox)
  const display = await windowVariables()
  delete display.ELECTRON_OVERRIDE_DIST_PATH

  // Playwright's own launcher needs the inspector, which a fuse has turned off.
  const switches = [
    '--remote-debugging-port=0',
    ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
  ]
  const app = commandAt(executable(), sandbox)([sandbox.repo.path, ...switches], display)
  const browser = await chromium.connectOverCDP(await app.printed(/ws:\/\/\S+(?=\s)/))
  const [context] = browser.contexts()
  const page = context.pages()[0] ?? (await context.waitForEvent('page'))
  await expect(page.getByText(TASK).first()).toBeVisible()

  const apply = await wavedeck(['apply', CHANGE]).finished
  expect(apply.code, apply.stderr).toBe(0)
  expect(sandbox.enginePid()).toBe(app.pid)
  plan.expectNoLeak()

  const opened = await wavedeck(['.'], display).finished
  expect(opened).toMatchObject({ code: 0, stderr: expect.stringContaining('its own window') })

  await test.step('the app installs the command itself', async () => {
    const launcher = path.join(sandbox.home, '.local/bin/wavedeck')
    fs.rmSync(launcher)
    await page.keyboard.press('Control+Shift+P')
    const palette = page.getByRole('dialog', { name: 'Command palette' })
    await palette.getByRole('combobox').fill('Install the wavedeck command')
    await palette.getByText('Install the wavedeck command').click()
    const mode = () => fs.statSync(launcher, { throwIfNoEntry: false })?.mode & 0o777
    await expect.poll(mode).toBe(0o755)
    expect((await wavedeck(['list', '--json']).finished).stdout).toContain(CHANGE)
  })
})

test("with no Node, the demo runs on the user's own Claude Code", async ({ sandbox }) => {
  const demo = await installWithoutNode(sandbox)(['demo', '--headless']).finished
  expect(demo.code, demo.stdout + demo.stderr).toBe(0)
})
