import fs from 'node:fs'
import path from 'node:path'
import { textOf, type ModelReply, type ModelRequest } from '../../main/demo/scripted-model'
import { projectRoot } from './build'
import type { Sandbox } from './sandbox'

export const bash = (command: string): ModelReply => ({ tool: 'Bash', input: { command } })
export const say = (text: string): ModelReply => ({ text })

const TICK_ALL = `perl -pi -e 's/^- \\[ \\]/- [x]/' "$WAVEDECK_TASK_FILE"`
/** Writes `<task>.txt` and ticks every box. */
export const FINISH = bash(`echo done > "$WAVEDECK_TASK_ID.txt" && ${TICK_ALL}`)

/** Without the sandbox, Claude Code asks before it runs a command. */
export const UNSANDBOXED = { agents: { default: 'claude', sandbox: false } }

export function claudeConfig(common: object = { allow: ['Bash'] }, more: object = {}) {
  return { config: { agents: { default: 'claude' }, subagent: { common }, ...more } }
}

export function taskOf({ history }: ModelRequest): string {
  return /([\w@-]+)\/\.wavedeck\/task\.md/.exec(history)?.[1]
}

/** What was typed or sent to the agent, without tool results. */
export function promptsOf({ messages }: ModelRequest): string {
  return messages
    .filter(({ role }) => role === 'user')
    .map(({ content }) => textOf(content))
    .join('\n')
}

type Step = ModelReply | ((request: ModelRequest) => ModelReply | Promise<ModelReply>)

/** A model that answers each task's requests with that task's steps, in order, and then says "Done." */
export class StepModel {
  readonly requests: ModelRequest[] = []

  constructor(private readonly steps: Record<string, Step[]>) {}

  readonly script = (request: ModelRequest) => {
    const step = this.steps[taskOf(request)]?.[this.of(taskOf(request)).length] ?? say('Done.')
    this.requests.push(request)
    return typeof step === 'function' ? step(request) : step
  }

  of(task: string): ModelRequest[] {
    return this.requests.filter((request) => taskOf(request) === task)
  }

  last(task: string): ModelRequest {
    return this.of(task).at(-1)
  }
}

/** A step that the model is still thinking about until the test calls `release`. */
export function heldStep(reply: ModelReply) {
  let release: () => void
  let arrive: () => void
  const released = new Promise<void>((resolve) => (release = resolve))
  const reached = new Promise<void>((resolve) => (arrive = resolve))
  const step = async () => {
    arrive()
    await released
    return reply
  }
  return { step, reached, release }
}

/** For tests of what an agent says and asks. Work that changes nothing would not pass the gate. */
export function giveClaudeWork(sandbox: Sandbox): void {
  beforeClaudeStarts(sandbox, '[ -z "$WAVEDECK_TASK_ID" ] || echo work > "$WAVEDECK_TASK_ID.work"')
}

/** Runs shell code before each start of the real Claude Code. `$settings` names our settings file. */
export function beforeClaudeStarts(sandbox: Sandbox, code: string): void {
  const wrapper = path.join(sandbox.bin, 'claude')
  const real = path.join(projectRoot, 'node_modules/.bin/claude')
  const script = `#!/bin/sh\ncase "$1" in --settings=*) settings=\${1#--settings=}\n${code}\n;; esac\nexec "${real}" "$@"\n`
  fs.rmSync(wrapper)
  fs.writeFileSync(wrapper, script, { mode: 0o755 })
}
