import fs from 'node:fs'
import path from 'node:path'
import { CHANGE, changeBranch } from '../support/repository'
import type { Sandbox } from '../support/sandbox'

/** Gives the sandbox's repository a bare remote. Each machine is a clone of it, with a state folder of its own. */
export function shareThroughRemote(sandbox: Sandbox) {
  const remote = sandbox.repositoryAt(path.join(sandbox.root, 'remote.git'))
  sandbox.repo.git('clone', '--quiet', '--bare', '.', remote.path)
  sandbox.repo.git('remote', 'add', 'origin', remote.path)

  const machine = (repo, home: string) => {
    const options = { cwd: repo.path, env: { WAVEDECK_HOME: home } }
    const json = async (...args: string[]) =>
      JSON.parse((await sandbox.run([...args, '--json'], options)).stdout)
    return {
      repo,
      json,
      apply: (...flags: string[]) => sandbox.start(['apply', CHANGE, ...flags], options),
      statuses: () => sandbox.statuses(CHANGE, options),
      starts: () =>
        sandbox.agent.starts().filter(({ worktree }) => worktree.startsWith(home + path.sep)),
    }
  }

  return {
    remote,
    first: machine(sandbox.repo, sandbox.wavedeckHome),
    clone(name: string) {
      const repo = sandbox.repositoryAt(path.join(sandbox.root, name))
      sandbox.repo.git('clone', '--quiet', remote.path, repo.path)
      return machine(repo, `${repo.path}-state`)
    },
    hook(name: string, script: string) {
      remote.write(`hooks/${name}`, `#!/bin/sh\n${script}\n`)
      fs.chmodSync(remote.file(`hooks/${name}`), 0o755)
    },
    refs: () => remote.git('for-each-ref', '--format=%(refname)').split('\n'),
    /** The subjects of the merges on the remote's change branch. */
    merges: () =>
      remote
        .git('log', '--first-parent', '--merges', '--format=%s', changeBranch())
        .split('\n')
        .filter(Boolean),
    /** What a task's record on the remote says. */
    record: (task: string) =>
      JSON.parse(
        remote.git('log', '-1', '--format=%b', `refs/wavedeck/locks/${CHANGE}/tasks/${task}`),
      ),
  }
}
