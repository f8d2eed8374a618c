import type { Reason } from '#contract/reason'
import { reason } from '../../system/reason'
import { oneLine } from '../../system/text'
import { MESSAGE_PREFIX } from '../adapter'
import { isOutOfCredit } from '../out-of-credit'
import { describeDialog } from './dialog'
import type { Hook, HookOf } from './hooks/hook-payload'
import { hasUnsentInput, NO_INPUT, typeInto, type TypedInput } from './typed-input'

export type Phase =
  /** No hook has come yet. */
  | { name: 'launching'; dialog: 'none' | 'open' | 'closed'; overdue: boolean }
  /** A message of ours is typed, and not yet acknowledged. */
  | { name: 'sending' }
  /** A slash command of the user's runs. Unless it starts a turn, what was `before` goes on after it. */
  | { name: 'command'; text: string; before: Phase; isMenuOpen: boolean }
  | { name: 'working' }
  /** The turn ended with background work still running. Its result will start another turn. */
  | { name: 'background'; what: string; message: string; onlyShells: boolean; overdue: boolean }
  | { name: 'stopped'; message: string }
  /** At its prompt, until a person does something. */
  | { name: 'waiting'; reason: Reason }
  | { name: 'limited'; message: string }

interface Dialog {
  /** Empty for a dialog that came with no permission request. */
  id: string
  /** The agent and tool whose result closes it. */
  key: string
  reason: Reason
  /** Claude Code said that it is still showing. */
  confirmed: boolean
  /** It was allowed through its hook, and is here only until its tool's result comes. */
  allowed?: boolean
}

/** Everything that we know of one running Claude Code. */
export interface Conversation {
  id: string | null
  phase: Phase
  dialogs: Dialog[]
  /** Claude Code's own busy mark, from the terminal's title. Null if it sets none. */
  busy: boolean | null
  wasEverBusy: boolean
  takenOver: boolean
  input: TypedInput
  /** `/clear` has ended the conversation that `id` names, and no prompt has begun the next. */
  isCleared: boolean
  /** The user is closing it. */
  quitting: boolean
}

export type Signal =
  | { type: 'hook'; hook: Hook }
  | { type: 'unreadable_hook' }
  | { type: 'title'; title: string }
  | { type: 'keys'; keys: string }
  /** Nothing has been heard for longer than a hook takes to arrive. */
  | { type: 'silence' }
  /** The same, for longer than a busy machine explains. */
  | { type: 'long_silence' }
  | { type: 'startup_screen'; hasDialog: boolean }
  | { type: 'sent' }
  | { type: 'commanded'; text: string; before: Phase }
  | { type: 'command_settled'; isMenuOpen: boolean }
  | { type: 'asked'; question: string }
  | { type: 'answered'; dialog: string; allowed: boolean }
  | { type: 'handed_back' }

export const NEW_CONVERSATION: Conversation = {
  id: null,
  phase: { name: 'launching', dialog: 'none', overdue: false },
  dialogs: [],
  busy: null,
  wasEverBusy: false,
  takenOver: false,
  input: NO_INPUT,
  isCleared: false,
  quitting: false,
}

/** Esc and Ctrl+C. */
const INTERRUPT_KEYS = ['\x1b', '\x03']

const WORKING: Phase = { name: 'working' }
const waiting = (reason: Reason): Phase => ({ name: 'waiting', reason })

/**
 * The reducer. Hooks are the main source of truth, and the title is used only to detect a missed
 * hook.
 */
export function advance(now: Conversation, signal: Signal): Conversation {
  switch (signal.type) {
    case 'hook':
      return afterHook(now, signal.hook)
    case 'unreadable_hook':
      return { ...now, phase: waiting(reason('unknown')) }
    case 'title':
      return afterTitle(now, signal.title)
    case 'keys':
      // Keys that answer a dialog never reach the prompt box.
      if (openDialog(now) || now.phase.name === 'launching') return now
      if (now.phase.name === 'command' && now.phase.isMenuOpen) return now
      if (interruptsReview(now, signal.keys))
        return { ...now, phase: waiting(reason('interrupted')) }
      return { ...now, input: typeInto(now.input, signal.keys) }
    case 'silence':
      return { ...now, phase: afterSilence(now) }
    case 'long_silence':
      return { ...now, phase: afterLongSilence(now) }
    case 'startup_screen': {
      const { phase } = now
      if (phase.name !== 'launching' || signal.hasDialog === (phase.dialog === 'open')) return now
      const dialog = signal.hasDialog ? 'open' : 'closed'
      return { ...now, phase: { ...phase, dialog, overdue: false } }
    }
    case 'sent':
      return { ...now, phase: { name: 'sending' }, dialogs: [] }
    case 'commanded': {
      const { text, before } = signal
      return { ...now, phase: { name: 'command', text, before, isMenuOpen: false } }
    }
    case 'command_settled': {
      const { phase } = now
      if (phase.name !== 'command' || (signal.isMenuOpen && phase.isMenuOpen)) return now
      return { ...now, phase: signal.isMenuOpen ? { ...phase, isMenuOpen: true } : phase.before }
    }
    case 'asked':
      return { ...now, phase: waiting(reason('question', { question: signal.question })) }
    case 'answered': {
      const dialogs = now.dialogs.flatMap((dialog) => {
        if (dialog.id !== signal.dialog) return dialog
        return signal.allowed ? { ...dialog, allowed: true } : []
      })
      return { ...now, dialogs }
    }
    case 'handed_back': {
      const { phase } = now
      const isDone = phase.name === 'background' && phase.overdue
      return {
        ...now,
        takenOver: false,
        input: NO_INPUT,
        phase: isDone ? { name: 'stopped', message: phase.message } : phase,
      }
    }
  }
}

/** An approval sends no hook, but the title turns busy when the tool starts. */
export function openDialog({ dialogs, busy }: Conversation): Dialog | undefined {
  return dialogs.findLast(({ confirmed, allowed }) => !allowed && (confirmed || !busy))
}

/** While its turn is being reviewed, Claude Code is idle and sends no hook for an interrupt. */
function interruptsReview({ phase, takenOver, input }: Conversation, keys: string): boolean {
  return (
    phase.name === 'stopped' &&
    !takenOver &&
    !hasUnsentInput(input) &&
    INTERRUPT_KEYS.includes(keys)
  )
}

function afterHook(now: Conversation, hook: Hook): Conversation {
  // A subagent goes on after the main turn has ended, and says nothing about that turn.
  const phaseAfterTool = hook.agent_id && now.phase.name !== 'stopped' ? now.phase : WORKING
  switch (hook.hook_event_name) {
    case 'UserPromptSubmit':
      return afterPrompt(now, hook)
    case 'PreToolUse':
      return { ...now, phase: phaseAfterTool }
    case 'PermissionRequest': {
      const [key, reason] = [dialogKey(hook), describeDialog(hook)]
      const dialog = { id: hook.id, key, reason, confirmed: false }
      return { ...now, dialogs: [...now.dialogs, dialog] }
    }
    case 'PostToolUse':
    case 'PostToolUseFailure': {
      const closed = now.dialogs.find(({ key }) => key === dialogKey(hook))
      return { ...now, dialogs: now.dialogs.filter((dialog) => dialog !== closed) }
    }
    case 'Notification':
      return afterNotification(now, hook)
    case 'Stop': {
      const phase = afterStop(hook)
      const dialogs = phase.name === 'background' ? now.dialogs.filter(isFromSubagent) : []
      return { ...now, phase, dialogs }
    }
    case 'StopFailure': {
      // A person who has taken over decides for themselves what comes after a limit.
      const isLimit =
        hook.error === 'rate_limit' && !now.takenOver && !isOutOfCredit(hook.last_assistant_message)
      const limited: Phase = { name: 'limited', message: hook.last_assistant_message }
      return { ...now, phase: isLimit ? limited : waiting(describeFailure(hook)), dialogs: [] }
    }
    case 'Interrupt':
      return { ...now, phase: waiting(reason('interrupted')), dialogs: [] }
    case 'PostCompact':
      return now
    case 'SessionEnd':
      if (hook.reason === 'clear') return { ...now, isCleared: true }
      return { ...now, quitting: hook.reason === 'prompt_input_exit' }
  }
}

function afterPrompt(
  now: Conversation,
  { prompt, session_id: id }: HookOf<'UserPromptSubmit'>,
): Conversation {
  const { phase } = now
  const next = { ...now, id, isCleared: false, phase: WORKING }
  const isOurs =
    now.id === null ||
    (phase.name === 'command' && prompt.includes(phase.text.split(/\s/, 1)[0] ?? '')) ||
    prompt
      .replace(/^\s*<pasted_content[^>]*>/, '')
      .trimStart()
      .startsWith(MESSAGE_PREFIX)
  if (isOurs || prompt.startsWith('<task-notification>')) return next
  const isAnswer = phase.name === 'waiting' && phase.reason.code === 'question'
  return { ...next, input: NO_INPUT, takenOver: now.takenOver || !isAnswer }
}

function afterStop(hook: HookOf<'Stop'>): Phase {
  const { background_tasks: tasks, last_assistant_message: message } = hook
  const live = tasks.filter(({ status }) => !['completed', 'failed', 'killed'].includes(status))
  if (live.length === 0) return { name: 'stopped', message }
  const what = oneLine(live.map(({ description, type }) => description || type).join(', '))
  const onlyShells = live.every(({ type }) => type !== 'subagent')
  return { name: 'background', what, message, onlyShells, overdue: false }
}

function afterNotification(
  now: Conversation,
  { notification_type: type, message }: HookOf<'Notification'>,
): Conversation {
  const { phase, dialogs } = now
  // A dev server never reports back, so after a minute of idleness a person is asked.
  if (type === 'idle_prompt' && phase.name === 'background' && phase.onlyShells) {
    return { ...now, phase: { ...phase, overdue: true } }
  }
  if (!['permission_prompt', 'agent_needs_input', 'elicitation_dialog'].includes(type)) return now
  // For some dialogs, this notification is the only sign.
  const showing = dialogs.findLast(({ allowed }) => !allowed) ?? {
    id: '',
    key: '',
    reason: reason('question', { question: oneLine(message) }),
  }
  return {
    ...now,
    dialogs: [...dialogs.filter((dialog) => dialog !== showing), { ...showing, confirmed: true }],
  }
}

function describeFailure(hook: HookOf<'StopFailure'>): Reason {
  const { error, last_assistant_message: message } = hook
  if (error === 'authentication_failed') return reason('logged_out')
  const values = { message: oneLine(message.replace(/^API Error: /, '')) || error }
  const wantsPayment = error === 'billing_error' || isOutOfCredit(message)
  return reason(wantsPayment ? 'out_of_credit' : 'api_error', values)
}

function afterTitle(now: Conversation, title: string): Conversation {
  // The title starts with ✳ when idle or waiting, and with a frame of a spinner when busy.
  const mark = /^([^\p{L}\p{N}\s]) /u.exec(title)?.[1]
  const busy = mark === undefined ? null : mark !== '✳'
  if (busy === now.busy) return now
  if (!busy) return { ...now, busy }
  const dialogs = now.dialogs
    .filter(({ key }) => key !== '')
    .map((dialog) => ({ ...dialog, confirmed: false }))
  const wasIdle = now.phase.name === 'waiting' && now.phase.reason.code === 'idle'
  return { ...now, busy, wasEverBusy: true, dialogs, phase: wasIdle ? WORKING : now.phase }
}

function afterSilence({ phase, busy, wasEverBusy, dialogs }: Conversation): Phase {
  switch (phase.name) {
    case 'launching':
      // If it has been through a turn without sending any hook, its hooks are broken.
      return wasEverBusy && !busy ? waiting(reason('unknown')) : phase
    case 'working':
      return busy === false && dialogs.length === 0 ? waiting(reason('idle')) : phase
    default:
      return phase
  }
}

function afterLongSilence({ phase, wasEverBusy }: Conversation): Phase {
  if (phase.name === 'launching' && !wasEverBusy) return { ...phase, overdue: true }
  return ['launching', 'sending'].includes(phase.name) ? waiting(reason('unknown')) : phase
}

function dialogKey(hook: { agent_id?: string; tool_name: string }): string {
  return `${hook.agent_id ?? ''}/${hook.tool_name}`
}

function isFromSubagent({ key }: Dialog): boolean {
  return key !== '' && !key.startsWith('/')
}
