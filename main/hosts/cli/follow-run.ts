import type { ChangeView } from '#contract/project'
import type { Params } from '#contract/requests'
import { interruptible } from './lifetime'
import { EXIT, printProblems, printToStderr } from './output'
import { ProgressPrinter } from './progress'
import { summarize } from './run-summary'
import { watchChange, type ChangeSession } from './session'

export interface RunRequest {
  options?: Omit<Params<'run.start'>, 'project' | 'change'>
  /** Leaves out advice on what to type next, for a project that the user cannot simply go on with. */
  isDemo?: boolean
  print: (line: string) => void
}

/** Starts or joins a change's run, reports on it until nothing more can run, and sets the exit code. */
export async function followRun(
  session: ChangeSession,
  run: RunRequest,
): Promise<ChangeView | undefined> {
  const { ask, change } = session
  const state = await ask('project.get', { skipInspection: true })
  const before = state.changes.find(({ name }) => name === change)
  printProblems([...state.project.warnings, ...(before?.warnings ?? [])], 'warning')
  const progress = new ProgressPrinter(before, run.print)
  await watchChange(session, (view) => progress.update(view))

  let onInterrupt = () => {}
  const interrupted = new Promise<undefined>((resolve) => (onInterrupt = () => resolve(undefined)))
  const follow = async () => {
    const { started } = await ask('run.start', { change, ...run.options })
    const ended = ask('run.wait', { change })
    const view = await Promise.race([ended, interrupted])
    printProblems(view?.problems ?? [])
    process.exitCode = view ? await summarize(session, view, run) : EXIT.interrupted
    if (view) return view
    if (!started)
      return void printToStderr('\nThis command did not start the run, so the run goes on.')
    const advice = run.isDemo ? '' : ' All work is kept, and running this again continues from it.'
    printToStderr(`\nStopping.${advice}`)
    await ask('run.stop', { change })
    return ended
  }
  return interruptible(follow(), onInterrupt)
}
