import { z } from 'zod'
import type { Problem } from '#contract/problem'
import { usageSchema, type Usage } from '#contract/usage'
import { addUsage, NO_USAGE } from '../agents/usage'
import type { Clock } from '../system/clock'
import { DamagedFile, readJsonFile, writeJsonFile } from '../system/json'
import { Emitter, type Disposable } from '../system/lifecycle'
import { problemsOf } from '../system/problem'
import type { ProjectStore } from '../system/project-store'
import type { JobGroup } from '../tasks/job'
import { totalUsage } from '../tasks/state'
import { SpawnedAgent, type AgentDefinition } from './spawned-agent'

const usageFileSchema = z.object({ version: z.literal(1), usage: usageSchema })

/** A project's spawned agents, those in the trash included. */
export class Roster implements Disposable {
  /** Agents whose files cannot be read. They must not keep the others from working. */
  readonly problems: Problem[] = []
  /** Agents whose file and its backup are both damaged. */
  readonly lostIds: string[] = []
  /** The part of the project's cost that no task holds: drafts, and agents that were deleted for good. */
  otherUsage = NO_USAGE
  private readonly agents = new Map<string, SpawnedAgent>()
  private readonly added = new Emitter<SpawnedAgent>()
  private readonly listed = new Emitter()

  readonly onDidAdd = this.added.event
  readonly onDidChangeList = this.listed.event

  constructor(
    private readonly store: ProjectStore,
    private readonly clock: Pick<Clock, 'now'>,
  ) {
    for (const id of SpawnedAgent.ids(store)) {
      try {
        const agent = SpawnedAgent.open(store, id, clock)
        if (agent) this.adopt(agent)
      } catch (error) {
        if (error instanceof DamagedFile) this.lostIds.push(id)
        else this.problems.push(...problemsOf(error))
      }
    }
    try {
      this.otherUsage = readJsonFile(store.file('usage.json'), usageFileSchema)?.usage ?? NO_USAGE
    } catch (error) {
      this.problems.push(...problemsOf(error))
    }
  }

  get all(): SpawnedAgent[] {
    return [...this.agents.values()]
  }

  /** The agents that are not in the trash, newest first. */
  get present(): SpawnedAgent[] {
    return this.all
      .filter(({ isInTrash }) => !isInTrash)
      .sort((a, b) => b.definition.createdAt.localeCompare(a.definition.createdAt))
  }

  /** Also true for an agent whose file cannot be read, and for the same id in another letter case. */
  isTaken(id: string): boolean {
    return SpawnedAgent.ids(this.store).some((each) => each.toLowerCase() === id.toLowerCase())
  }

  /** By the name that requests give it. */
  find(name: string): SpawnedAgent | undefined {
    return this.agents.get(name)
  }

  add(definition: AgentDefinition): SpawnedAgent {
    const agent = SpawnedAgent.create(this.store, definition, this.clock)
    this.adopt(agent)
    this.added.fire(agent)
    this.listed.fire()
    return agent
  }

  addOtherUsage(more: Partial<Usage>): void {
    const usage = addUsage(this.otherUsage, more)
    writeJsonFile(this.store.file('usage.json'), { version: 1, usage })
    this.otherUsage = usage
  }

  /** Deletes all that is known of an agent, except its cost. Any other group is left as it is. */
  forget({ name }: JobGroup): void {
    const agent = this.agents.get(name)
    if (!agent) return
    this.addOtherUsage(totalUsage(agent.states.all))
    agent.delete()
    this.agents.delete(name)
    this.listed.fire()
  }

  dispose(): void {
    for (const agent of this.all) agent.dispose()
  }

  private adopt(agent: SpawnedAgent): void {
    this.agents.set(agent.name, agent)
    agent.states.onDidDispatch(
      ({ before, after }) =>
        before.worktree.removal !== after.worktree.removal && this.listed.fire(),
    )
  }
}
