import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import os from 'node:os'
import path from 'node:path'
import { addAbortSignal } from 'node:stream'
import { z } from 'zod'
import { msg } from '#contract/message'
import type { Problem } from '#contract/problem'
import { userEnvironment, type Environment } from '../environment'
import { parseJson } from '../json'
import { errorMessage, explained, refusal } from '../problem'
import { ProcessTree } from '../processes/process-tree'
import { durationMessage } from '../text'
import { quoteForShell } from './shell'

const DEADLINE_MS = 10_000
const MAX_OUTPUT_LENGTH = 1_000_000

/** Set for the desktop app by the command that starts it. */
export const FROM_TERMINAL = 'WAVEDECK_FROM_TERMINAL'
/** Most of these describe only the login shell itself. `WAVEDECK_HOME` is already in use, and cannot change. */
const NOT_TAKEN = /^(_|SHLVL|PWD|OLDPWD|WAVEDECK_READING_PATH|WAVEDECK_HOME)$/

interface Reading {
  environment: Environment
  warning: Problem | null
}

const known = new Map<string, Promise<Reading>>()

/**
 * An app that is started from a launcher has a bare environment, so it takes the whole of the login shell's.
 * One from a terminal has the user's already, perhaps with a virtual environment, and only gains folders on its PATH.
 */
export async function withLoginEnvironment(
  inherited: Environment,
  { isFromTerminal }: { isFromTerminal: boolean },
): Promise<Reading> {
  if (process.platform === 'win32') return { environment: inherited, warning: null }
  const shell = inherited.SHELL || os.userInfo().shell || '/bin/sh'
  const key = `${shell}\n${inherited.HOME}`
  const reading = known.get(key) ?? readLoginEnvironment(shell, inherited)
  known.set(key, reading)
  const { environment: login, warning } = await reading

  const own = inherited.PATH?.split(path.delimiter) ?? []
  const ofShell = login.PATH?.split(path.delimiter).filter((each) => path.isAbsolute(each)) ?? []
  const folders = new Set(isFromTerminal ? [...own, ...ofShell] : [...ofShell, ...own])
  const PATH = [...folders].join(path.delimiter)
  return { environment: { ...inherited, ...(!isFromTerminal && login), PATH }, warning }
}

async function readLoginEnvironment(shell: string, environment: Environment): Promise<Reading> {
  try {
    const all = parseJson(await askShell(shell, environment), z.record(z.string(), z.string()))
    if (!all) throw refusal(msg('shell.endedEarly'))
    const taken = Object.entries(userEnvironment(all)).filter(([name]) => !NOT_TAKEN.test(name))
    return { environment: Object.fromEntries(taken), warning: null }
  } catch (error) {
    const explanation = explained('shell.noPath', { shell, why: errorMessage(error) })
    return { environment: {}, warning: { code: 'environment', ...explanation } }
  }
}

/** Start-up files print what they like, so the answer comes between two marks. */
async function askShell(shell: string, environment: Environment): Promise<string> {
  const mark = randomBytes(8).toString('hex')
  const answer = new RegExp(`${mark}\\s*(.*?)\\s*${mark}`, 's')
  const tree = new ProcessTree()
  // Unlike the lines of `env`, JSON keeps a value with a line break whole.
  const print = `${quoteForShell(process.execPath)} -p 'JSON.stringify(process.env)'`
  const script = `echo ${mark}; /usr/bin/env ELECTRON_RUN_AS_NODE=1 ${print}; echo ${mark}`
  // Interactive too, because many people set variables in a file that only an interactive shell reads.
  // The C shells take `-l` only as their sole argument.
  const args = ['-i', ...(/csh$/.test(shell) ? [] : ['-l']), '-c', script]
  const child = spawn(shell, args, {
    env: tree.mark({ ...environment, WAVEDECK_READING_PATH: '1' }),
    stdio: ['ignore', 'pipe', 'ignore'],
    // An interactive shell would otherwise take over the terminal that we were started in.
    detached: true,
  })
  tree.adopt(child, { leadsGroup: true })
  const deadline = AbortSignal.timeout(DEADLINE_MS)
  let output = ''
  try {
    await once(child, 'spawn')
    // It does not read to the end, because a daemon that the start-up files launched may hold the pipe.
    for await (const chunk of addAbortSignal(deadline, child.stdout.setEncoding('utf8'))) {
      output = (output + String(chunk)).slice(-MAX_OUTPUT_LENGTH)
      const printed = answer.exec(output)?.[1]
      if (printed !== undefined) return printed
    }
  } catch {
    if (!deadline.aborted) throw refusal(msg('shell.notStarted'))
    // An interactive shell ignores SIGTERM.
    tree.kill()
    throw refusal(msg('shell.timedOut', { duration: durationMessage(DEADLINE_MS) }))
  }
  throw refusal(msg('shell.endedEarly'))
}
