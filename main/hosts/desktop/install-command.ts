import os from 'node:os'
import path from 'node:path'
import type { Outcome } from '#contract/app'
import { msg, type Message } from '#contract/message'
import { findProgram, userEnvironment } from '../../system/environment'
import { isSamePath } from '../../system/files'
import { withLoginPath } from '../../system/programs/login-path'
import { errorMessage } from '../../system/problem'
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
    return { message: msg('install.done'), detail }
  } catch (error) {
    const message = msg('install.failed')
    return { message, detail: errorMessage(error) }
  }
}

async function howToUse(file: string): Promise<Message> {
  const { environment } = await withLoginPath(userEnvironment())
  const found = findProgram('wavedeck', environment, os.homedir())
  if (!found) return msg('install.notOnPath', { file, folder: path.dirname(file) })
  if (!isSamePath(found, file)) return msg('install.shadowed', { file, found })
  return msg('install.ready', { file })
}
