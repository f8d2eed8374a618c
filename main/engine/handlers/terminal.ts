import { isDeepStrictEqual } from 'node:util'
import { isWorktree } from '../../git/worktree'
import { refusal } from '../../system/problem'
import { ProcessTree } from '../../system/process-tree'
import { interactiveShell } from '../../system/programs/shell'
import type { Job } from '../../tasks/job'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import type { Project } from '../project'

type Methods =
  'shell.open' | `terminal.${'attach' | 'detach' | 'ack' | 'input' | 'resize' | 'close'}`

export function terminalHandlers(project: Project): Handlers<Methods, Client> {
  const { store, terminals, runs } = project
  const worktreeOf = (address: Job['address']) => {
    const { task } = address
    const folder = project.job(address).place.worktree
    if (!isWorktree(folder)) throw refusal(`${task} has no worktree yet.`, 'Run it first.')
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
    'terminal.input': ({ terminal, data }) => terminals.get(terminal).input(data),
    'terminal.resize': ({ terminal, cols, rows }, client) =>
      terminals.find(terminal)?.resize({ cols, rows }, client.viewer(terminal)),
    async 'terminal.close'({ terminal: id }) {
      const { kind, change, task } = terminals.list().find((terminal) => terminal.id === id) ?? {}
      const isAgents = kind === 'agent' || kind === 'executor'
      if (
        isAgents &&
        runs.attempts.some(({ job }) => isDeepStrictEqual(job.address, { change, task }))
      ) {
        throw refusal(`${task} is under way.`, 'Stop it first.')
      }
      if (kind === 'draft' && change && project.drafts.isAtWork(change))
        throw refusal('Its agent is still drafting.', 'Stop it first.')
      await terminals.close(id)
    },
  }
}
