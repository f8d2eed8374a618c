import type { Result } from '#contract/requests'
import { addUsage, formatDollars } from '../../../../agents/usage'
import { localTime } from '../../../../system/local-time'
import { formatAge, oneLine } from '../../../../system/text'
import { agentJson, listAgents, type ListedAgent } from '../../printing/agent-list'
import { CliCommand, jsonOption } from '../../cli-command'
import { whenAborted } from '../../lifetime'
import { CLEAR_SCREEN, formatTable, paint, print, printProblems, report } from '../../output'
import { MARKS } from '../../printing/progress'
import { followProject, openProject } from '../../session'

export default new CliCommand()
  .description('list the agents, with their state and cost')
  .examples({
    status: 'as they stand now',
    'status -w': 'until Ctrl+C',
  })
  .option('-w, --watch', 'keep the list up to date')
  .option('-j, --json', jsonOption.description)
  .action(async (options) => {
    if (options.watch) return watch(options)
    const { ask } = await openProject()
    const state = await ask('project.get', {})
    printProblems(state.project.warnings, 'warning')
    report(options, listAgents(state).map(agentJson), ...describeFleet(state))
  })

type State = Result<'project.get'>

const AGE_REFRESH_MS = 1000
const compact = new Intl.NumberFormat('en', { notation: 'compact' })

/** A terminal is redrawn. A pipe gets the list again at each change, and with `--json` on one line. */
async function watch({ json }: { json?: boolean }): Promise<void> {
  const project = await followProject()
  const redraws = process.stdout.isTTY && !json
  let shown = ''
  const draw = () => {
    const agents = listAgents(project.state()).map(agentJson)
    const text = json ? JSON.stringify(agents) : describeFleet(project.state()).join('\n')
    // The text includes ages, so a pipe compares the data, or it would get the list again for those.
    const current = redraws ? text : JSON.stringify(agents)
    if (current !== shown) print(redraws ? CLEAR_SCREEN + text : json ? text : `${text}\n`)
    shown = current
  }
  draw()
  project.onDidChange(draw)
  const timer = redraws ? setInterval(draw, AGE_REFRESH_MS) : undefined
  await whenAborted(project.ending.signal)
  clearInterval(timer)
}

export function describeFleet(state: State): string[] {
  const agents = listAgents(state)
  const { isPaused, limitedUntil, skipsPermissions } = state.project.fleet
  const notices = [
    isPaused && 'Everything is paused. `wavedeck resume` lets it go on.',
    limitedUntil &&
      `A rate limit holds new agents until ${localTime(new Date(limitedUntil)).time}.`,
    skipsPermissions &&
      'Permissions are skipped: agents marked with ! run anything without asking.',
    ...agents.flatMap(describeOverlaps),
  ].flatMap((notice) => (notice ? paint.yellow(notice) : []))
  if (agents.length === 0)
    return ['No agents. Start one with `wavedeck spawn "what should be done"`.', ...notices]

  // A task's cost includes its tester's and its candidates'.
  const total = agents
    .filter(({ task }) => !task.side)
    .reduce((sum, agent) => sum + agentJson(agent).costUsd, 0)
  return [
    ...formatTable(['Agent', 'State', 'For', 'Tokens', 'Cost', 'Why'], agents.map(row)),
    ...(total > 0 ? [paint.dim(`${formatDollars(total)} in all, as estimated.`)] : []),
    ...notices,
  ]
}

function row(agent: ListedAgent): string[] {
  const { id, state, since, usage, costUsd, reason, skipsPermissions } = agentJson(agent)
  const all = addUsage(usage.agent, usage.supervisor)
  const tokens = all.inputTokens + all.cachedTokens + all.outputTokens
  return [
    `${MARKS[state]} ${id}${skipsPermissions ? paint.yellow(' !') : ''}`,
    state,
    since ? formatAge(since) : '-',
    tokens > 0 ? compact.format(tokens) : '-',
    costUsd > 0 ? formatDollars(costUsd) : '-',
    oneLine(reason, 80),
  ]
}

function describeOverlaps(agent: ListedAgent): string[] {
  return agentJson(agent)
    .overlaps.filter(({ id }) => id > agent.id)
    .map(({ id, files, conflicts }) =>
      conflicts.length > 0
        ? `${agent.id} and ${id} would conflict in ${oneLine(conflicts.join(', '), 120)}.`
        : `${agent.id} and ${id} both touch ${oneLine(files.join(', '), 120)}, and would merge.`,
    )
}
