import fs from 'node:fs'
import { describeProblem } from '../../../../system/problem'
import { listAgents } from '../../printing/agent-list'
import { CliCommand, jsonOption } from '../../cli-command'
import { idOf } from '../../find-target'
import { EXIT, printProblems, report } from '../../output'
import { confirmPullRequests } from '../../confirm-cleanup'
import { openProject } from '../../session'
import { describeFleet } from '../agents/status'

export default new CliCommand()
  .summary('resume what a crash cut short')
  .description('resume the agents that a crash or a reboot cut short')
  .examples({
    'recover --validate': 'see what was cut short',
    recover: 'resume it',
  })
  .option('--validate', 'only report what is cut short or missing')
  .option('--cleanup', 'also move to the trash the agents whose worktree has gone')
  .option('--logs', 'also delete the logs and snapshots that are past their retention')
  .option('-v, --verbose', 'then list every agent')
  .addOption(jsonOption)
  .action(async (options) => {
    const { ask } = await openProject()
    const state = await ask('project.get', {})
    printProblems([...state.project.problems, ...state.project.warnings], 'warning')
    const agents = listAgents(state)
    const cutShort = agents
      .filter(({ task }) => task.reason.code === 'abandoned')
      .map(({ id }) => id)
    const gone = agents.filter(
      ({ task }) => task.worktree !== null && !fs.existsSync(task.worktree),
    )
    const missing = gone.map(({ id }) => id)

    const acts = !options.validate
    if (acts && options.logs) await ask('storage.tidy', {})
    const only = acts && options.cleanup ? gone.map(({ place }) => place) : []
    const removed =
      only.length > 0 && (await confirmPullRequests(ask, { all: true, only }))
        ? (await ask('cleanup.run', { all: true, only })).removed.map(idOf)
        : []
    const recovery = acts ? await ask('fleet.recover', {}) : { resumed: [], failed: [] }
    const resumed = recovery.resumed.map(idOf)
    const failed = recovery.failed.map(({ problems, ...place }) => ({
      id: idOf(place),
      why: problems.map(describeProblem).join(' '),
    }))

    const lines = [
      ...(acts
        ? resumed.map((id) => `Resumed ${id}`)
        : cutShort.map((id) => `${id} was cut short`)),
      ...failed.map(({ id, why }) => `Could not resume ${id}: ${why}`),
      ...missing.map((id) =>
        removed.includes(id)
          ? `Moved ${id} to the trash`
          : `The worktree of ${id} has gone. Its next start makes it again`,
      ),
    ]
    const fleet = options.verbose ? ['', ...describeFleet(await ask('project.get', {}))] : []
    report(
      options,
      { cutShort, missing, resumed, failed, removed },
      lines.join('\n') || 'Nothing needs recovering.',
      ...fleet,
    )
    if ((acts ? failed : lines).length > 0) process.exitCode = EXIT.failed
  })
