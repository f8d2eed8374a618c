import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { spawn } from 'node-pty'
import { launchChromium } from '../support/browser-host'
import { projectRoot } from '../support/build'
import { CHANGE, expect, test, windowVariables } from '../support/fixtures'
import type { Sandbox } from '../support/sandbox'
import { commandAt, runStep } from './installed'

const QUIET = ['--no-audit', '--no-fund', '--loglevel=error']

/** A repository of the files as they are now, committed or not, with nothing built or installed. */
function copyOfSource(sandbox: Sandbox): string {
  const source = sandbox.createRepository('source', { empty: true })
  const listed = runStep('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'])
  for (const file of listed.split('\0')) {
    const original = path.join(projectRoot, file)
    if (fs.lstatSync(original, { throwIfNoEntry: false })?.isFile())
      fs.cpSync(original, source.file(file))
  }
  source.commit()
  return source.path
}

function pack(sandbox: Sandbox) {
  const source = copyOfSource(sandbox)
  fs.symlinkSync(path.join(projectRoot, 'node_modules'), path.join(source, 'node_modules'))
  // npm 12 prints an object, and older versions a list.
  const [packed] = Object.values(JSON.parse(runStep('npm', ['pack', '--json'], source)))
  return {
    tarball: path.join(source, packed.filename),
    files: packed.files.map((file) => file.path),
  }
}

function installInEmptyFolder(sandbox: Sandbox, ...args: string[]) {
  const folder = path.join(sandbox.root, 'installed here')
  fs.mkdirSync(folder)
  runStep('npm', ['install', '--prefix', folder, ...QUIET, ...args], folder)
  const packages = path.join(folder, 'node_modules')
  const file = path.join(packages, '.bin', 'wavedeck')
  return { packages, file, wavedeck: commandAt(file, sandbox) }
}

async function expectPlanToRun(sandbox: Sandbox, wavedeck: ReturnType<typeof commandAt>) {
  sandbox.repo.plan([
    { id: '01-STORE', wave: 0 },
    { id: '02-PICKER', wave: 1 },
  ])
  const { code, stderr } = await wavedeck(['apply', CHANGE]).finished
  expect(code, stderr).toBe(0)
  expect(sandbox.repo.mergedFiles()).toEqual(
    expect.arrayContaining(['01-STORE.txt', '02-PICKER.txt']),
  )
}

test('from the tarball, it holds only the build, runs a plan, and opens in a browser or a window', async ({
  sandbox,
}) => {
  const { tarball, files } = pack(sandbox)
  expect(files.filter((file) => !/^out\/(main|preload|renderer)\//.test(file)).sort()).toEqual([
    'LICENSE',
    'README.md',
    'package.json',
  ])
  expect(files.filter((file) => /\.(map|ts)$/.test(file))).toEqual([])

  const { packages, file, wavedeck } = installInEmptyFolder(sandbox, '--omit=optional', tarball)
  const installed = fs.readdirSync(packages).filter((name) => !/^[.@]/.test(name))
  expect(installed).toEqual(['node-addon-api', 'node-pty', 'wavedeck'])
  const built = (name: string) => fs.readFileSync(path.join(packages, 'wavedeck/out', name), 'utf8')
  expect(built('main/THIRD-PARTY-LICENSES.md')).toMatch(/## commander[^]*## simple-git/)
  expect(built('main/THIRD-PARTY-LICENSES.md')).toContain('## web-tree-sitter')
  expect(built('main/LICENSE-tree-sitter-grammars.txt')).toContain('tree-sitter-rust')
  expect(built('renderer/THIRD-PARTY-LICENSES.md')).toMatch(/## @xterm\/xterm[^]*## react /)
  expect(built('renderer/LICENSE-inter.txt')).toContain('Open Font License')

  await expectPlanToRun(sandbox, wavedeck)

  const { ELECTRON_OVERRIDE_DIST_PATH: runtime, ...display } = await windowVariables()
  await test.step('with no Electron, a browser gets the board', async () => {
    const served = wavedeck(['.'], display)
    const url = await served.printed(/http:\/\/\S+(?=\s)/)
    const page = await (await launchChromium(sandbox)).newPage()
    await page.goto(url)
    await expect(page.getByText('02-PICKER').first()).toBeVisible()
    served.kill('SIGINT')
    await served.finished
  })

  await test.step("with Electron's package, it offers the download and opens a window", async () => {
    // A stand-in for the package, whose installer takes the runtime from this machine.
    const electron = path.join(packages, 'electron')
    fs.mkdirSync(electron)
    fs.writeFileSync(path.join(electron, 'package.json'), '{}')
    const installer = `require('fs').symlinkSync(${JSON.stringify(runtime)}, __dirname + '/dist')`
    fs.writeFileSync(path.join(electron, 'install.js'), installer)

    // Root may write anywhere.
    if (process.getuid() !== 0) {
      fs.chmodSync(electron, 0o555)
      const served = wavedeck(['.'], display)
      await served.printed(/`sudo node ".*install\.js"` downloads it/)
      served.kill('SIGINT')
      await served.finished
      fs.chmodSync(electron, 0o755)
    }

    const env = { ...sandbox.env, ...display }
    const terminal = spawn(file, ['.'], { cwd: sandbox.repo.path, env, cols: 200 })
    let shown = ''
    terminal.onData((text) => (shown += text))
    await expect.poll(() => shown).toContain('Download Electron')
    terminal.write('y\r')
    await expect.poll(() => shown).toContain('open in its own window')
  })
})

test('installed globally with no install scripts, it runs a plan and the demo', async ({
  sandbox,
}) => {
  const prefix = path.join(sandbox.root, 'global')
  runStep('npm', [
    'install',
    '--global',
    '--prefix',
    prefix,
    '--ignore-scripts',
    ...QUIET,
    pack(sandbox).tarball,
  ])
  const wavedeck = commandAt(path.join(prefix, 'bin/wavedeck'), sandbox)
  const packages = path.join(prefix, 'lib/node_modules/wavedeck/node_modules')

  await expectPlanToRun(sandbox, wavedeck)

  // No terminal starts on macOS unless these can be run, and after `sudo npm` we could not mend them.
  for (const arch of ['arm64', 'x64']) {
    const helper = path.join(packages, `node-pty/prebuilds/darwin-${arch}/spawn-helper`)
    expect(fs.statSync(helper).mode & 0o111).not.toBe(0)
  }

  await test.step('a Claude Code whose script was skipped is called broken, and the demo runs all the same', async () => {
    fs.rmSync(path.join(sandbox.bin, 'claude'))
    fs.symlinkSync(path.join(packages, '.bin/claude'), path.join(sandbox.bin, 'claude'))
    const doctor = await wavedeck(['doctor', '--no-try']).finished
    expect(doctor.stdout).toMatch(
      /✗ Claude Code: .*does not start: .*not installed[^]*--allow-scripts=/,
    )

    const demo = await wavedeck(['demo', '--headless']).finished
    expect(demo.code, demo.stdout + demo.stderr).toBe(0)
  })
})

test('from a Git URL, it builds itself, runs a plan and the demo, and opens a window', async ({
  sandbox,
}) => {
  const url = `git+${pathToFileURL(copyOfSource(sandbox)).href}`
  const { wavedeck } = installInEmptyFolder(sandbox, '--allow-git=all', url)

  await expectPlanToRun(sandbox, wavedeck)

  // The demo then has only the Claude Code that came with the install.
  fs.rmSync(path.join(sandbox.bin, 'claude'))
  const demo = await wavedeck(['demo', '--headless']).finished
  expect(demo.code, demo.stdout + demo.stderr).toBe(0)

  const opened = await wavedeck(['.'], await windowVariables()).finished
  expect(opened).toMatchObject({ code: 0, stderr: expect.stringContaining('its own window') })
})
