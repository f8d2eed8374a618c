import { msg } from '#contract/message'
import type { Reason } from '#contract/reason'
import { reason } from '../../system/reason'
import { oneLine } from '../../system/text'
import { active, type Activity } from '../adapter'
import { openDialog, type Conversation } from './conversation'
import { hasUnsentInput } from './typed-input'

export const CLAUDE_NAME = 'Claude Code'

const running = (reason: Reason): Activity => active('running', reason)
const waiting = (reason: Reason): Activity => active('waiting_input', reason)

/** The activity to report. Waiting for a person takes priority over a turn that has ended. */
export function activityOf(conversation: Conversation): Activity {
  const { phase, takenOver, busy, input } = conversation
  const dialog = openDialog(conversation)
  if (dialog) return waiting(dialog.reason)

  const atWork = running(reason(takenOver ? 'taken_over' : 'working'))
  switch (phase.name) {
    case 'launching':
      if (phase.dialog === 'open') return waiting(reason('startup_dialog'))
      if (phase.overdue) return waiting(reason('not_started'))
      return active('starting', reason('launching', { agent: CLAUDE_NAME }))
    case 'sending':
    case 'working':
      return atWork
    case 'command': {
      const command = oneLine(phase.text, 60)
      if (phase.isMenuOpen)
        return waiting({ code: 'permission', text: msg('reason.commandMenu', { command }) })
      return running({ code: 'background_work', text: msg('reason.checking', { command }) })
    }
    case 'background':
      if (phase.overdue) return waiting(reason('left_running', { what: phase.what }))
      return running(reason('background_work', { what: phase.what }))
    case 'waiting':
      return waiting(phase.reason)
    case 'limited':
      return { kind: 'rate_limited', resetsAt: null }
    case 'stopped':
      // A Stop hook of the user's may still be running, and may send the agent back itself.
      if (busy) return atWork
      if (takenOver) return waiting(reason('taken_over'))
      if (hasUnsentInput(input)) return waiting(reason('draft'))
      return { kind: 'turn_ended', message: phase.message }
  }
}
