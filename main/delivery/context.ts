import type { PlanOperation } from '#contract/plan-edit'
import type { ChangeState } from '../apply/change-state'
import type { ProjectServices } from '../apply/run-context'
import type { Checkout } from '../git/core'
import type { DeliveryRecord } from './delivery-record'

/** The agents of one change, as one caller may direct them. */
export interface Agents {
  isUnderWay(task: string): boolean
  /** Throws unless the caller may run what the project configures. */
  assertConsent(): void
  message(task: string, text: string): Promise<unknown>
  mergeIn(task: string, from: { commit: string; name: string }): Promise<unknown>
  editPlan(operation: PlanOperation): void
}

/** What one request about a change, or a spawned agent, works with. */
export interface DeliveryContext {
  services: ProjectServices
  /** The user's checkout, with the caller's environment. */
  repository: Checkout
  change: ChangeState
  record: DeliveryRecord
  agents: Agents
}
