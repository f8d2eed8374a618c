import assert from 'node:assert/strict'
import { dialogSchema } from '#contract/dialog'
import { reasonSchema } from '#contract/reason'
import { activityOf } from '../../../../main/agents/claude/activity'
import { advance, NEW_CONVERSATION } from '../../../../main/agents/claude/conversation'
import { dialogFor, questionsAsked, toolUseOf } from '../../../../main/agents/claude/dialog'
import { parseHook } from '../../../../main/agents/claude/hooks/hook-payload'
import { guardLead } from '../../../../main/agents/claude/hooks/lead-guard'
import { logLineFor } from '../../../../main/agents/claude/hooks/log-lines'
import { codexEvents } from '../../../../main/agents/codex/events'
import { reportSchema } from '../../../../main/agents/headless/protocol'
import { isCovered } from '../../../../main/agents/permission-rules'
import { closingQuestion } from '../../../../main/agents/endings/closing-question'
import { resetTimeIn } from '../../../../main/agents/reset-time'
import { mutateJson, mutateText } from '../mutate'
import { samplesOf } from '../target'

const READERS = { codex: () => codexEvents }
const AGENTS = ['claude', 'claude', ...Object.keys(READERS)]
const LINES = Object.fromEntries(
  AGENTS.map((agent) => [agent, samplesOf(agent).join('').trim().split('\n')]),
)
const WORKTREE = '/no/such/worktree'

/** What else reaches a conversation between its hooks. */
function otherSignal(random) {
  return random.pick([
    { type: 'title', title: mutateText(random.pick(['✳ Tags', '⠐ Tags']), random) },
    { type: 'keys', keys: mutateText('yes\x7f\x1b[200~a b\x1b[201~\x1b[A\x15\r', random) },
    { type: 'silence' },
    { type: 'sent' },
    { type: 'handed_back' },
  ])
}

export const hooks = {
  generate(random) {
    const agent = random.pick(AGENTS)
    const steps = random.some(8, () => {
      if (agent === 'claude' && random.oneIn(5)) return otherSignal(random)
      const line = random.pick(LINES[agent])
      if (random.oneIn(6)) return mutateText(line, random, LINES[agent])
      return mutateJson(JSON.parse(line), random)
    })
    return { agent, steps }
  },

  check: ({ agent, steps }) =>
    agent === 'claude' ? followHooks(steps) : followEvents(READERS[agent](), steps),
}

function followHooks(steps) {
  let conversation = NEW_CONVERSATION
  let understood = false
  for (const step of steps) {
    const signal = typeof step === 'string' ? signalOf(step) : step
    understood ||= signal.type === 'hook'
    conversation = advance(conversation, signal)
    const activity = activityOf(conversation)
    if (activity.kind === 'active') reasonSchema.parse(activity.reason)
    if (activity.kind === 'turn_ended') closingQuestion(activity.message)
    if (conversation.phase.name === 'limited') assertTime(resetTimeIn(conversation.phase.message))
  }
  return understood
}

function signalOf(body) {
  const hook = parseHook(body)
  if (!hook) return { type: 'unreadable_hook' }
  logLineFor(hook)
  if (hook.hook_event_name === 'PreToolUse') {
    guardLead(hook)
    questionsAsked(hook.tool_input)
  }
  if (hook.hook_event_name === 'PermissionRequest') {
    const use = toolUseOf(hook, WORKTREE)
    dialogSchema.optional().parse(dialogFor(hook.id, use))
    isCovered(use, ['Bash(npm test *)', 'Edit(./**)'])
  }
  return { type: 'hook', hook }
}

function followEvents(reader, lines) {
  const events = lines.flatMap((line) => [...reader.output(line), ...(reader.log?.(line) ?? [])])
  for (const event of events) {
    // The console passes these on as JSON, and the engine must be able to read them.
    if (event.type === 'usage') reportSchema.parse(JSON.parse(JSON.stringify(event)))
    if (event.type === 'failed') assertTime(event.failure.resetsAt)
    if (event.type === 'message') closingQuestion(event.text)
  }
  return events.length > 0
}

function assertTime(time) {
  assert(time === null || !Number.isNaN(new Date(time).getTime()), 'A reset time is no date')
}
