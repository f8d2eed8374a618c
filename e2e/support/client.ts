import { once } from 'node:events'
import { expect } from '@playwright/test'
import { Terminal } from '@xterm/headless'
import { JSONRPCClient } from 'json-rpc-2.0'
import WebSocket from 'ws'
import { englishJson } from '../../preload/contract/messages/render'
import { CHANGE } from './repository'
import type { Sandbox } from './sandbox'

/** A window without a screen: it speaks the contract through `wavedeck serve`, about one change, and reads messages in English. */
export class Client {
  /** Every reason that each task has shown, in order. */
  readonly history = new Map<string, string[]>()
  private readonly rpc = new JSONRPCClient((request) => this.socket.send(JSON.stringify(request)))
  private readonly screens = new Map<string, Terminal>()

  private constructor(
    private readonly socket: WebSocket,
    private readonly target: { project: string; change: string },
  ) {
    socket.on('message', (data) => this.receive(JSON.parse(englishJson(JSON.parse(String(data))))))
    socket.on('error', () => socket.terminate())
  }

  static async open(sandbox: Sandbox, { repo = sandbox.repo, change = CHANGE } = {}) {
    const server = sandbox.start(['serve', '--port', '0'], { cwd: repo.path })
    const url = new URL((await server.printed(/http:\S+\n/)).trim())
    const socket = new WebSocket(`ws://${url.host}${url.pathname}socket`, { origin: url.origin })
    sandbox.onDispose(() => socket.terminate())
    await once(socket, 'open')
    const client = new Client(socket, { project: repo.path, change })
    await client.call('project.get')
    return client
  }

  /** The project and the change are filled in. A failure throws its problems' messages. */
  async call(method: string, params = {}) {
    const reply = await this.rpc.request(method, { ...this.target, ...params })
    if (reply.ok) return reply.result
    throw new Error(reply.problems.map((each) => `${each.code}: ${each.message}`).join('\n'))
  }

  async approve(): Promise<void> {
    await this.call('consent.grant', { items: await this.call('consent.list') })
  }

  /** Approves what the change runs, and starts it. */
  async run(): Promise<void> {
    await this.approve()
    await this.call('run.start')
  }

  async change() {
    const { changes, agents } = await this.call('project.get')
    return [...changes, ...agents].find(({ name }) => name === this.target.change)
  }

  /** Waits for the next event. */
  async changes(): Promise<void> {
    await once(this.socket, 'message')
  }

  async task(id: string) {
    return (await this.change()).tasks.find((task) => task.id === id)
  }

  /** Waits until a task shows a reason with this code, and gives the task. */
  async reaches(id: string, code: string) {
    let task
    const shown = async () => {
      task = await this.task(id)
      return `${task.reason.code}: ${task.reason.text}`
    }
    await expect
      .poll(shown, { intervals: [50, 100], timeout: 40_000 })
      .toMatch(new RegExp(`^${code}:`))
    return task
  }

  /** Presses keys in a task's terminal. */
  async type(task: string, data: string): Promise<void> {
    await this.call('terminal.input', { terminal: await this.terminalOf(task), data })
  }

  /** Waits until a task's terminal shows some text. */
  async sees(task: string, text: string): Promise<void> {
    await this.seesIn(await this.terminalOf(task), text)
  }

  /** What a task's terminal shows, once `sees` has looked at it. */
  async screen(task: string): Promise<string> {
    return this.textOf(await this.terminalOf(task))
  }

  async seesIn(terminal: string, text: string): Promise<void> {
    if (!this.screens.has(terminal)) await this.call('terminal.attach', { terminal })
    await expect.poll(() => this.textOf(terminal), { intervals: [50, 100] }).toContain(text)
  }

  private async terminalOf(task: string): Promise<string> {
    const { project } = await this.call('project.get')
    return project.terminals.find((each) => each.kind === 'agent' && each.task === task).id
  }

  private textOf(terminal: string): string {
    const buffer = this.screens.get(terminal)?.buffer.active
    const rows = Array.from({ length: buffer?.length ?? 0 }, (_, row) => buffer.getLine(row))
    return rows.map((row) => row.translateToString(true)).join('\n')
  }

  private receive(message): void {
    if ('id' in message) return this.rpc.receive(message)
    const { type, terminal, cols, rows, data, offset, view } = message.params
    if (type === 'terminal.snapshot')
      this.screens.set(terminal, new Terminal({ cols, rows, allowProposedApi: true }))
    if (terminal)
      this.screens
        .get(terminal)
        .write(data, () => void this.call('terminal.ack', { terminal, offset }).catch(() => {}))
    if (type !== 'change.updated' || view.name !== this.target.change) return
    for (const task of view.tasks) {
      const codes = this.history.get(task.id) ?? []
      if (codes.at(-1) !== task.reason.code) this.history.set(task.id, [...codes, task.reason.code])
    }
  }
}
