import { CODEX_OVER_OPENCODE } from '#contract/agents'
import { msg } from '#contract/message'
import type { Problem } from '#contract/problem'
import { defaultRoles } from '../agents/roles/roles'
import { agentNamed, agentNames, type Config } from '../specs/config'
import { quote } from '../specs/findings'
import type { Task } from '../specs/plan/model'
import { badInput } from '../system/problem'
import type { Job, JobGroup } from './job'
import { candidatesInPlay, dueEntrants, isContested, isTesterDue } from './second-opinions'

export type Agent = Config['agent']

/** An executor, and the agent that checks all that it does, where the two come as a pair. */
export interface Executor {
  agent: Agent
  overseer: Agent | null
}

/** Who does what for one task. */
export interface AgentAssignment {
  agent: Agent
  /** Set where `agent` is a lead, which only reads. */
  delegate: Executor | null
  /** Null while its work is not reviewed. */
  reviewer: Agent | null
  /** Null where the task's own agent mends its documentation. */
  documenter: Agent | null
}

export function roleAgent(config: Config, name: string): Agent {
  // A name that is no longer defined fails when it is started, and is never replaced.
  return agentNamed(config, name) ?? { name, command: null }
}

export function executorOf(
  config: Config,
  name = config.roles?.executor ?? config.agent.name,
): Executor {
  if (name.toLowerCase() !== CODEX_OVER_OPENCODE)
    return { agent: roleAgent(config, name), overseer: null }
  return { agent: roleAgent(config, 'opencode'), overseer: roleAgent(config, 'codex') }
}

export function reviewerOf(config: Config): Agent {
  return roleAgent(config, (config.roles ?? defaultRoles(config)).reviewer)
}

function isExecutorName(config: Config, name: string): boolean {
  return name.toLowerCase() === CODEX_OVER_OPENCODE || agentNamed(config, name) !== undefined
}

/** The name as the configuration spells it. It throws for one that is not known. */
export function knownAgent(config: Config, name: string): string {
  if (isExecutorName(config, name)) return agentNamed(config, name)?.name ?? CODEX_OVER_OPENCODE
  throw badInput({
    message: msg('assignment.noAgent', { name: quote(name) }),
    remedy: msg('text.nameOneOf', { names: agentNames(config) }),
  })
}

/** The user talks to `agents.default` whatever the executor is. As Claude, that agent then leads the executor. */
export function assignPrompt(
  config: Config,
  name: string | null,
  isReviewed: boolean,
): AgentAssignment {
  const { agent, overseer } = executorOf(config, name ?? config.agent.name)
  const executor = executorOf(config)
  const isLead = isClaude(agent) && !isClaude(executor.agent)
  const reviewer = overseer ?? (isReviewed ? reviewerOf(config) : null)
  return { agent, delegate: isLead ? executor : null, reviewer, documenter: null }
}

export function assignmentOf(job: Job, config: Config): AgentAssignment {
  const { parent, state } = job
  const { handedTo } = state.agent
  if (!parent) return assign(job, handedTo, config)
  if (job.isTester) return assignTester(config, assignmentOf(parent, config), handedTo)
  return assign(parent, handedTo ?? job.entrant?.agent ?? parent.state.agent.handedTo, config)
}

/** A lead writes nothing itself, so its executor is the task's own agent here. */
export function assignTester(
  config: Config,
  { agent, delegate }: AgentAssignment,
  handedTo: string | null = null,
): AgentAssignment {
  const name = handedTo ?? config.roles?.tester
  return {
    agent: name ? executorOf(config, name).agent : (delegate?.agent ?? agent),
    ...{ delegate: null, reviewer: null, documenter: null },
  }
}

function assign(
  { group, id, state }: Job,
  handedTo: string | null,
  config: Config,
): AgentAssignment {
  const asked = group.find(id)?.agent ?? null
  const isReviewed = state.supervisor ?? config.supervisor.enabled
  if (group.prompt !== null) return assignPrompt(config, handedTo ?? asked, isReviewed)

  const named = handedTo ?? (asked !== null && isExecutorName(config, asked) ? asked : undefined)
  const { agent, overseer } = executorOf(config, named)
  const documenter = config.roles && roleAgent(config, config.roles.documenter)
  return {
    agent,
    delegate: null,
    reviewer: overseer ?? (isReviewed ? reviewerOf(config) : null),
    documenter: documenter?.name === agent.name ? null : documenter,
  }
}

export function isClaude({ name, command }: Agent): boolean {
  return name === 'claude' && command === null
}

/** Every agent that these would start, once each. */
export function agentsIn(assignments: AgentAssignment[]): Agent[] {
  const agents = assignments.flatMap(({ agent, delegate, reviewer, documenter }) => [
    agent,
    ...[delegate?.agent, delegate?.overseer, reviewer, documenter].filter((each) => !!each),
  ])
  return [...new Map(agents.map((agent) => [agent.name, agent])).values()]
}

export function assignmentsOf(
  group: JobGroup,
  config: Config,
  tasks = group.tasks,
): AgentAssignment[] {
  return tasks.flatMap(({ id }) => {
    const job = group.job(id).owner
    const entrants = dueEntrants(job)
    const workers =
      entrants?.map(({ agent }) => assign(job, agent ?? job.state.agent.handedTo, config)) ??
      (isContested(job) ? candidatesInPlay(job) : [job]).map((each) => assignmentOf(each, config))
    return isTesterDue(job, config)
      ? [...workers, assignmentOf(job.sideJob('tests'), config)]
      : workers
  })
}

/** Throws for a candidate's agent that is not known. Running another in its place would spoil the comparison. */
export function assertKnownEntrants(tasks: Task[], config: Config): void {
  for (const { agent } of tasks.flatMap(({ bestOf = [] }) => bestOf))
    if (agent) knownAgent(config, agent)
}

/** Plans of other tools have an "Agent" too, with names that mean nothing here. */
export function unknownAgents(tasks: Task[], config: Config, file: string): Problem[] {
  const unknown = tasks.filter(({ agent }) => agent !== null && !isExecutorName(config, agent))
  const firstOfEach = new Map(unknown.toReversed().map((task) => [task.agent ?? '', task]))
  return [...firstOfEach].map(([name, { id, line }]) => ({
    code: 'bad_input',
    file,
    line,
    message: msg('assignment.unknownAgent', { id, name: quote(name) }),
    remedy: msg('assignment.unknownAgent.remedy', { names: agentNames(config) }),
  }))
}
