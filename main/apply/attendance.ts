import type { ReasonCode } from '#contract/reason'
import type { AgentRunner } from '../agents/agent-runner'
import { DisposableStore, type Disposable } from '../system/lifecycle'
import type { RunContext } from './run-context'
import type { TaskProgress } from './task-progress'
import type { TaskWorkspace } from './task-workspace'

/** Turns that end like this are never judged, and still get their snapshot. */
const UNJUDGED_ENDS: ReasonCode[] = ['taken_over', 'interrupted', 'left_running', 'api_error']

interface Attendance {
  context: RunContext
  workspace: TaskWorkspace
  progress: TaskProgress
  id: string
}

/** What is done for an agent between the turns that are judged: follow-ups, and snapshots. */
export function attendTo(
  agent: AgentRunner,
  { context, workspace, progress, id }: Attendance,
): Disposable {
  const deliver = () => {
    if (workspace.record.followUps.length === 0) return
    // A turn that is being judged is taken up again, and the follow-up goes first.
    if (!agent.takesMessage) return agent.supersede()
    const message = workspace.briefing.takeFollowUps() ?? ''
    const task = context.change.find(id)
    if (task) workspace.briefing.showFeedback(message, task, context.settings.config)
    agent.answer(message)
  }

  let wasAtRest = false
  const snapshot = () => {
    const { status } = agent
    const isAtRest = status?.state === 'waiting_input' && UNJUDGED_ENDS.includes(status.reason.code)
    if (isAtRest && !wasAtRest) {
      workspace.snapshots
        .take('turn')
        .catch((err: unknown) => context.log.warn({ err, task: id }, 'A snapshot was not saved'))
    }
    wasAtRest = isAtRest
  }

  const store = new DisposableStore()
  store.add(agent.onDidChange(snapshot))
  store.add(agent.onDidChange(deliver))
  store.add(progress.onDidWake(deliver))
  return store
}
