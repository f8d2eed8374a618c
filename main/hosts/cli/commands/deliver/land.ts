import type { Result } from '#contract/requests'
import { counted } from '../../../../system/text'
import type { CliCommand } from '../../cli-command'
import { DELIVERED_HELP } from '../../options'
import { EXIT, print, printJson } from '../../output'
import { refuseAgents } from '../../refuse-agents'
import { assertWholeChange, withWork, type WorkSession } from '../../work-session'

export function declare(command: CliCommand): void {
  command
    .summary('merge it into your branch')
    .description('merge finished work into your branch')
    .argument('[target]', DELIVERED_HELP)
    .option('--squash', 'make one commit of it')
    .option('-m, --message <text>', 'the message of the squash or merge commit')
    .option('--into <branch>', 'land in this branch, in place of the base')
    .option('--unfinished', 'land what there is, although not every task is completed')
    .option('--skip-checks', 'do not check the merged result first')
    .json()
    .examples({
      'land add-tags': 'check the merged result, then merge',
      'land fix-login --squash -m "Fix the login"': 'as one commit',
    })
    .runs(land)
}

interface LandOptions {
  squash?: boolean
  message?: string
  into?: string
  unfinished?: boolean
  skipChecks?: boolean
  json?: boolean
}

function land(target: string | undefined, { json, ...options }: LandOptions) {
  refuseAgents('land work')
  return withWork(target, async (session) => {
    assertWholeChange(session)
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
export async function cancellable<T>({ ask, change }: WorkSession, answer: Promise<T>): Promise<T> {
  // If the engine is gone, `answer` rejects too, and reports it.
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
