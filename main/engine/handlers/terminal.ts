import { isDeepStrictEqual } from 'node:util'
import { msg } from '#contract/message'
import { TerminalInput } from '../../fleet/terminal-input'
import { isWorktree } from '../../git/worktrees/worktree'
import { refusal } from '../../system/problem'
import { ProcessTree } from '../../system/processes/process-tree'
import { interactiveShell } from '../../system/programs/shell'
import type { Job } from '../../tasks/job'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import type { Project } from '../project'

type Methods =
  'shell.open' | `terminal.${'attach' | 'detach' | 'ack' | 'input' | 'resize' | 'close'}`

export function terminalHandlers(project: Project): Handlers<Methods, Client> {
  const { store, terminals, runs } = project
  const typing = new TerminalInput(project.steering)
  // `project.group` reads the disk, which is too slow for every key.
  const groupNamed = (name: string | null | undefined) =>
    [...project.shownGroups, ...project.fleet.groups].find((group) => group.name === name)
  const worktreeOf = (address: Job['address']) => {
    const { task } = address
    const folder = project.job(address).place.worktree
    if (!isWorktree(folder))
      throw refusal(msg('worktree.notYet', { task }), msg('worktree.notYet.remedy'))
    return folder
  }

  return {
    'shell.open'({ at }, { environment }) {
      const cwd = at ? worktreeOf(at) : store.root
      const { id, terminal } = terminals.open({
        kind: 'shell',
        change: at?.change ?? null,
        task: at?.task ?? null,
      })
      terminal.run({ ...interactiveShell(environment), cwd, environment, tree: new ProcessTree() })
      return { terminal: id }
    },
    'terminal.attach': ({ terminal }, client) => client.attach(terminal, terminals.get(terminal)),
    'terminal.detach': ({ terminal }, client) => client.detach(terminal),
    'terminal.ack': ({ terminal, offset }, client) => client.viewer(terminal)?.acknowledge(offset),
    'terminal.input'({ terminal: id, data }, client) {
      const terminal = terminals.get(id)
      if (terminal.isLive && terminal.acceptsInput) return terminal.input(data)
      const { kind, change, task } = terminals.list().find((each) => each.id === id) ?? {}
      const job = kind === 'agent' && task && groupNamed(change)?.job(task)
      return job ? typing.wake(job, terminal, data, client) : undefined
    },
    'terminal.resize': ({ terminal, cols, rows }, client) =>
      terminals.find(terminal)?.resize({ cols, rows }, client.viewer(terminal)) ?? null,
    async 'terminal.close'({ terminal: id }) {
      const { kind, change, task } = terminals.list().find((terminal) => terminal.id === id) ?? {}
      const isAgents = kind === 'agent' || kind === 'executor'
      if (
        isAgents &&
        task &&
        runs.attempts.some(({ job }) => isDeepStrictEqual(job.address, { change, task }))
      ) {
        throw refusal(msg('task.underWay', { task }), msg('run.stopFirst'))
      }
      if (kind === 'draft' && change && project.drafts.isAtWork(change))
        throw refusal(msg('draft.stillDrafting'), msg('run.stopFirst'))
      await terminals.close(id)
    },
  }
}
