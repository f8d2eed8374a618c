import { z } from 'zod'
import { messageSchema } from './message'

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
  'asking_remote',
  'remote_fails',
  'lock_taken',
  'lock_expired',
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
  'failed_elsewhere',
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

/** Why something is in its state: `code` is for programs, and `text` for people. */
export const reasonSchema = z.object({ code: reasonCodeSchema, text: messageSchema })
export type Reason = z.infer<typeof reasonSchema>
