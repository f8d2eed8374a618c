import { inEnglish } from '#contract/messages/render'
import { oneLine } from '../../../../system/text'
import type { CliCommand } from '../../cli-command'
import { DELIVERED_HELP } from '../../options'
import { EXIT, print, printToStderr, printJson } from '../../output'
import { ProgressPrinter } from '../../progress'
import { assertWholeChange, withWork, type WorkSession } from '../../work-session'
import { cancellable } from './land'

export function declare(command: CliCommand): void {
  command
    .summary('update it from its base')
    .description('update the work from its base; an agent resolves any conflicts')
    .argument('[target]', DELIVERED_HELP)
    .option('--from <branch>', 'merge this in, in place of the base')
    .json()
    .examples({
      'sync add-tags': 'bring in what its base has gained',
      'sync fix-login --from release': 'or another branch',
    })
    .runs(sync)
}

interface SyncOptions {
  from?: string
  json?: boolean
}

function sync(target: string | undefined, { from, json }: SyncOptions) {
  return withWork(target, async (session) => {
    assertWholeChange(session)
    const say = json ? printToStderr : print
    const started = await cancellable(
      session,
      session.ask('delivery.sync', { change: session.change, from }),
    )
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
    return failure ? EXIT.failed : EXIT.done
  })
}

/** Reports on a task until its run ends. Gives the reason if it was not completed. */
async function follow({ ask, onEvent, change }: WorkSession, id: string, say: typeof print) {
  const { changes, agents } = await ask('project.get', {})
  const before = [...changes, ...agents].find(({ name }) => name === change)
  const progress = new ProgressPrinter(before, say)
  onEvent((event) => {
    if (event.type === 'change.updated' && event.view.name === change) progress.update(event.view)
  })
  const task = (await ask('run.wait', { change })).tasks.find((each) => each.id === id)
  return task?.status === 'completed'
    ? undefined
    : oneLine(inEnglish(task?.reason.text ?? 'its task is gone'))
}
