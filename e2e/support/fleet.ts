import { expect } from '@playwright/test'
import type { Sandbox } from './sandbox'

/** The commands for agents, as a user types them in the sandbox's repository. */
export class Fleet {
  constructor(private readonly sandbox: Sandbox) {}

  /** Runs a command that must succeed, and gives what it printed. */
  async run(...args: string[]): Promise<string> {
    const { code, stdout, stderr } = await this.sandbox.run(args)
    expect(code, `wavedeck ${args.join(' ')}: ${stderr}`).toBe(0)
    return stdout
  }

  async json(...args: string[]) {
    return JSON.parse(await this.run(...args, '--json'))
  }

  /** `script` is for the shell agent. The result has the worktree as `files`. */
  async spawn(name: string, { script = '', prompt = `Work on ${name}`, flags = [] } = {}) {
    this.sandbox.agent.setScript(name, script)
    const agent = await this.json('spawn', prompt, '-n', name, ...flags)
    return { ...agent, files: this.sandbox.repositoryAt(agent.worktree) }
  }

  async status(id: string) {
    return (await this.json('status')).find((agent) => agent.id === id)
  }

  /** Waits until an agent shows a reason with this code, and gives the agent. */
  async reaches(id: string, code: string) {
    const watch = this.sandbox.start(['status', '--watch', '--json'])
    const latest = () =>
      JSON.parse(watch.stdout.split('\n').at(-2) ?? '[]').find((each) => each.id === id)
    let agent
    const shown = () => {
      agent = latest()
      return `${agent?.reasonCode}: ${agent?.reason}`
    }
    await expect.poll(shown, { intervals: [25], timeout: 60_000 }).toMatch(new RegExp(`^${code}:`))
    watch.kill('SIGINT')
    await watch.finished
    return agent
  }
}
