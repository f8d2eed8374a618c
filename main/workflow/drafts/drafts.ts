import { msg } from '#contract/message'
import type { Draft, DraftFile, DraftStage } from '#contract/workflow'
import { git, type Checkout } from '../../git/core'
import { resolveCommit } from '../../git/refs'
import { repositoryProblems } from '../../git/repository'
import { detachAt, isWorktree, removeCleanWorktree } from '../../git/worktrees/worktree'
import { JobQueue } from '../../system/async'
import type { Environment } from '../../system/environment'
import { Emitter } from '../../system/lifecycle'
import { ProblemError, refusal } from '../../system/problem'
import { ProcessTree } from '../../system/processes/process-tree'
import { reason } from '../../system/reason'
import { checkDraft, writeDraft, type Approval } from './approve'
import { DraftFolder, type DraftRecord } from './draft-folder'
import { draftersOf, DraftTeam, type Assignment } from './draft-team'
import type { DraftServices } from './drafter'
import type { Validation } from './validate'

/** A project's drafts: at most one for each change. They are on disk, and wait for approval through any restart. */
export class Drafts {
  private readonly live = new Map<string, { team: DraftTeam; ended: Promise<void> }>()
  /** One at a time, so that a stop or a discard never overtakes the start that it is meant for. */
  private readonly steps = new JobQueue()
  private readonly changed = new Emitter<string>()
  private isFrozen = false

  /** Fires with the name of a change. */
  readonly onDidChange = this.changed.event

  constructor(private readonly services: DraftServices) {}

  get isBusy(): boolean {
    return this.live.size > 0
  }

  isAtWork(change: string): boolean {
    return this.live.has(change)
  }

  view(change: string): Draft | null {
    const record = this.folderOf(change).read()
    if (!record) return null
    const team = this.live.get(change)?.team
    const status = team?.status ?? record.ended ?? { state: 'pending', reason: reason('stopped') }
    return { stage: record.stage, ...status, designer: team?.waitingDesigner }
  }

  start(change: string, stage: DraftStage, note: string, environment: Environment): Promise<void> {
    const { config } = this.services.settings
    return this.steps.run(async () => {
      const folder = this.folderOf(change)
      const earlier = folder.read()
      if (this.live.has(change))
        throw refusal(msg('draft.underWay', { change }), msg('draft.underWay.remedy'))
      if (earlier && earlier.stage !== stage)
        throw refusal(
          msg('draft.exists', { change, stage: earlier.stage }),
          msg('draft.exists.remedy'),
        )

      const repository = { folder: this.services.store.root, environment }
      const problems = await repositoryProblems(repository)
      if (problems.length > 0) throw new ProblemError(problems)
      const agents = draftersOf(config, stage)
      await Promise.all(agents.map((agent) => this.services.launcher.check(agent, repository)))
      const isNew = !earlier || !isWorktree(folder.worktree)
      if (isNew) await this.begin(repository, folder, stage)
      const notes = note.trim() ? [`The user says: ${note.trim()}`] : []
      const feedback = [...(earlier?.feedback ?? []), ...notes]
      // Once the designers' drafts are merged, revisions go only to the agent that merged them.
      const apart = agents.length > 1 && (isNew || earlier.designers.length > 0) ? agents : []
      folder.update({ feedback, designers: apart.map(({ name }) => name), ended: null })

      const designers: Assignment[] = []
      for (const agent of apart) {
        const own = new DraftFolder(this.services.store, change, agent.name)
        if (isNew || !own.read() || !isWorktree(own.worktree))
          await this.begin(repository, own, stage)
        own.update({ feedback })
        designers.push({ agent, folder: own })
      }
      this.run(
        change,
        new DraftTeam(this.services, config, environment, { agent: agents[0], folder }, designers),
      )
    })
  }

  resume(change: string): void {
    this.live.get(change)?.team.proceed()
  }

  async whenEnded(change: string): Promise<void> {
    await this.live.get(change)?.ended
  }

  stop(change: string): Promise<void> {
    return this.steps.run(() => this.endAgent(change))
  }

  files(change: string): DraftFile[] {
    return this.folderOf(change).changedFiles(this.recordOf(change))
  }

  check(change: string): Validation {
    return checkDraft(this.services.store.root, this.folderOf(change), this.recordOf(change))
  }

  approve(change: string, environment: Environment): Promise<Approval> {
    const { store } = this.services
    return this.steps.run(async () => {
      const folder = this.folderOf(change)
      const record = this.recordOf(change)
      if (this.live.has(change))
        throw refusal(msg('draft.unfinished'), msg('draft.unfinished.remedy'))
      await new ProcessTree(folder.processTag).end()
      const approval = writeDraft(store.root, folder, record)
      await this.close(folder, environment)
      return approval
    })
  }

  discard(change: string, environment: Environment): Promise<void> {
    return this.steps.run(async () => {
      const folder = this.folderOf(change)
      this.recordOf(change)
      await this.endAgent(change)
      await new ProcessTree(folder.processTag).end()
      await this.close(folder, environment)
    })
  }

  /** Also applies to drafts that start later. */
  setFrozen(frozen: boolean): void {
    this.isFrozen = frozen
    for (const { team } of this.live.values()) team.setFrozen(frozen)
  }

  get isWorking(): boolean {
    return [...this.live.values()].some(({ team }) => team.status.state === 'running')
  }

  async stopAll(): Promise<void> {
    await this.steps.run(() =>
      Promise.all([...this.live.keys()].map((change) => this.endAgent(change))),
    )
  }

  private async endAgent(change: string): Promise<void> {
    this.live.get(change)?.team.stop()
    await this.whenEnded(change)
  }

  private async close(folder: DraftFolder, environment: Environment): Promise<void> {
    const { store, worktrees } = this.services
    folder.close()
    this.changed.fire(folder.change)
    const repository = { folder: store.root, environment }
    const designers = folder.designerFolders()
    for (const own of designers) {
      await new ProcessTree(own.processTag).end()
      own.close()
    }
    for (const { worktree } of [folder, ...designers])
      await worktrees.queue.run(() => removeCleanWorktree(repository, worktree))
  }

  private run(change: string, team: DraftTeam): void {
    team.setFrozen(this.isFrozen)
    const ended = team
      .run()
      .catch((error: unknown) =>
        this.services.log.error({ err: error, change }, 'A draft could not be wound up'),
      )
      .finally(() => {
        this.live.delete(change)
        this.changed.fire(change)
      })
    this.live.set(change, { team, ended })
    team.onDidChange(() => this.changed.fire(change))
    this.changed.fire(change)
  }

  /**
   * The agent works in its own checkout of the committed code, so it cannot change the user's
   * files.
   */
  private async begin(repository: Checkout, folder: DraftFolder, stage: DraftStage): Promise<void> {
    const { worktree } = folder
    const head = (await resolveCommit(repository, 'HEAD')) ?? 'HEAD'
    const checkout = { ...repository, folder: worktree }
    if (isWorktree(worktree)) {
      await detachAt(checkout, head)
      await git(checkout, ['clean', '-d', '--force', '--quiet'])
    } else await this.services.worktrees.add(repository, worktree, { detachAt: head })
    folder.begin(stage)
  }

  private recordOf(change: string): DraftRecord {
    const record = this.folderOf(change).read()
    if (!record) throw refusal(msg('draft.none', { change }))
    return record
  }

  private folderOf(change: string): DraftFolder {
    return new DraftFolder(this.services.store, change)
  }
}
