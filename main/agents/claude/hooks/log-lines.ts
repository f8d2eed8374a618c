import { oneLine } from '../../../system/text'
import { describeToolUse } from '../dialog'
import type { Hook } from './hook-payload'

/**
 * Turns a hook into a line of the agent's log. Claude Code's own output redraws a screen, and is
 * unreadable as a log.
 */
export function logLineFor(hook: Hook): string | undefined {
  switch (hook.hook_event_name) {
    case 'UserPromptSubmit':
      return `> ${hook.prompt.replace(/<\/?pasted_content[^>]*>/g, '').trim()}`
    case 'PreToolUse':
      return `* ${describeToolUse(hook.tool_name, hook.tool_input)}`
    case 'PermissionRequest':
      return '  waits for an answer'
    case 'PostToolUseFailure':
      return '  failed'
    case 'Stop':
      return hook.last_assistant_message
    case 'StopFailure':
      return `! ${oneLine(hook.last_assistant_message)}`
    case 'Interrupt':
      return '! Interrupted'
    default:
      return undefined
  }
}

/** Logged, because the agent's state shows an unreadable hook only until the next one arrives. */
export function describeUnreadable(body: string): string {
  return `Error: a hook's payload ${body.trim() === '' ? 'was empty' : 'could not be read'}.`
}
