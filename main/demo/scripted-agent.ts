import { isDeepStrictEqual } from 'node:util'
import { readConversation, type Conversation } from './conversation'
import type { Answer } from './model-response'
import type { Message } from './scripted-model'
import { read, TASK_FILE, type StepContext, type Step, type ToolCall } from './steps'
import { taskScripts } from './task-scripts'

const TASK_PROMPT = /\[Wavedeck\] Task ([\w-]+)/
const TASK_FILE_PATH = /`(\/[^`]*)\/\.wavedeck\/task\.md`/
const SENT_BACK = '[Wavedeck] Your work was sent back'
const MAX_TRIES = 2

const NO_SCRIPT = "The model here is scripted, and knows only the six tasks of the demo's own plan."
const CANNOT_READ = 'The model here is scripted, so I cannot act on what you typed.'

/** What the demo's model says next, given a conversation of Claude Code's. */
export function nextAnswer(messages: Message[], { interactive }: { interactive: boolean }): Answer {
  const conversation = readConversation(messages)
  const prompts = conversation.prompts.join('\n')
  const script = taskScripts.get(TASK_PROMPT.exec(prompts)?.[1] ?? '')
  const worktree = TASK_FILE_PATH.exec(prompts)?.[1]
  if (!script || !worktree) return { text: NO_SCRIPT }

  const rework = prompts.includes(SENT_BACK) ? script.rework : undefined
  const steps = [read(TASK_FILE, "I'll read the task."), ...script.steps, ...(rework?.steps ?? [])]
  const call = firstOpenStep(steps, { worktree, conversation, interactive })
  if (call && keepsFailing(call, conversation)) {
    return { text: `${call.tool} failed twice, and my script has no other way. I have stopped.` }
  }

  const answer = call ?? { text: (rework ?? script).summary }
  if (!userJustSpoke(conversation)) return answer
  return { ...answer, text: `${CANNOT_READ} ${answer.text ?? 'I will go on with the task.'}` }
}

function firstOpenStep(steps: Step[], scene: StepContext): ToolCall | undefined {
  for (const step of steps) {
    const call = step(scene)
    if (call) return call
  }
  return undefined
}

function keepsFailing({ input }: ToolCall, { turn }: Conversation): boolean {
  const failures = turn.filter((call) => call.failed && isDeepStrictEqual(call.input, input))
  return failures.length >= MAX_TRIES
}

function userJustSpoke({ prompts, turn }: Conversation): boolean {
  return turn.length === 0 && !prompts.at(-1)?.includes('[Wavedeck]')
}
