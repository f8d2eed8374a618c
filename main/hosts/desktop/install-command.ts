import os from 'node:os'
import path from 'node:path'
import type { Outcome } from '#contract/app'
import { findProgram, userEnvironment } from '../../system/environment'
import { isSamePath } from '../../system/files'
import { withLoginPath } from '../../system/login-path'
import { messageOf } from '../../system/problem'
import { launchersFor, writeLaunchers } from './command-launcher'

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
    return { message: 'The wavedeck command is installed.', detail }
  } catch (error) {
    const message = 'The wavedeck command could not be installed.'
    return { message, detail: messageOf(error) }
  }
}

async function howToUse(file: string): Promise<string> {
  const { environment } = await withLoginPath(userEnvironment())
  const found = findProgram('wavedeck', environment, os.homedir())
  if (!found) return `It is ${file}. Add ${path.dirname(file)} to your PATH to use it.`
  if (!isSamePath(found, file)) return `It is ${file}, but ${found} comes first on your PATH.`
  return `It is ${file}. Run \`wavedeck --help\` in a new terminal.`
}
