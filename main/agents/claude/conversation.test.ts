import { expect, test } from 'vitest'
import { activityOf } from './activity'
import { advance, NEW_CONVERSATION } from './conversation'
import { parseHook } from './hooks/hook-payload'

const hook = (name, fields = {}) => ({
  type: 'hook',
  hook: parseHook(JSON.stringify({ hook_event_name: name, ...fields })),
})
const prompt = (text) => hook('UserPromptSubmit', { prompt: text, session_id: 'abc' })
const keys = (pressed) => ({ type: 'keys', keys: pressed })
const busy = { type: 'title', title: '◐ Task' }
const idle = { type: 'title', title: '✳ Task' }
const silence = { type: 'silence' }
const longSilence = { type: 'long_silence' }
const screen = (hasDialog) => ({ type: 'startup_screen', hasDialog })
const limit = (message) =>
  hook('StopFailure', { error: 'rate_limit', last_assistant_message: message })
const stop = hook('Stop', { last_assistant_message: 'Done.' })
const bash = { tool_name: 'Bash', tool_input: { command: 'rm -r build' } }
const stopWith = (type) =>
  hook('Stop', { background_tasks: [{ type, status: 'running', description: 'job' }] })
const idleMinute = hook('Notification', { notification_type: 'idle_prompt' })
const started = [idle, busy, prompt('[Wavedeck] Task 01')]

function shown(signals) {
  const activity = activityOf(signals.reduce(advance, NEW_CONVERSATION))
  return activity.kind === 'active' ? `${activity.state} ${activity.reason.code}` : activity.kind
}

test.each([
  ['a start that is not acknowledged', [idle, busy], 'starting launching'],
  ['a slow start', [silence, idle, silence], 'starting launching'],
  ['a slow first hook', [idle, busy, silence], 'starting launching'],
  ['a start that never comes', [silence, longSilence], 'waiting_input not_started'],
  ['a dialog', [screen(true), silence, longSilence], 'waiting_input startup_dialog'],
  [
    'a slow start after a dialog',
    [screen(true), longSilence, screen(false), silence],
    'starting launching',
  ],
  ['work with no hooks', [idle, busy, idle, silence], 'waiting_input unknown'],
  ['long work with no hooks', [idle, busy, longSilence], 'waiting_input unknown'],
  [
    'an acknowledged prompt after a dialog',
    [screen(true), { type: 'keys', keys: '1' }, ...started, stop, idle],
    'turn_ended',
  ],
])('%s', (_name, signals, expected) => {
  expect(shown(signals)).toBe(expected)
})

test.each([
  ['a long tool call', [hook('PreToolUse', bash), silence], 'running working'],
  ['a stop', [stop, idle], 'turn_ended'],
  ['Esc during a review', [stop, idle, keys('\x1b')], 'waiting_input interrupted'],
  ['Ctrl+C that clears unsent input', [stop, idle, keys('a'), keys('\x03')], 'turn_ended'],
  ["a stop that a hook of the user's still holds", [stop], 'running working'],
  ['a stop where no title is set', [{ type: 'title', title: '' }, stop], 'turn_ended'],
  [
    'a permission prompt',
    [hook('PermissionRequest', bash), idle, silence],
    'waiting_input permission',
  ],
  ['an approved one', [hook('PermissionRequest', bash), idle, busy], 'running working'],
  [
    "one that outlasts a subagent's tool",
    [hook('PermissionRequest', bash), idle, hook('PostToolUse', { ...bash, agent_id: 'a' })],
    'waiting_input permission',
  ],
  [
    "a subagent's, after the turn",
    [hook('PermissionRequest', { ...bash, agent_id: 'a' }), stopWith('subagent'), idle],
    'waiting_input permission',
  ],
  [
    'a dialog with no hook of its own',
    [idle, hook('Notification', { notification_type: 'agent_needs_input' })],
    'waiting_input question',
  ],
  [
    'a refused permission',
    [hook('PermissionRequest', bash), idle, hook('Interrupt')],
    'waiting_input interrupted',
  ],
  ['an interrupt with no hook', [idle, silence], 'waiting_input idle'],
  ['a rate limit', [hook('StopFailure', { error: 'rate_limit' }), idle], 'rate_limited'],
  [
    'a lack of credit',
    [limit('API Error: Usage credits required for 1M context')],
    'waiting_input out_of_credit',
  ],
  ['credit that comes back', [limit("You're out of extra usage · resets 3pm")], 'rate_limited'],
  [
    'an API error',
    [hook('StopFailure', { error: 'server_error' }), idle],
    'waiting_input api_error',
  ],
  [
    'a lost login',
    [hook('StopFailure', { error: 'authentication_failed' })],
    'waiting_input logged_out',
  ],
  ['a hook that cannot be read', [{ type: 'unreadable_hook' }], 'waiting_input unknown'],
  ['a subagent at work', [stopWith('subagent'), idle, idleMinute], 'running background_work'],
  ['its result', [stopWith('subagent'), idle, prompt('<task-notification>'), stop], 'turn_ended'],
  ['a server left running', [stopWith('shell'), idle, idleMinute], 'waiting_input left_running'],
  [
    'the same, waved on',
    [stopWith('shell'), idle, idleMinute, { type: 'handed_back' }],
    'turn_ended',
  ],
  ["a prompt of the user's", [prompt('Use tabs'), stop, idle], 'waiting_input taken_over'],
  [
    'a prompt after an interrupt',
    [hook('Interrupt'), prompt('No, this way'), stop, idle],
    'waiting_input taken_over',
  ],
  ['an answer', [stop, { type: 'asked', question: '?' }, prompt('Blue'), stop, idle], 'turn_ended'],
  [
    'our own long message',
    [stop, { type: 'sent' }, prompt('\n\n<pasted_content id="1">\n[Wavedeck] Mend it'), stop, idle],
    'turn_ended',
  ],
  ['a message that is taken slowly', [stop, idle, { type: 'sent' }, silence], 'running working'],
  [
    'a message that was not taken',
    [stop, idle, { type: 'sent' }, longSilence],
    'waiting_input unknown',
  ],
])('after the first prompt, %s', (_name, signals, expected) => {
  expect(shown([...started, ...signals])).toBe(expected)
})

test.each(['', '{}', 'null', '{"hook_event_name":"Stop","background_tasks":7}'])(
  '%j is no hook',
  (body) => {
    expect(parseHook(body)).toBeUndefined()
  },
)
