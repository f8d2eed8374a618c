import { msg } from '#contract/message'
import type { Sandbox } from '../agents/sandbox/sandbox'
import type { Checkout } from '../git/core'
import { refusal } from '../system/problem'
import type { ProcessTree } from '../system/processes/process-tree'
import { shellCommand } from '../system/programs/shell'
import { durationMessage, oneLine } from '../system/text'
import { describeExit, succeeded } from '../terminal/pty-process'
import type { Terminal } from '../terminal/terminal'

interface VisibleSetup {
  command: string
  checkout: Checkout
  sandbox: Sandbox
  terminal: Terminal
  tree: ProcessTree
  timeoutMs: number
  signal: AbortSignal
}

/** Runs `worktree.setup` in a task's terminal, where its output can be watched and its prompts answered. */
export async function runVisibleSetup({
  command,
  checkout,
  sandbox,
  terminal,
  tree,
  timeoutMs,
  signal,
}: VisibleSetup): Promise<void> {
  const { folder: cwd, environment } = checkout
  signal.throwIfAborted()
  terminal.note(`$ ${command}`)
  const program = sandbox.enclose(shellCommand(command, environment))
  const process = terminal.run({ ...program, cwd, environment, tree })

  const timeout = AbortSignal.timeout(timeoutMs)
  const cutShort = AbortSignal.any([signal, timeout])
  const end = () => void process.end()
  cutShort.addEventListener('abort', end)
  const exit = await process.exited
  cutShort.removeEventListener('abort', end)

  signal.throwIfAborted()
  if (succeeded(exit) && !timeout.aborted) return
  const output = oneLine((await terminal.lastLines(3)).join(' '))
  const values = { command: oneLine(command), output }
  throw refusal(
    timeout.aborted
      ? msg('worktree.setupTimedOut', { ...values, duration: durationMessage(timeoutMs) })
      : msg('worktree.setupFailed', { ...values, exit: describeExit(exit) }),
  )
}
