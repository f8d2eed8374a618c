import { setTimeout as sleep } from 'node:timers/promises'
import { msg } from '#contract/message'
import type { Result } from '#contract/requests'
import { consentItemsOf, type Caller } from '../apply/consent'
import type { RunServices } from '../apply/run'
import { isWorktree } from '../git/worktrees/worktree'
import { isListening } from '../system/processes/listening'
import { badInput, explained, refusal } from '../system/problem'
import { ProcessTree } from '../system/processes/process-tree'
import { shellCommand } from '../system/programs/shell'
import type { ProjectStore } from '../system/project-store'
import { oneLine } from '../system/text'
import type { Job } from '../tasks/job'

const START_MS = 120_000
/** Nothing tells us when another process starts to listen. */
const POLL_MS = 100

type ServerServices = Pick<RunServices, 'settings' | 'approvals' | 'terminals' | 'worktrees'>

/** Runs `worktree.run` in a tab of its own, unless it is running, and waits until it listens. */
export async function serveTask(
  { settings, approvals, terminals, worktrees }: ServerServices,
  job: Job,
  caller: Caller,
): Promise<Result<'task.serve'>> {
  const command = settings.config.worktree.run
  if (!command)
    throw badInput({ file: '.cc-spec/config.yaml', ...explained('server.notConfigured') })
  approvals.require(consentItemsOf(job.group, settings.config), caller)
  const { folder: cwd, environment: variables } = await worktrees.checkoutOf(job, caller)
  if (!isWorktree(cwd))
    throw refusal(msg('worktree.notYet', { task: job.id }), msg('worktree.notYet.remedy'))

  const port = await worktrees.ports.portOf(job)
  const tree = serverProcesses(worktrees.store, job)
  const label = { kind: 'server', ...job.address } as const
  const { id: tab, terminal } = terminals.findLabelled(label) ?? terminals.open(label)
  // What an earlier start or an engine that died has left may still hold the port.
  if (!terminal.isLive) await tree.end()
  if (!terminal.isLive) {
    const environment = { ...variables, PORT: String(port) }
    terminal.note(`$ ${command}`)
    terminal.run({ ...shellCommand(command, environment), cwd, environment, tree })
  }

  const deadline = performance.now() + START_MS
  while (!(await isListening(port))) {
    if (!terminal.isLive)
      throw refusal(
        msg('server.ended', { output: oneLine((await terminal.lastLines(3)).join(' ')) }),
      )
    if (performance.now() > deadline)
      throw refusal(msg('server.wrongPort', { port }), msg('server.wrongPort.remedy'))
    await sleep(POLL_MS)
  }
  return { terminal: tab, url: `http://localhost:${port}/` }
}

/** Also ends a server that detached itself, or outlived its engine. */
export async function stopServer(
  { terminals, worktrees }: Pick<RunServices, 'terminals' | 'worktrees'>,
  job: Job,
): Promise<void> {
  const open = terminals.findLabelled({ kind: 'server', ...job.address })
  if (open) await terminals.close(open.id)
  await serverProcesses(worktrees.store, job).end()
}

function serverProcesses(store: ProjectStore, { group, id }: Job): ProcessTree {
  return new ProcessTree(`${store.key}/${encodeURIComponent(`${group.key}/${id}`)}.server`)
}
