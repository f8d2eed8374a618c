import type { Usage } from '#contract/usage'
import { addUsage } from '../agents/usage'
import { findFlags } from '../gate/tampering/find-flags'
import { changedFiles, type CommitRange } from '../git/changed-files'
import { commitAll, readHeadSince, uncommitPaths, type Commit } from '../git/commit'
import type { Checkout } from '../git/core'
import { mergeInto, mergeTrees } from '../git/merge'
import { isAncestor } from '../git/refs'
import { hasUncommittedEdits } from '../git/status'
import { updateSubmodules } from '../git/submodules'
import type { Config } from '../specs/config'
import { SPEC_FOLDER } from '../specs/paths'
import type { Task } from '../specs/plan/model'
import type { Environment } from '../system/environment'
import type { ProcessTree } from '../system/process-tree'
import type { Terminal } from '../terminal/terminal'
import { Briefing } from './briefing'
import { foreignPaths } from './foreign-paths'
import type { RunContext } from './run-context'
import type { TaskRecord } from './task-records'
import { TaskSnapshots } from './task-snapshots'
import { openTaskWorktree, taskVariables } from './task-worktree'

/** A task's worktree and branch. */
export class TaskWorkspace {
  readonly checkout: Checkout
  readonly briefing: Briefing
  readonly snapshots: TaskSnapshots

  constructor(
    private readonly context: RunContext,
    private readonly id: string,
    port: number,
  ) {
    const { change, repository } = context
    const folder = change.worktree(id)
    this.snapshots = new TaskSnapshots(repository, change, id)
    this.briefing = new Briefing(context, id, folder)
    const environment: Environment = {
      ...repository.environment,
      ...taskVariables(change, id, port),
      WAVEDECK_TASK_FILE: this.briefing.file.path,
    }
    this.checkout = { folder, environment }
  }

  get record(): TaskRecord {
    return this.context.change.record(this.id)
  }

  remember(patch: Partial<TaskRecord>): void {
    this.context.change.updateRecord(this.id, patch)
  }

  /** For what a crash may lose. */
  note(patch: Partial<TaskRecord>): void {
    this.context.change.noteRecord(this.id, patch)
  }

  noteUsage(by: keyof TaskRecord['usage'], more: Partial<Usage>): void {
    const { usage } = this.record
    this.remember({ usage: { ...usage, [by]: addUsage(usage[by], more) } })
    this.context.noteSpending()
  }

  /** Creates the worktree, or goes on with the one that an earlier run left. */
  async open(config: Config, terminal: Terminal): Promise<void> {
    const remark = await openTaskWorktree(this.context, this.id, config)
    if (remark) terminal.note(remark)
    if (this.snapshots.all.length > 0) return
    // Only a worktree of the user's can hold uncommitted work already.
    const isFresh = !this.context.change.spawned?.isGuest && this.record.attempts === 0
    if (!isFresh) return void (await this.snapshots.take('start'))
    this.snapshots.takeStartSoon((err) =>
      this.context.log.warn({ err }, 'A first snapshot was not taken'),
    )
  }

  /** Brings in what other tasks have merged, and gives the files left in conflict. */
  catchUp(): Promise<string[]> {
    const { change } = this.context
    return change.spawned ? Promise.resolve([]) : this.merge(this.changeRef, change.branch)
  }

  /** Merges what the user asked for, unless that is done or under way. Gives the files left in conflict. */
  async mergeWhatWasAsked(): Promise<string[]> {
    const { mergeFirst, conflicts } = this.record
    if (!mergeFirst || conflicts.length > 0) return conflicts
    if (await isAncestor(this.checkout, mergeFirst.commit, 'HEAD')) return []
    return this.merge(mergeFirst.commit, mergeFirst.name)
  }

  /** Catches up a task that starts again. Uncommitted work is never merged over: it meets the rest in the queue. */
  async catchUpIfClean(): Promise<string[]> {
    const isBusy =
      this.record.conflicts.length > 0 || (await hasUncommittedEdits(this.checkout, SPEC_FOLDER))
    // Git refuses where an untracked file is in the way, and then changes nothing.
    return isBusy ? [] : this.catchUp().catch(() => [])
  }

  /** The user's hooks run in `processes`, so that one which hangs cannot hold up a stop. */
  async commit(
    task: Task,
    config: Config,
    processes: ProcessTree,
    signal: AbortSignal,
  ): Promise<{ refused?: string }> {
    const { copied } = this.record
    const unchanged = {
      paths: foreignPaths(this.context.change, this.id, config),
      like: await this.untouched(),
    }
    const checkout = { ...this.checkout, environment: processes.mark(this.checkout.environment) }
    const commit = () => commitAll(checkout, { message: this.messageFor(task), unchanged })
    return processes.endOnAbort(signal, async () => {
      const first = await commit()
      // A secret that the agent committed itself would stay in the history, although the file is gone.
      const hadSecret = !first.refused && (await uncommitPaths(checkout, this.changeRef, copied))
      return hadSecret ? commit() : first
    })
  }

  /** Its newest commit, and where its own work begins. */
  async readWork(): Promise<{ head: Commit; base: string }> {
    const { change } = this.context
    const asked = this.record.mergeFirst?.commit
    // What a spawned agent has merged from its base is not its own work.
    if (asked && change.spawned && (await this.isNewBase(asked)))
      change.updateSpawned({ baseCommit: asked })
    return readHeadSince(this.checkout, this.changeRef)
  }

  /** Measures its work, and flags where that weakens the commands that judge it. */
  async inspect(range: CommitRange, commands: string[]): Promise<void> {
    const files = await changedFiles(this.context.repository, range)
    const sum = (side: 'added' | 'removed') => files.reduce((total, file) => total + file[side], 0)
    const diff = { files: files.length, added: sum('added'), removed: sum('removed') }
    const flags = await findFlags(this.checkout, range, files, commands)
    this.note({ diff, flags, conflicts: [] })
  }

  private async merge(commit: string, name: string): Promise<string[]> {
    const conflicts = await mergeInto(this.checkout, commit, `Merge ${name} into ${this.id}`)
    this.remember({ conflicts })
    // Left behind, a submodule would be committed as a step back.
    if (this.record.hasSubmodules) await updateSubmodules(this.checkout)
    return conflicts
  }

  /** The tree whose `.cc-spec/` a commit must have. A merge of the user's branch brings the user's own edits to it. */
  private async untouched(): Promise<string> {
    const asked = this.record.mergeFirst?.commit
    if (!asked) return this.changeRef
    const { tree } = await mergeTrees(this.checkout, this.changeRef, asked)
    return tree
  }

  /** Its own pushed branch may be merged in too, and that holds its work. */
  private async isNewBase(commit: string): Promise<boolean> {
    const start = this.snapshots.all[0]?.head
    const own = this.snapshots.all.find((snapshot) => snapshot.head !== start)?.head
    if (own && (await isAncestor(this.checkout, own, commit))) return false
    return isAncestor(this.checkout, commit, 'HEAD')
  }

  private messageFor({ id, name }: Task): string {
    return this.context.change.spawned ? `${name}\n` : `${id}: ${name}\n`
  }

  private get changeRef(): string {
    return this.context.change.baseRef
  }
}
