import { inEnglish } from '#contract/messages/render'
import type { ChangeView } from '#contract/project'
import type { Params } from '#contract/requests'
import { describeCheck } from '../../gate/failures'
import { counted, oneLine } from '../../system/text'
import { interruptible } from './lifetime'
import { EXIT, paint, printProblems, printToStderr } from './output'
import { describeTask, ProgressPrinter, widestId } from './printing/progress'
import { costLine } from './second-opinions'
import { watchChange, type Ask, type ChangeSession, type Session } from './session'

export interface RunRequest {
  options?: Omit<Params<'run.start'>, 'project' | 'change'>
  /** Leaves out the commands to type next, which would not reach the demo's scripted model. */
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
  const open = before?.tasks.filter(({ status }) => status !== 'completed') ?? []
  const agents = open.reduce((sum, { agentCount }) => sum + agentCount, 0)
  const cost = costLine(agents, open.length, state.project.fleet.typicalCostUsd)
  if (cost) run.print(cost)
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

const LOG_LINES = 15

/** Says how a run ended and what to do next, and gives the exit code. */
async function summarize(
  { project, ask }: Session,
  view: ChangeView,
  { isDemo, print }: RunRequest,
): Promise<number> {
  const { name, tasks, branch } = view
  const open = tasks.filter(({ status }) => status !== 'completed')
  const unproved = tasks.filter(({ reason }) => reason.code === 'unproved').length
  const merged = tasks.length - open.length - unproved
  const byHand = unproved > 0 ? `; ${unproved} marked completed by hand, and so unproved` : ''
  const tally = `${merged} of ${counted(tasks.length, 'task')} merged into ${branch}${byHand}.`
  print(`\n${open.length === 0 ? paint.green(tally) : tally}`)
  for (const { id, flags } of tasks) {
    for (const { text } of flags) print(`${paint.yellow('!')} ${id}  ${oneLine(inEnglish(text))}`)
  }
  if (open.length === 0) {
    if (merged > 0)
      print(
        isDemo
          ? `Review the work, in ${project}, with: git diff HEAD...${branch}`
          : `Review the work with \`wavedeck diff ${name}\`, then \`wavedeck land ${name}\` or \`wavedeck pr ${name}\`.`,
      )
    return EXIT.done
  }

  const idWidth = widestId(open)
  const baseFails = view.failingOnBase.length > 0
  // No task is really ready while the change branch fails its checks.
  const listed = open.filter(({ reason }) => !baseFails || reason.code !== 'ready')
  for (const task of listed) printToStderr(describeTask(task, idWidth))
  if (baseFails) await explainFailingBase(ask, view)
  else if (!isDemo)
    printToStderr(
      `All work is kept. \`wavedeck apply ${name}\` continues. \`wavedeck inbox\` shows what to decide, with \`approve\`, \`rework\` or \`accept\`.`,
    )
  return EXIT.failed
}

async function explainFailingBase(
  ask: Ask,
  { name, branch, failingOnBase, testsFailingOnBase }: ChangeView,
): Promise<void> {
  for (const run of failingOnBase) {
    const { text } = await ask('check.log', {
      change: name,
      task: null,
      run: run.id,
    })
    printToStderr(
      `\nThe check ${inEnglish(describeCheck(run))}, so it already fails on ${branch} (${run.commit.slice(0, 7)}).`,
    )
    for (const line of text.trimEnd().split('\n').slice(-LOG_LINES))
      if (line) printToStderr(`  ${line}`)
  }
  printToStderr(
    `\nFix that and commit it (on ${branch}, if tasks are merged there already), then run this again. If fixing it is the plan's job, run \`wavedeck apply ${name} --despite-failing-checks\`.`,
  )
  if (testsFailingOnBase.length > 0)
    printToStderr('To let exactly these tests go on failing, run `wavedeck accept-failures`.')
}
