import fs from 'node:fs'
import path from 'node:path'
import { unlessMissing } from '../system/files'
import type { Conversation } from './conversation'
import { resource } from './resources'

export const TASK_FILE = '.wavedeck/task.md'

export interface StepContext {
  worktree: string
  conversation: Conversation
  /** Whether a person is there to answer. */
  interactive: boolean
}

export interface ToolCall {
  tool: string
  input: Record<string, unknown>
  text?: string
}

/**
 * Returns the tool call for one piece of work, or nothing once it is done. A step looks at the
 * worktree and the conversation, not at a counter, so an agent that was stopped, resumed or
 * restarted continues from the right place.
 */
export type Step = (context: StepContext) => ToolCall | undefined

const contentOf = ({ worktree }: StepContext, file: string) =>
  unlessMissing(() => fs.readFileSync(path.join(worktree, file), 'utf8'))

/** Reads a file once in the conversation. */
export function read(file: string, text?: string): Step {
  return ({ worktree, conversation }) => {
    const file_path = path.join(worktree, file)
    const isRead = conversation.calls.some((call) => call.input.file_path === file_path)
    return isRead ? undefined : { text, tool: 'Read', input: { file_path } }
  }
}

/** Writes a file from `resources/demo/work`. `fill` completes one that has blanks. */
export function write(
  file: string,
  text: string,
  fill?: (draft: string, context: StepContext) => string,
): Step {
  return (context) => {
    if (contentOf(context, file) !== undefined) return undefined
    const draft = resource(`work/${file}`)
    const content = fill ? fill(draft, context) : draft
    return { text, tool: 'Write', input: { file_path: path.join(context.worktree, file), content } }
  }
}

export function edit(file: string, change: { from: string; to: string }, text?: string): Step {
  return (context) => {
    if (!contentOf(context, file)?.includes(change.from)) return undefined
    const file_path = path.join(context.worktree, file)
    // Claude Code refuses to edit a file that has changed since it last looked.
    const lastLook = context.conversation.turn.findLast(
      (call) => call.input.file_path === file_path,
    )
    if (!lastLook || lastLook.failed) return { tool: 'Read', input: { file_path } }
    const input = { file_path, old_string: change.from, new_string: change.to }
    return { text, tool: 'Edit', input }
  }
}

/** Ticks the box whose item starts with `words`. */
export function tick(words: string, text?: string): Step {
  return edit(TASK_FILE, { from: `- [ ] ${words}`, to: `- [x] ${words}` }, text)
}

/** Runs a command until it succeeds. `description` tells two runs of one command apart. */
export function run(command: string, description: string, { mayFail = false } = {}): Step {
  return ({ conversation }) => {
    const hasRun = conversation.calls.some(
      (call) => call.input.description === description && (mayFail || !call.failed),
    )
    return hasRun ? undefined : { tool: 'Bash', input: { command, description } }
  }
}

/** Skips `step` once `file` exists, since the step only prepares for writing it. */
export function before(file: string, step: Step): Step {
  return (context) => (contentOf(context, file) === undefined ? step(context) : undefined)
}
