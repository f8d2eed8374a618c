import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import os from 'node:os'
import path from 'node:path'
import { msg, type Message } from '#contract/message'
import type { Problem } from '#contract/problem'
import type { Environment } from '../environment'
import { errorMessage, refusal } from '../problem'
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
    const searchPath = await askShell(shell, environment)
    return {
      folders: searchPath.split(path.delimiter).filter((folder) => path.isAbsolute(folder)),
      warning: null,
    }
  } catch (error) {
    const warning: Problem = {
      code: 'environment',
      message: msg('shell.noPath', { shell, why: errorMessage(error) }),
      remedy: msg('shell.noPath.remedy'),
    }
    return { folders: [], warning }
  }
}

/** Start-up files print what they like, so the answer comes between two marks. */
function askShell(shell: string, environment: Environment): Promise<string> {
  const mark = randomBytes(8).toString('hex')
  const answer = new RegExp(`${mark}\\s*(.*?)\\s*${mark}`, 's')
  const tree = new ProcessTree()
  // Interactive too, because many people set their PATH in a file that only an interactive shell reads.
  const child = spawn(
    shell,
    ['-i', '-l', '-c', `echo ${mark}; /usr/bin/printenv PATH; echo ${mark}`],
    {
      env: tree.mark({ ...environment, WAVEDECK_READING_PATH: '1' }),
      stdio: ['ignore', 'pipe', 'ignore'],
      // An interactive shell would otherwise take over the terminal that we were started in.
      detached: true,
    },
  )

  return new Promise<string>((resolve, reject) => {
    const timer = setTimeout(() => {
      // An interactive shell ignores SIGTERM.
      tree.kill()
      reject(refusal(msg('shell.timedOut', { duration: durationMessage(DEADLINE_MS) })))
    }, DEADLINE_MS)
    const fail = (why: Message) => {
      clearTimeout(timer)
      reject(refusal(why))
    }
    let output = ''
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      output = (output + chunk).slice(-MAX_OUTPUT_LENGTH)
      const searchPath = answer.exec(output)?.[1]
      if (searchPath === undefined) return
      clearTimeout(timer)
      resolve(searchPath)
    })
    child
      .on('error', () => fail(msg('shell.notStarted')))
      .on('close', () => fail(msg('shell.endedEarly')))
    // A daemon that the start-up files launched may hold the pipe for good.
  }).finally(() => child.stdout.destroy())
}
