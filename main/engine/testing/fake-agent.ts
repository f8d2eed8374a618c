import fs from 'node:fs'
import path from 'node:path'
import { Emitter } from '../../system/lifecycle'
import { reason } from '../../system/reason'
import { writeFile } from '../../system/testing/scratch'

const WORKING = { kind: 'active', state: 'running', reason: reason('working') }

/** An agent's session with no program behind it. The test plays the agent. */
export class FakeAgent {
  activity = WORKING
  dialog = undefined
  isEnded = false
  /** Its first prompt, and every message after it. */
  readonly heard: string[]
  readonly conversation: string
  private readonly changed = new Emitter()
  readonly onDidChange = this.changed.event

  constructor(readonly launch) {
    this.heard = [launch.prompt]
    this.conversation = launch.conversation ?? crypto.randomUUID()
  }

  get task(): string {
    return this.launch.environment.WAVEDECK_TASK_ID
  }

  get brief(): string {
    return fs.readFileSync(this.launch.taskFile, 'utf8')
  }

  get takesMessage(): boolean {
    return this.activity.state === 'waiting_input' && !this.dialog
  }

  /** A file that is null is deleted. */
  write(files) {
    for (const [file, content] of Object.entries(files)) {
      const target = path.join(this.launch.cwd, file)
      if (content === null) fs.rmSync(target, { recursive: true })
      else writeFile(target, content)
    }
  }

  /** Writes the files, ticks every box and ends its turn. */
  finish(files = { [`${this.task}.txt`]: 'done\n' }, message = 'Done.') {
    this.write(files)
    fs.writeFileSync(this.launch.taskFile, this.brief.replaceAll('- [ ]', '- [x]'))
    this.endTurn(message)
  }

  endTurn(message) {
    this.become({ kind: 'turn_ended', message })
  }

  ask(question) {
    const questions = [{ question, multiSelect: false, options: [] }]
    this.dialog = { kind: 'question', id: crypto.randomUUID(), questions }
    this.awaitAnswer(question)
  }

  askPermission(what) {
    this.dialog = {
      kind: 'permission',
      id: crypto.randomUUID(),
      tool: 'Bash',
      detail: what,
      rule: null,
    }
    this.become({ ...WORKING, state: 'waiting_input', reason: reason('permission', { what }) })
  }

  spend(costUsd) {
    this.launch.onUsage({ inputTokens: 1, cachedTokens: 0, outputTokens: 1, costUsd })
  }

  crash() {
    this.become({ kind: 'crashed', exit: 'exit code 1' })
  }

  send(message) {
    this.heard.push(message)
    this.become(WORKING)
    return true
  }

  awaitAnswer(question) {
    this.become({ ...WORKING, state: 'waiting_input', reason: reason('question', { question }) })
    return true
  }

  proceed() {
    this.become(WORKING)
  }

  dispose() {
    this.isEnded = true
  }

  private become(activity) {
    this.activity = activity
    this.changed.fire()
  }
}
