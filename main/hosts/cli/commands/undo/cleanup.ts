import { inEnglish } from '#contract/messages/render'
import { counted, oneLine } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { findAgent, idOf } from '../../find-target'
import { confirmPullRequests } from '../../confirm-cleanup'
import { AGENT_HELP } from '../../options'
import { EXIT, paint, printProblems, report } from '../../output'
import { openProject } from '../../session'

export default new CliCommand()
  .summary('move worktrees to the trash')
  .description('move the worktrees of merged work, or of the agents named, to the trash')
  .examples({
    cleanup: 'the worktrees of merged work',
    'cleanup --all --dry-run': 'see what else could go',
  })
  .argument('[agents...]', AGENT_HELP)
  .option('-a, --all', 'also those with unmerged work, unless they are under way')
  .option('-d, --dry-run', 'show what would go, and remove nothing')
  .option('--delete-remote', 'also delete their pushed branches')
  .addOption(jsonOption)
  .action(async (ids, options) => {
    const { ask, project } = await openProject()
    const { dryRun, deleteRemote } = options
    const only = ids.length > 0 ? ids.map((id) => findAgent(project, id)) : undefined
    const all = options.all === true || only !== undefined
    const request = { all, only, dryRun, deleteRemote }
    if (!(await confirmPullRequests(ask, request))) {
      process.exitCode = EXIT.failed
      return
    }
    const result = await ask('cleanup.run', request)
    const removed = result.removed.map(({ worktree, branch, ...place }) => ({
      id: idOf(place),
      worktree,
      branch,
    }))
    const kept = result.kept.map(({ why, ...place }) => ({ id: idOf(place), why }))
    printProblems(result.warnings, 'warning')
    const count = counted(removed.length, 'worktree')
    report(
      options,
      { dryRun: dryRun ?? false, removed, kept },
      ...removed.map(({ id }) => `${dryRun ? 'Would remove' : 'Removed'} ${id}`),
      ...kept.map(({ why }) => paint.yellow(`Kept: ${oneLine(inEnglish(why), 1000)}`)),
      dryRun
        ? `${count} would go to the trash.`
        : `${count} went to the trash, from which \`wavedeck restore\` brings one back.`,
    )
    if ((only && kept.length > 0) || result.warnings.length > 0) process.exitCode = EXIT.failed
  })
