import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import type { Outcome } from '#contract/app'
import { msg, type Message } from '#contract/message'
import { findProgram, userEnvironment } from '../../system/environment'
import { isSamePath, unlessMissing, writeFileAtomic } from '../../system/files'
import { errorMessage, refusal } from '../../system/problem'
import { withLoginEnvironment } from '../../system/programs/login-environment'
import { quoteForShell } from '../../system/programs/shell'

/** Tells a launcher of ours, which may be replaced, from any other `wavedeck`. */
const MARK = 'Installed by the Wavedeck app'

export interface AppLocation {
  platform: NodeJS.Platform
  /** Electron's binary, which acts as Node when it is told to. */
  executable: string
  /** The command line's entry point. */
  script: string
  home: string
  /** Windows's `%LOCALAPPDATA%`. */
  localAppData?: string
}

export interface Launcher {
  file: string
  text: string
}

/** The files that make `wavedeck` a command, in a folder that needs no administrator. The first is the one to name. */
export function launchersFor(app: AppLocation): [Launcher, ...Launcher[]] {
  if (app.platform === 'darwin' && /\/AppTranslocation\/|^\/Volumes\/Wavedeck/.test(app.executable))
    throw refusal(msg('install.temporaryPlace'), msg('install.temporaryPlace.remedy'))
  if (app.platform !== 'win32')
    return [{ file: path.posix.join(app.home, '.local/bin/wavedeck'), text: shellScript(app) }]

  const localAppData = app.localAppData ?? path.win32.join(app.home, 'AppData', 'Local')
  // Windows puts this folder on every user's PATH.
  const file = path.win32.join(localAppData, 'Microsoft', 'WindowsApps', 'wavedeck')
  return [
    { file: `${file}.cmd`, text: batchFile(app, localAppData) },
    // For Git Bash, in which Claude Code runs its commands.
    { file, text: shellScript(app) },
  ]
}

/** Writes all of them, or none if another program has one of their names. */
export function writeLaunchers(launchers: Launcher[]): void {
  const taken = launchers.find(({ file }) => isSomeoneElses(file))
  if (taken)
    throw refusal(msg('install.fileTaken', { file: taken.file }), msg('install.fileTaken.remedy'))
  for (const { file, text } of launchers) {
    writeFileAtomic(file, text)
    fs.chmodSync(file, 0o755)
  }
}

function isSomeoneElses(file: string): boolean {
  const stats = unlessMissing(() => fs.lstatSync(file))
  return stats !== undefined && !(stats.isFile() && fs.readFileSync(file).includes(MARK))
}

function shellScript({ platform, executable, script }: AppLocation): string {
  const words = [executable, script].map((file) => quoteForShell(file, platform)).join(' ')
  return `#!/bin/sh\n# ${MARK}\nELECTRON_RUN_AS_NODE=1 exec ${words} "$@"\n`
}

function batchFile({ executable, script }: AppLocation, localAppData: string): string {
  // A batch file is read in the console's code page, which may not hold the user's name.
  const quote = (file: string) =>
    file.toLowerCase().startsWith(`${localAppData.toLowerCase()}\\`)
      ? `"%LOCALAPPDATA%${file.slice(localAppData.length).replaceAll('%', '%%')}"`
      : `"${file.replaceAll('%', '%%')}"`
  const command = `${quote(executable)} ${quote(script)} %*`
  const isAscii = /^[ -~]*$/.test(command)
  return [
    '@echo off',
    `rem ${MARK}`,
    'setlocal',
    ...(isAscii ? [] : ['chcp 65001 >nul']),
    'set ELECTRON_RUN_AS_NODE=1',
    command,
    '',
  ].join('\r\n')
}

/** Makes `wavedeck` a command that runs on this app, with no Node, and says how that went. */
export async function installCommand(): Promise<Outcome> {
  try {
    const launchers = launchersFor({
      platform: process.platform,
      executable: process.execPath,
      script: path.join(__dirname, 'cli.js'),
      home: os.homedir(),
      localAppData: process.env.LOCALAPPDATA,
    })
    writeLaunchers(launchers)
    const detail = await howToUse(launchers[0].file)
    return { message: msg('install.done'), detail }
  } catch (error) {
    return { message: msg('install.failed'), detail: errorMessage(error) }
  }
}

async function howToUse(file: string): Promise<Message> {
  const { environment } = await withLoginEnvironment(userEnvironment(), { isFromTerminal: false })
  const found = findProgram('wavedeck', environment, os.homedir())
  if (!found) return msg('install.notOnPath', { file, folder: path.dirname(file) })
  if (!isSamePath(found, file)) return msg('install.shadowed', { file, found })
  return msg('install.ready', { file })
}
