import { inEnglish } from '#contract/messages/render'
import { oneLine } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { interruptible } from '../../lifetime'
import { DELIVERED_HELP } from '../../options'
import { EXIT, print, printJson, printToStderr } from '../../output'
import { ProgressPrinter } from '../../printing/progress'
import { openDelivery, watchChange, type ChangeSession } from '../../session'

export default new CliCommand()
  .summary('update work from its base branch')
  .description('update the work from its base; an agent resolves any conflicts')
  .examples({
    'sync add-tags': 'bring in what its base has gained',
    'sync fix-login --from release': 'or another branch',
  })
  .argument('[target]', DELIVERED_HELP)
  .option('--from <branch>', 'merge this branch in, instead of the base')
  .addOption(jsonOption)
  .action(async (target, { from, json }) => {
    const session = await openDelivery(target)
    const { ask, change } = session
    const say = json ? printToStderr : print
    const cancel = () => ask('delivery.cancel', { change })
    const started = await interruptible(ask('delivery.sync', { change, from }), cancel)
    const { task, conflicts, wasCurrent } = started
    const resolver =
      task === null
        ? 'When you continue it, its agent resolves'
        : `The agent of ${task} is resolving`
    if (conflicts.length > 0)
      say(`It conflicts in ${oneLine(conflicts.join(', '))}. ${resolver} that.`)
    const unresolved = conflicts.length > 0 ? 'its conflicts are not resolved yet' : undefined
    const failure = task === null ? unresolved : await follow(session, task, say)

    if (json) printJson({ ...started, isUpdated: failure === undefined })
    else if (failure) print(`It was not updated: ${failure}`)
    else
      print(wasCurrent ? `It already has all of ${started.from}.` : `Updated from ${started.from}.`)
    if (failure) process.exitCode = EXIT.failed
  })

/** Reports on a task until its run ends. Gives the reason if it was not completed. */
async function follow(session: ChangeSession, id: string, say: typeof print) {
  const { ask, change } = session
  const { changes, agents } = await ask('project.get', {})
  const before = [...changes, ...agents].find(({ name }) => name === change)
  const progress = new ProgressPrinter(before, say)
  await watchChange(session, (view) => progress.update(view))
  const task = (await ask('run.wait', { change })).tasks.find((each) => each.id === id)
  return task?.status === 'completed'
    ? undefined
    : oneLine(inEnglish(task?.reason.text ?? 'its task is gone'))
}
