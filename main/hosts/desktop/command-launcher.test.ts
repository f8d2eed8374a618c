import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../system/testing/scratch'
import { launchersFor, writeLaunchers } from './command-launcher'

function installedIn(home) {
  const script = path.join(home, `it's $an "app".js`)
  fs.writeFileSync(script, 'console.log(process.env.ELECTRON_RUN_AS_NODE, process.argv[2])')
  return launchersFor({ platform: process.platform, executable: process.execPath, script, home })
}

test('the command runs the app as Node, and can be installed again', () => {
  const launchers = installedIn(scratchFolder())
  writeLaunchers(launchers)
  writeLaunchers(launchers)
  expect(String(execFileSync(launchers[0].file, ['a $b 张']))).toBe('1 a $b 张\n')
})

test("another program's file of that name is left alone", () => {
  const launchers = installedIn(scratchFolder())
  const [{ file }] = launchers
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.writeFileSync(file, 'mine')
  expect(() => writeLaunchers(launchers)).toThrow('exists already')
  expect(fs.readFileSync(file, 'utf8')).toBe('mine')
})

test("on Windows, the batch file does not spell out the user's name", () => {
  const inFolder = (folder) =>
    launchersFor({
      platform: 'win32',
      executable: `${folder}\\Wavedeck.exe`,
      script: `${folder}\\cli.js`,
      home: 'C:\\Users\\张 三',
    })
  const [batch, bash] = inFolder('C:\\Users\\张 三\\AppData\\Local\\Programs')
  expect(batch.file).toBe('C:\\Users\\张 三\\AppData\\Local\\Microsoft\\WindowsApps\\wavedeck.cmd')
  expect(batch.text).toContain('"%LOCALAPPDATA%\\Programs\\Wavedeck.exe"')
  expect(batch.text).not.toContain('chcp')
  expect(bash.text).toContain(`'C:/Users/张 三/AppData/Local/Programs/Wavedeck.exe'`)
  expect(inFolder('D:\\应用 100%')[0].text).toMatch(/chcp 65001[^]*"D:\\应用 100%%\\Wavedeck.exe"/)
})

test('on macOS, an app that still runs from its disk image is refused', () => {
  const executable = '/Volumes/Wavedeck 0.1.0/Wavedeck.app/Contents/MacOS/Wavedeck'
  expect(() => launchersFor({ platform: 'darwin', executable, script: '', home: '/' })).toThrow(
    'Move it to Applications',
  )
})
