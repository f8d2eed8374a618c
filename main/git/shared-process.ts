import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process'
import { DEADLINE_MS, gitEnvironment, RUN_NOTHING, type GitCall, type GitResult } from './invoke'

/** Enough for a burst of merges. A Git that lived long could be taken for the holder of a stale lock. */
const LIFETIME_MS = 500

const running = new Set<SharedProcess>()

/** Like `invoke`, but calls that follow one another closely, and differ only in their input, share a process. */
export function invokeShared(call: GitCall, answerEnd: string): Promise<GitResult> {
  const key = JSON.stringify([call.folder, call.args, call.environment])
  const free = [...running].find((each) => each.key === key && each.isFree)
  return (free ?? new SharedProcess(key, call)).ask(call.input ?? '', answerEnd)
}

/** A Git that answers one request after another. It says that one has failed by exiting. */
class SharedProcess {
  private readonly child: ChildProcessWithoutNullStreams
  private stdout = ''
  private stderr = ''
  private waiting: { answerEnd: string; resolve(result: GitResult): void } | undefined

  constructor(
    readonly key: string,
    { folder, environment, args }: GitCall,
  ) {
    const child = spawn('git', [...RUN_NOTHING, ...args], {
      cwd: folder,
      env: gitEnvironment(environment),
      timeout: DEADLINE_MS,
      windowsHide: true,
    })
    this.child = child
    running.add(this)
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      this.stdout += text
      if (this.waiting && this.stdout.endsWith(this.waiting.answerEnd)) this.answer(0)
    })
    child.stderr.setEncoding('utf8').on('data', (text: string) => (this.stderr += text))
    child.stdin.on('error', () => undefined)
    child.on('error', ({ message }) => (this.stderr += message))
    child.on('exit', () => running.delete(this))
    child.on('close', (exitCode) => this.answer(exitCode || -1))
    setTimeout(() => {
      running.delete(this)
      child.stdin.end()
    }, LIFETIME_MS)
  }

  get isFree(): boolean {
    return this.waiting === undefined
  }

  ask(input: string, answerEnd: string): Promise<GitResult> {
    return new Promise((resolve) => {
      this.waiting = { answerEnd, resolve }
      this.child.stdin.write(input)
    })
  }

  private answer(exitCode: number): void {
    this.waiting?.resolve({ exitCode, stdout: this.stdout, stderr: this.stderr })
    this.waiting = undefined
    this.stdout = ''
    this.stderr = ''
  }
}
