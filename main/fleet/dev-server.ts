import { once } from 'node:events'
import net from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Result } from '#contract/requests'
import type { ChangeState } from '../apply/change-state'
import { consentItemsOf } from '../apply/consent'
import type { ProjectServices } from '../apply/run-context'
import type { Caller } from '../apply/runs'
import { taskVariables } from '../apply/task-worktree'
import { isWorktree } from '../git/worktree'
import { badInput, refusal } from '../system/problem'
import { ProcessTree } from '../system/process-tree'
import { shellCommand } from '../system/programs/shell'
import { oneLine } from '../system/text'

const START_MS = 120_000
/** Nothing tells us when another process starts to listen. */
const KNOCK_MS = 100
/** A server that binds `localhost` may be on either. */
const ADDRESSES = ['127.0.0.1', '::1']

/** Runs `worktree.run` in a tab of its own, unless it is running, and waits until it listens. */
export async function serveTask(
  { settings, approvals, terminals, ports, store }: ProjectServices,
  change: ChangeState,
  id: string,
  caller: Caller,
): Promise<Result<'task.serve'>> {
  const command = settings.config.worktree.run
  if (!command) {
    throw badInput({
      file: '.cc-spec/config.yaml',
      message: 'No dev server is configured.',
      remedy: 'Set worktree.run to a command that listens on $WAVEDECK_PORT.',
    })
  }
  approvals.require(consentItemsOf(change, settings.config), caller)
  const cwd = change.worktree(id)
  if (!isWorktree(cwd)) throw refusal(`${id} has no worktree yet.`, 'Run it first.')

  const port = await ports.portOf(change.name, id)
  const tree = new ProcessTree(serverTag(store, change, id))
  const label = { kind: 'server', change: change.name, task: id } as const
  const { id: tab, terminal } = terminals.findLabelled(label) ?? terminals.open(label)
  // What an earlier start or an engine that died has left may still hold the port.
  if (!terminal.isLive) await tree.end()
  if (!terminal.isLive) {
    const environment = {
      ...caller.environment,
      ...taskVariables(change, id, port),
      PORT: String(port),
    }
    terminal.note(`$ ${command}`)
    terminal.run({ ...shellCommand(command, environment), cwd, environment, tree })
  }

  const deadline = performance.now() + START_MS
  while (!(await isListening(port))) {
    if (!terminal.isLive)
      throw refusal(`The dev server ended: ${oneLine((await terminal.lastLines(3)).join(' '))}`)
    if (performance.now() > deadline)
      throw refusal(
        `The dev server is running, but not on port ${port}.`,
        'Make worktree.run use $WAVEDECK_PORT.',
      )
    await sleep(KNOCK_MS)
  }
  return { terminal: tab, url: `http://localhost:${port}/` }
}

/** Also ends a server that detached itself, or outlived its engine. */
export async function stopServer(
  { terminals, store }: ProjectServices,
  change: ChangeState,
  id: string,
): Promise<void> {
  const open = terminals.findLabelled({ kind: 'server', change: change.name, task: id })
  if (open) await terminals.close(open.id)
  await new ProcessTree(serverTag(store, change, id)).end()
}

function serverTag(store: ProjectServices['store'], change: ChangeState, id: string): string {
  return `${store.key}/${encodeURIComponent(`${change.name}/${id}`)}.server`
}

async function isListening(port: number): Promise<boolean> {
  const knock = async (host: string) => {
    const socket = net.connect(port, host)
    return once(socket, 'connect')
      .then(
        () => true,
        () => false,
      )
      .finally(() => socket.destroy())
  }
  return (await Promise.all(ADDRESSES.map(knock))).includes(true)
}
