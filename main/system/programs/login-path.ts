import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import os from 'node:os'
import path from 'node:path'
import { addAbortSignal } from 'node:stream'
import { msg } from '#contract/message'
import type { Problem } from '#contract/problem'
import type { Environment } from '../environment'
import { errorMessage, explained, refusal } from '../problem'
import { ProcessTree } from '../process-tree'
import { durationMessage } from '../text'

const DEADLINE_MS = 10_000
const MAX_OUTPUT_LENGTH = 1_000_000

interface LoginPath {
  folders: string[]
  warning: Problem | null
}

const known = new Map<string, Promise<LoginPath>>()

/** An app started from a launcher has a bare PATH. The user's tools are on the one that their shell sets up. */
export async function withLoginPath(
  environment: Environment,
): Promise<{ environment: Environment; warning: Problem | null }> {
  if (process.platform === 'win32') return { environment, warning: null }
  const shell = environment.SHELL || os.userInfo().shell || '/bin/sh'
  const key = `${shell}\n${environment.HOME}`
  const reading = known.get(key) ?? readLoginPath(shell, environment)
  known.set(key, reading)
  const { folders, warning } = await reading
  const all = new Set([...(environment.PATH?.split(path.delimiter) ?? []), ...folders])
  return { environment: { ...environment, PATH: [...all].join(path.delimiter) }, warning }
}

async function readLoginPath(shell: string, environment: Environment): Promise<LoginPath> {
  try {
    const folders = (await askShell(shell, environment)).split(path.delimiter)
    return { folders: folders.filter((folder) => path.isAbsolute(folder)), warning: null }
  } catch (error) {
    const explanation = explained('shell.noPath', { shell, why: errorMessage(error) })
    return { folders: [], warning: { code: 'environment', ...explanation } }
  }
}

/** Start-up files print what they like, so the answer comes between two marks. */
async function askShell(shell: string, environment: Environment): Promise<string> {
  const mark = randomBytes(8).toString('hex')
  const answer = new RegExp(`${mark}\\s*(.*?)\\s*${mark}`, 's')
  const tree = new ProcessTree()
  // Interactive too, because many people set their PATH in a file that only an interactive shell reads.
  const args = ['-i', '-l', '-c', `echo ${mark}; /usr/bin/printenv PATH; echo ${mark}`]
  const child = spawn(shell, args, {
    env: tree.mark({ ...environment, WAVEDECK_READING_PATH: '1' }),
    stdio: ['ignore', 'pipe', 'ignore'],
    // An interactive shell would otherwise take over the terminal that we were started in.
    detached: true,
  })
  const deadline = AbortSignal.timeout(DEADLINE_MS)
  let output = ''
  try {
    await once(child, 'spawn')
    // It does not read to the end, because a daemon that the start-up files launched may hold the pipe.
    for await (const chunk of addAbortSignal(deadline, child.stdout.setEncoding('utf8'))) {
      output = (output + String(chunk)).slice(-MAX_OUTPUT_LENGTH)
      const searchPath = answer.exec(output)?.[1]
      if (searchPath !== undefined) return searchPath
    }
  } catch {
    if (!deadline.aborted) throw refusal(msg('shell.notStarted'))
    // An interactive shell ignores SIGTERM.
    tree.kill()
    throw refusal(msg('shell.timedOut', { duration: durationMessage(DEADLINE_MS) }))
  }
  throw refusal(msg('shell.endedEarly'))
}
