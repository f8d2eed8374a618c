import { inEnglish } from '#contract/messages/render'
import type { Result } from '#contract/requests'
import { counted, oneLine } from '../../../system/text'
import { EXIT, print, printAside, printJson } from '../output'
import { ProgressPrinter } from '../progress'
import { refuseAgents } from '../refuse-agents'
import { assertWhole, withWork, type WorkSession } from '../work-session'

export interface LandOptions {
  squash?: boolean
  message?: string
  into?: string
  unfinished?: boolean
  skipChecks?: boolean
  json?: boolean
}

export function land(target: string | undefined, { json, ...options }: LandOptions) {
  refuseAgents('land work')
  return withWork(target, async (session) => {
    assertWhole(session)
    const landed = await cancellable(
      session,
      session.ask('delivery.land', { change: session.change, ...options }),
    )
    if (json) printJson(landed)
    else print(describeLanding(landed))
    return EXIT.done
  })
}

/** Ctrl+C ends the checks, which the engine would otherwise go on with. */
async function cancellable<T>({ ask, change }: WorkSession, answer: Promise<T>): Promise<T> {
  // If the engine is gone, the answer says so.
  const cancel = () => void ask('delivery.cancel', { change }).catch(() => {})
  process.once('SIGINT', cancel)
  try {
    return await answer
  } finally {
    process.off('SIGINT', cancel)
  }
}

function describeLanding({ how, branch, into, commit, checks }: Result<'delivery.land'>): string {
  if (how === 'already') return `${into} already has the work of ${branch}.`
  const way = { fast_forward: 'by a fast-forward', merge: 'by a merge', squash: 'as one commit' }[
    how
  ]
  const proof = checks.length > 0 ? ` ${counted(checks.length, 'check')} passed on the result.` : ''
  return `Landed ${branch} in ${into} ${way}, at ${commit.slice(0, 7)}.${proof}`
}

export interface SyncOptions {
  from?: string
  json?: boolean
}

export function sync(target: string | undefined, { from, json }: SyncOptions) {
  return withWork(target, async (session) => {
    assertWhole(session)
    const say = json ? printAside : print
    const started = await cancellable(
      session,
      session.ask('delivery.sync', { change: session.change, from }),
    )
    const { task, conflicts, wasCurrent } = started
    if (conflicts.length > 0)
      say(
        `It conflicts in ${oneLine(conflicts.join(', '))}. The agent of ${task} is resolving that.`,
      )
    const failure = task === null ? undefined : await follow(session, task, say)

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
