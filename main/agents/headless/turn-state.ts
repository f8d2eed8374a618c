import type { Reason } from '#contract/reason'
import { reason } from '../../system/reason'
import { fenced, oneLine, shortened } from '../../system/text'
import { active, type Activity } from '../adapter'
import { describeFailure, type HeadlessCli } from './cli'
import type { Outcome } from './protocol'

const MAX_REFUSALS = 20

export type Phase =
  | { name: 'launching' }
  | { name: 'working' }
  | { name: 'stopped'; message: string }
  /** It waits for a person. */
  | { name: 'waiting'; reason: Reason }
  /** The session has ended, and takes no further turn. */
  | { name: 'over'; activity: Activity }

/** The phase of a headless agent's turn, and what the person at its terminal is doing. */
export interface TurnState {
  phase: Phase
  takenOver: boolean
  hasUnsentInput: boolean
}

const waiting = (reason: Reason): Activity => active('waiting_input', reason)

/** Waiting for a person takes priority over reporting that the turn has ended. */
export function activityOf(
  { phase, takenOver, hasUnsentInput }: TurnState,
  agent: string,
): Activity {
  switch (phase.name) {
    case 'launching':
      return active('starting', reason('launching', { agent }))
    case 'working':
      return active('running', reason(takenOver ? 'taken_over' : 'working'))
    case 'waiting':
      return waiting(phase.reason)
    case 'stopped':
      if (takenOver) return waiting(reason('taken_over'))
      if (hasUnsentInput) return waiting(reason('draft'))
      return { kind: 'turn_ended', message: phase.message }
    case 'over':
      return phase.activity
  }
}

export function phaseAfter(outcome: Outcome, cli: HeadlessCli): Phase {
  switch (outcome.kind) {
    case 'finished':
      return { name: 'stopped', message: withRefusals(outcome.message, outcome.refusals, cli) }
    case 'interrupted':
      return { name: 'waiting', reason: reason('interrupted') }
    case 'crashed':
      return { name: 'over', activity: { kind: 'crashed', exit: outcome.exit } }
    case 'failed': {
      const { failure } = outcome
      if (failure.cause === 'rate_limit')
        return { name: 'over', activity: { kind: 'rate_limited', resetsAt: failure.resetsAt } }
      const message = describeFailure(cli, { ...failure, message: shortened(failure.message) })
      const code = failure.cause === 'out_of_credit' ? 'out_of_credit' : 'api_error'
      return { name: 'waiting', reason: reason(code, { message }) }
    }
  }
}

/** A model may say "done" after a refused edit. The list comes first, so a closing question stays last. */
function withRefusals(message: string, refusals: string[], { name }: HeadlessCli): string {
  if (refusals.length === 0) return message
  const lines = refusals.slice(0, MAX_REFUSALS).map((what) => oneLine(what))
  if (refusals.length > lines.length) lines.push(`and ${refusals.length - lines.length} more`)
  return `${name} was refused these, so they were not done:\n\n${fenced(lines.join('\n'))}\n\n${message}`
}
