import type { ChangeView } from '#contract/project'
import type { Params } from '#contract/requests'
import { request } from '../../engine/connection'
import type { Environment } from '../../system/environment'
import { attach } from '../socket/attach'
import { EXIT, printToStderr, printProblems } from './output'
import { ProgressPrinter } from './progress'
import { summarize } from './run-summary'

export interface RunRequest {
  project: string
  change: string
  environment: Environment
  options?: Omit<Params<'run.start'>, 'project' | 'change'>
  /** Leaves out advice on what to type next, for a project that the user cannot simply go on with. */
  isDemo?: boolean
  print: (line: string) => void
}

/** Starts or joins a change's run and reports on it until nothing more can run. */
export async function followRun(run: RunRequest): Promise<{ exitCode: number; view?: ChangeView }> {
  const { project, change, environment, options, print } = run
  const target = { project, change }
  const engine = await attach(project, { environment, needsConsent: false })
  let onInterrupt = () => {}
  const interrupted = new Promise<undefined>((resolve) => (onInterrupt = () => resolve(undefined)))
  process.on('SIGINT', onInterrupt)
  try {
    const state = await request(engine, 'project.get', { project, skipInspection: true })
    const before = state.changes.find(({ name }) => name === change)
    printProblems([...state.project.warnings, ...(before?.warnings ?? [])], 'warning')
    const progress = new ProgressPrinter(before, print)
    engine.onEvent(
      (event) =>
        event.type === 'change.updated' &&
        event.view.name === change &&
        progress.update(event.view),
    )

    const { started } = await request(engine, 'run.start', { ...target, ...options })
    const ended = request(engine, 'run.wait', target)
    const view = await Promise.race([ended, interrupted])
    printProblems(view?.problems ?? [])
    if (view) return { exitCode: await summarize(engine, view, run), view }

    if (!started) {
      printToStderr('\nThis command did not start the run, so the run goes on.')
      return { exitCode: EXIT.interrupted }
    }
    printToStderr(
      run.isDemo
        ? '\nStopping.'
        : '\nStopping. All work is kept, and running this again continues from it.',
    )
    await request(engine, 'run.stop', target)
    return { exitCode: EXIT.interrupted, view: await ended }
  } finally {
    process.off('SIGINT', onInterrupt)
    engine.dispose()
  }
}
