import type { Reason } from '#contract/reason'
import type { Config } from '../../specs/config/model'
import { reason } from '../../system/reason'
import { oneLine } from '../../system/text'
import { recordingSetup } from '../../worktrees/by-products'
import { recipeFor } from '../../worktrees/clean/pool'
import { dueSetup, forSetup } from '../../worktrees/setup'
import { runVisibleSetup } from '../../worktrees/visible-setup'
import type { AttemptServices, AttemptContext } from './context'

/** Runs `worktree.setup` in the job's terminal, if its worktree needs that. */
export async function setUp(
  { checks, worktrees }: Pick<AttemptServices, 'checks' | 'worktrees'>,
  { job, repository, worktree, terminal, processes, progress }: AttemptContext,
  { config, isUrgent, signal }: { config: Config; isUrgent: () => boolean; signal: AbortSignal },
): Promise<void> {
  const checkout = forSetup(job, worktree.checkout)
  const setup = await dueSetup(checkout, config.worktree.setup)
  if (!setup) return
  const report = (why: Reason) => progress.report({ state: 'starting', reason: why })
  const { sandbox } = worktrees
  const run = async (command: string) => {
    const { timeoutMs } = config.gate
    await runVisibleSetup({
      command,
      checkout,
      sandbox,
      terminal,
      tree: processes.agent,
      timeoutMs,
      signal,
    })
    return true
  }
  const onClone = (command: string) =>
    terminal.note(`Cloning what \`${command}\` installed before.`)
  const whole = async () => {
    report(reason('setting_up', { command: oneLine(setup.command) }))
    const recipe = await recipeFor(repository, config, sandbox.fingerprint())
    const installed = await worktrees.installs.install({ checkout, recipe, signal, run, onClone })
    if (installed?.rest) await run(installed.rest)
  }
  const onWait = (place: number) => report(reason('waits_for_check', { place }))
  await checks.slots.run(() => recordingSetup(checkout, whole), signal, { isUrgent, onWait })
  setup.markDone()
}
