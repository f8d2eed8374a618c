import type { Reason, ReasonCode } from '#contract/reason'
import { fillTemplate } from '../system/text'

const TEXTS = {
  ready: 'Ready to run',
  waits_for_task: 'Waits for {{task}}',
  blocked_by_failure: 'Blocked by {{task}}, which failed',
  waits_for_wave: 'Waits for wave {{wave}}',
  waits_for_turn: 'Waits its turn: wave 0 runs one task at a time',
  waits_for_slot: 'Queued: the limit of {{limit}} at once is reached',
  checking_base: 'Waits while the checks run on the change branch',
  base_fails: 'Not started: on the change branch, {{why}}',
  locked: 'Locked by {{holder}} since {{since}}',
  asking_remote: 'Asking {{remote}} for its lock',
  remote_fails: 'Waits for {{remote}}: {{why}}',
  lock_taken: 'Stopped here, because {{holder}} took its lock. Its work is kept',
  lock_expired: 'Stopped, because its lock could not be renewed. Its work is kept',
  stopped: 'Stopped. Its work is kept',
  rewound: 'Rewound to snapshot {{snapshot}}. Tell it what to do next',
  abandoned: 'Left unfinished. Run it to continue',

  preparing: 'Preparing its worktree',
  setting_up: 'Setting up: `{{command}}`',
  launching: 'Starting {{agent}}',
  restarting: 'Crashed with {{exit}}. Restarting, try {{retry}} of {{retries}}',
  working: 'Working',
  background_work: 'Working in the background: {{what}}',
  delegating: '{{agent}} is working for it: {{what}}',
  designing: 'Drafting independently: {{agents}}',
  sent_back: 'Sent back: {{why}}',
  scoring: 'Scoring its work',
  checking: 'Running `{{command}}`',
  supervising: 'The supervisor is reviewing its work',
  triaging: 'The supervisor is reading its question',
  validating: 'Checking the draft',
  merging: 'Merging',

  startup_dialog: 'A start-up dialog is open, such as trust or login. Answer it in the terminal',
  permission: 'Asks permission for {{what}}',
  question: 'Asks: {{question}}',
  taken_over: 'You took over. Nothing is sent back or merged until you hand it back',
  draft: 'Waits while you type in its terminal. Send your text, clear it or set it aside',
  interrupted: 'Interrupted',
  api_error: 'Stopped by an API error: {{message}}',
  logged_out: 'Claude Code is not logged in. Type /login in its terminal, then continue',
  left_running: 'Finished its turn, but left running: {{what}}',
  idle: 'Idle at its prompt, without saying why',
  unknown: 'State unknown: its hooks are not reaching Wavedeck. Look at the terminal',

  paused: 'Paused',
  rate_limited: 'Rate limit reached. It goes on at {{until}}',
  over_task_budget:
    'Paused at {{spent}}, over its budget of {{budget}}. Resume to allow {{more}} more',
  over_change_budget:
    'Paused: the change has cost {{spent}}, over its budget of {{budget}}. Resume to allow {{more}} more',
  plan_unusable: 'Held until this is fixed: {{problem}}',
  needs_consent: 'Held until you approve the changed commands',
  branch_checked_out:
    'Cannot merge while {{branch}} is checked out in {{folder}}. Switch away from it, then retry',

  merged: 'Merged',
  failed_elsewhere: 'Failed on {{host}}: {{why}}',
  passed: 'Passed, and ready for your review',
  accepted: 'Merged on an override by {{by}}',
  overruled: 'Merged after {{by}} overruled the supervisor',
  unproved: 'Marked completed, but not merged by Wavedeck',
  draft_ready: 'The draft is ready for your approval',
  draft_invalid: 'Still not usable after {{tries}} tries: {{why}}',
  gate_failed: 'Fell short in round {{round}}: {{why}}',
  supervisor_exhausted: 'Still refused after {{count}} reviews: {{feedback}}',
  supervisor_repeating: 'Refused twice for the same thing: {{feedback}}',
  supervisor_silent: 'Not approved, for want of a verdict from the supervisor. {{why}}',
  crashed: 'Crashed {{times}} times, last with {{exit}}',
  timed_out: 'Timed out after {{limit}} of work. Its work is kept',
  error: '{{message}}',
} as const satisfies Record<ReasonCode, string>

type Placeholders<Text> = Text extends `${string}{{${infer Name}}}${infer Rest}`
  ? Name | Placeholders<Rest>
  : never

type Values<Code extends ReasonCode> = [Placeholders<(typeof TEXTS)[Code]>] extends [never]
  ? []
  : [values: Record<Placeholders<(typeof TEXTS)[Code]>, string | number>]

/** The compiler checks that each of the text's placeholders is given. */
export function reason<Code extends ReasonCode>(code: Code, ...[given]: Values<Code>): Reason {
  const values = given ?? {}
  return { code, values, text: fillTemplate(TEXTS[code], values) }
}
