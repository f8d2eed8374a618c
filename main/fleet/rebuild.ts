import fs from 'node:fs'
import path from 'node:path'
import { SPAWNED_PREFIX } from '#contract/fleet'
import { gitLine, gitLines, type Checkout } from '../git/core'
import { listRefs, resolveCommit } from '../git/refs'
import { SNAPSHOT_SUBJECT } from '../git/snapshot'
import { isWorktree } from '../git/worktrees/worktree'
import type { Config } from '../specs/config'
import type { ProjectStore } from '../system/project-store'
import { reason } from '../system/reason'
import { agentBranch } from '../tasks/branches'
import type { Job } from '../tasks/job'
import {
  INITIAL_STATE,
  type KeptSnapshot,
  type Merge,
  type TaskPhase,
  type TaskState,
} from '../tasks/state'
import { filesToCopy } from '../worktrees/copied-files'
import { Bundles } from '../worktrees/secrets/bundles'
import { SNAPSHOT_REFS } from '../worktrees/snapshots'
import { CLAUDE_FILES } from '../worktrees/worktrees'
import type { AgentDefinition } from './spawned-agent'

/** What Git knows of a task whose record is lost: enough that no work is lost, run again or merged twice. */
export async function rebuildState(
  repository: Checkout,
  job: Job,
  config: Config,
): Promise<TaskState> {
  const { group, id, place } = job
  const bundled = await new Bundles(repository, job).load()
  const snapshots = await readSnapshots(repository, `${group.key}/${id}`, bundled)
  const exists = isWorktree(place.worktree)
  const last = snapshots.at(-1)
  const merge = job.destination.kind === 'shared' ? await findMerge(repository, job, last) : null
  const since = last?.at ?? ''
  const stopped: TaskPhase =
    job.destination.kind === 'own'
      ? { kind: 'stopped', since, reason: reason('stopped') }
      : { kind: 'idle' }
  return {
    ...INITIAL_STATE,
    phase: merge ? { kind: 'done', since, merge, definition: null } : stopped,
    lastMerge: merge,
    freshAt: last?.at ?? null,
    snapshots,
    agent: { ...INITIAL_STATE.agent, starts: snapshots.length },
    worktree: {
      ...INITIAL_STATE.worktree,
      exists,
      // Whatever may have been copied must still stay out of every commit.
      copied: [...(await filesToCopy(repository, config)), ...CLAUDE_FILES],
      removal:
        !exists && last
          ? { at: last.at, snapshot: last.id, branch: place.branch, isMerged: false }
          : null,
    },
  }
}

/** The same for a spawned agent's own file. Its prompt is still in its task file. */
export async function rebuildDefinition(
  store: ProjectStore,
  repository: Checkout,
  id: string,
): Promise<AgentDefinition> {
  const worktree = store.agentWorktree(id)
  const [first] = await readSnapshots(repository, `${SPAWNED_PREFIX}${id}/${id}`)
  const currentBranch = (folder: string) =>
    gitLine({ ...repository, folder }, ['branch', '--show-current'])
  const baseCommit = first?.head ?? (await resolveCommit(repository, 'HEAD')) ?? ''
  const taskFile = path.join(worktree, '.wavedeck', 'task.md')
  const brief = fs.existsSync(taskFile) ? fs.readFileSync(taskFile, 'utf8') : ''
  return {
    id,
    name: id,
    prompt:
      /^## What the user asked for\s+(.+)\s+^## How your work is judged/ms
        .exec(brief)?.[1]
        ?.trim() ?? id,
    base: (await currentBranch(repository.folder)) || baseCommit,
    baseCommit,
    branch: (isWorktree(worktree) && (await currentBranch(worktree))) || agentBranch(id),
    ownsBranch: false,
    worktree,
    isGuest: false,
    agent: null,
    profile: null,
    createdAt: first?.at ?? new Date().toISOString(),
  }
}

/** The ref of a snapshot that is in a bundle holds only its base. */
async function readSnapshots(
  repository: Checkout,
  task: string,
  bundled = new Map<string, string>(),
): Promise<KeptSnapshot[]> {
  const refs = await listRefs(repository, `${SNAPSHOT_REFS}/${task}/`)
  const numbered = [...refs]
    .map(([id, held]) => ({ id: Number(id), commit: bundled.get(id) ?? held }))
    .sort((a, b) => a.id - b.id)
  if (numbered.length === 0) return []
  const format = ['--no-commit-header', '--format=%H%x00%P%x00%ct%x00%s']
  const lines = await gitLines(repository, ['rev-list', '--no-walk', ...format, '--stdin'], {
    input: numbered.map(({ commit }) => `${commit}\n`).join(''),
  })
  const facts = new Map(lines.map((line) => line.split('\0')).map(([id, ...rest]) => [id, rest]))
  return numbered.map(({ id, commit }) => {
    const [parent = '', seconds, subject] = facts.get(commit) ?? []
    const at = new Date(Number(seconds) * 1000).toISOString()
    const head = subject === SNAPSHOT_SUBJECT ? parent : commit
    return { id, at, cause: 'turn', note: '', commit, head }
  })
}

/** The merge of the task's newest work, by the trailer that every merge carries. */
async function findMerge(
  repository: Checkout,
  { id, place }: Job,
  last: KeptSnapshot | undefined,
): Promise<Merge | null> {
  const format = '--format=%H %P %(trailers:key=Wavedeck-Task,valueonly,separator=%x2C)'
  const args = ['log', '--first-parent', '--merges', format, place.base, '--']
  const lines = await gitLines(repository, args, { accept: [128] })
  const merges = lines.map((line) => line.split(' '))
  const [commit, , head] = merges.find((fields) => fields[3] === id) ?? []
  return commit && head && head === (last?.head ?? head) ? { commit, head, override: null } : null
}
