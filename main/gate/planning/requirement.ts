import { joined, msg, type Message } from '#contract/message'
import type { Planning } from '#contract/planning'

/** What `require_complete` holds against a plan, as feedback. Undefined if it is complete. */
export function whatIsOpen(plan: Planning | null, planFile: string): Message | undefined {
  if (!plan) return msg('planning.restorePlan', { file: planFile })
  const open = [
    ...plan.phases.flatMap(({ name, state }) =>
      state === 'complete' ? [] : [msg(`planning.phase.${state}`, { name })],
    ),
    ...plan.unresolvedErrors.map((error) => msg('planning.unresolvedError', { error })),
    ...(plan.phases.length === 0 ? [msg('planning.hasNoPhases'), ...plan.notes] : []),
  ]
  if (open.length === 0) return undefined
  const bullets = open.map((item) => msg('list.bullet', { item }))
  return joined([msg('planning.finish', { file: planFile }), ...bullets], 'lines')
}
