import { readConfigWithRoles } from '../../../../agents/roles/resolve'
import { consentItems } from '../../../../apply/consent'
import { repositoryProblems } from '../../../../git/repository'
import { userEnvironment } from '../../../../system/environment'
import { ProblemError } from '../../../../system/problem'
import { counted, oneLine } from '../../../../system/text'
import {
  agentsIn,
  assertKnownEntrants,
  assignmentsOf,
  executorOf,
} from '../../../../tasks/assignment'
import { ChangeRegistry } from '../../../../tasks/change/change-registry'
import { agentCount, typicalCost } from '../../../../tasks/second-opinions'
import { withDetectedCommands } from '../../../../workflow/setup/detect/defaults'
import { paint, print, printJson, printProblems, printTable } from '../../output'
import { costLine } from '../../second-opinions'
import type { ChangeSession } from '../../session'
import { taskJson } from '../../printing/task-json'

/** Shows what `apply` would do. It starts no engine, runs nothing and writes nothing. */
export async function dryRun(
  { project: root, change }: ChangeSession,
  options: { maxConcurrent?: number; json?: boolean },
): Promise<void> {
  const config = withDetectedCommands(root, readConfigWithRoles(root, userEnvironment()))
  const changes = ChangeRegistry.read(root)
  const planned = changes.find(change)
  if (!planned || planned.problems.length > 0) throw new ProblemError(planned?.problems ?? [])
  const { plan } = planned
  const problems = await repositoryProblems({ folder: root, environment: userEnvironment() })
  if (problems.length > 0) throw new ProblemError(problems)
  printProblems([...config.warnings, ...plan.warnings], 'warning')

  const tasks = plan.tasks
    .filter(({ status }) => status !== 'completed')
    .toSorted((a, b) => a.effectiveWave - b.effectiveWave)
  assertKnownEntrants(tasks, config)
  const agents = agentsIn(assignmentsOf(planned, config, tasks))
  // A built-in agent is named above, and is no command of the project's.
  const customAgents = agents.filter(({ command }) => command)
  const commands = consentItems(config, { tasks }, customAgents)
  const { schedule } = config
  const run = {
    change,
    branch: planned.branch,
    agent: executorOf(config).agent.name,
    schedule,
    maxConcurrent: options.maxConcurrent ?? config.maxConcurrent,
    agentCount: tasks.reduce((sum, { id }) => sum + agentCount(planned.job(id), config), 0),
  }
  if (options.json) return printJson({ ...run, tasks: tasks.map(taskJson), commands })

  print(
    `Would run ${tasks.length} of ${counted(plan.tasks.length, 'task')} with ${run.agent}, and merge them into ${run.branch}.`,
  )
  const cost = costLine(run.agentCount, tasks.length, typicalCost(changes.all))
  if (cost) print(cost)
  print(
    paint.dim(
      `Schedule: ${schedule}, at most ${run.maxConcurrent} at once. Wave 0 runs one task at a time.\n`,
    ),
  )
  printTable(
    ['Wave', 'Task', 'After', 'Profile', 'Name'],
    tasks.map((task) => [
      String(task.effectiveWave),
      task.id,
      oneLine(task.dependencies.join(', '), 40) || '-',
      oneLine(task.profile ?? '-'),
      oneLine(task.name),
    ]),
  )
  if (commands.length > 0) {
    print()
    printTable(
      ['Kind', 'From', 'Would run or permit'],
      commands.map(({ kind, source, value }) => [kind, oneLine(source), oneLine(value, Infinity)]),
    )
  }
}
