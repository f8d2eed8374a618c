import type { Reason } from '#contract/reason'
import type { AgentState } from '#contract/task'

export interface AgentStatus {
  state: AgentState
  reason: Reason
}

export type TimedStatus = AgentStatus & { since: string }
