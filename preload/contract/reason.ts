import { z } from 'zod'

export const reasonCodeSchema = z.enum([
  // Not started
  'ready',
  'waits_for_task',
  'blocked_by_failure',
  'waits_for_wave',
  'waits_for_turn',
  'waits_for_slot',
  'checking_base',
  'base_fails',
  'locked',
  'stopped',
  'rewound',
  'abandoned',
  // Under way
  'preparing',
  'setting_up',
  'launching',
  'restarting',
  'working',
  'background_work',
  'delegating',
  'designing',
  'sent_back',
  'scoring',
  'checking',
  'supervising',
  'triaging',
  'validating',
  'merging',
  // Waiting for a person
  'startup_dialog',
  'permission',
  'question',
  'taken_over',
  'draft',
  'interrupted',
  'api_error',
  'logged_out',
  'left_running',
  'idle',
  'unknown',
  // Held
  'paused',
  'rate_limited',
  'over_task_budget',
  'over_change_budget',
  'plan_unusable',
  'needs_consent',
  'branch_checked_out',
  // Ended
  'merged',
  'passed',
  'accepted',
  'overruled',
  'unproved',
  'draft_ready',
  'draft_invalid',
  'gate_failed',
  'supervisor_exhausted',
  'supervisor_repeating',
  'supervisor_silent',
  'crashed',
  'timed_out',
  'error',
])
export type ReasonCode = z.infer<typeof reasonCodeSchema>

/** Why something is in its state. `text` is English; `code` and `values` let a host translate it. */
export const reasonSchema = z.object({
  code: reasonCodeSchema,
  text: z.string(),
  values: z.record(z.string(), z.union([z.string(), z.number()])),
})
export type Reason = z.infer<typeof reasonSchema>
