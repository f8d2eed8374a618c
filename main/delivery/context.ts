import type { PlanOperation } from '#contract/plan-edit'
import type { RunServices } from '../apply/run'
import type { Checkout } from '../git/core'
import type { JobGroup } from '../tasks/job'
import type { BaseUpdate } from '../tasks/state'
import type { DeliveryRecord } from './delivery-record'

/** The agents of one change, as one caller may direct them. */
export interface Agents {
  isUnderWay(task: string): boolean
  /** Throws unless the caller may run what the project configures. */
  assertConsent(): void
  message(task: string, text: string): Promise<unknown>
  mergeIn(task: string, from: BaseUpdate): Promise<{ isRunning: boolean }>
  editPlan(operation: PlanOperation): void
}

/** What one request about a change, or a spawned agent, works with. */
export interface DeliveryContext {
  services: Pick<RunServices, 'store' | 'settings' | 'checks' | 'terminals' | 'log'>
  /** The user's checkout, with the caller's environment. */
  repository: Checkout
  change: JobGroup
  record: DeliveryRecord
  agents: Agents
}
