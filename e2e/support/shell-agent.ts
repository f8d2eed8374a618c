import fs from 'node:fs'
import path from 'node:path'
import { expect } from '@playwright/test'

/** Task scripts are sourced, so they can call these functions, and `exit` ends the agent. */
const AGENT = String.raw`
folder=$(dirname "$0")

tick() {
  awk -v words="$1" '/^ *- \[ \]/ && (words == "" || index($0, words)) { sub(/\[ \]/, "[x]") } 1' \
    "$WAVEDECK_TASK_FILE" > "$folder/$$.ticked"
  cat "$folder/$$.ticked" > "$WAVEDECK_TASK_FILE"
}

hold() {
  signal=$1
  [ -n "$signal" ] || signal=$WAVEDECK_TASK_ID
  : > "$folder/$signal.holding"
  until [ -e "$folder/$signal.released" ]; do sleep 0.05; done
}

record() {
  printf '%s\t%s\t%s\t%s\t%s\n' "$1" "$WAVEDECK_TASK_ID" "$WAVEDECK_ATTEMPT" "$$" "$PWD" >> "$folder/events"
}

record start
[ ! -e "$folder/$WAVEDECK_TASK_ID.sh" ] || . "$folder/$WAVEDECK_TASK_ID.sh"
echo "$WAVEDECK_TASK_ID" > "$WAVEDECK_TASK_ID.txt"
tick
record end
`

export interface AgentEvent {
  /** `start`, `end`, or a word that a script gave to `record`. */
  kind: string
  task: string
  attempt: number
  pid: number
  worktree: string
}

/** A custom agent that runs a task's script, writes `<task>.txt`, and ticks every box. */
export class ShellAgent {
  readonly command: string[]

  constructor(private readonly folder: string) {
    fs.mkdirSync(folder, { recursive: true })
    fs.writeFileSync(this.file('agent.sh'), AGENT)
    this.command = ['sh', this.file('agent.sh')]
  }

  /**
   * Sets the shell code that runs first, in the worktree, each time the agent starts on `task`.
   * `exit 0` ends the turn there, with nothing more written or ticked. It may call:
   * - `tick [words]`, which ticks the boxes whose text holds the words, or all of them;
   * - `hold [signal]`, which waits for `release(signal)`. The signal defaults to the task's id;
   * - `record <kind>`, which adds to `events()`.
   */
  setScript(task: string, script: string): void {
    fs.writeFileSync(this.file(`${task}.sh`), `${script}\n`)
  }

  /** Shell code that does what `hold` does, for a check or a Git hook. */
  holdCommand(signal: string): string {
    const file = this.file(signal)
    return `: > '${file}.holding'; until [ -e '${file}.released' ]; do sleep 0.05; done`
  }

  /** Waits until an agent has reached `hold`. */
  async holding(signal: string): Promise<void> {
    const message = `an agent reaches "hold ${signal}"`
    await expect.poll(() => fs.existsSync(this.file(`${signal}.holding`)), { message }).toBe(true)
  }

  /** Lets agents past `hold`, now and from now on. */
  release(...signals: string[]): void {
    for (const signal of signals) fs.writeFileSync(this.file(`${signal}.released`), '')
  }

  /** What every agent did, in order. */
  events(): AgentEvent[] {
    if (!fs.existsSync(this.file('events'))) return []
    const lines = fs.readFileSync(this.file('events'), 'utf8').split('\n').filter(Boolean)
    return lines.map((line) => {
      const [kind, task, attempt, pid, worktree] = line.split('\t')
      return { kind, task, attempt: Number(attempt), pid: Number(pid), worktree }
    })
  }

  /** Each start of the agent, on one task or on any. */
  starts(task?: string): AgentEvent[] {
    const starts = this.events().filter((event) => event.kind === 'start')
    return task ? starts.filter((event) => event.task === task) : starts
  }

  /** The most agents that were between their start and their end at one time. */
  mostAtOnce(): number {
    let working = 0
    const change = { start: 1, end: -1 }
    return Math.max(0, ...this.events().map(({ kind }) => (working += change[kind] ?? 0)))
  }

  private file(name: string): string {
    return path.join(this.folder, name)
  }
}
