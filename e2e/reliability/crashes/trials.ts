import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { isAlive } from '../../support/processes'
import type { Sandbox } from '../../support/sandbox'
import { engineEnded, expectNothingLeft, expectNoTornFile } from './invariants'
import type { Phase } from './phases'

/** At a durable step, or after a share of the time that the phase takes. `everything` also kills Git and the agents. */
export type Kill = { atStep: number } | { afterShare: number; everything: boolean }

/** Plays one phase again and again from the same start, with a different kill each time. */
export class Trials {
  steps: string[] = []
  private durationMs = 0
  private readonly template: string
  private readonly log: string

  private constructor(
    private readonly sandbox: Sandbox,
    private readonly phase: Phase,
  ) {
    this.template = `${sandbox.root}.template`
    this.log = path.join(sandbox.root, 'steps.log')
  }

  /** Runs the phase once unharmed, to learn its steps and its length. */
  static async prepare(sandbox: Sandbox, phase: Phase): Promise<Trials> {
    const trials = new Trials(sandbox, phase)
    await phase.prepare(sandbox)
    await engineEnded(sandbox)
    sandbox.env.NODE_OPTIONS = `--require ${JSON.stringify(path.join(__dirname, 'killer.cjs'))}`
    execFileSync('cp', ['-a', sandbox.root, trials.template])
    sandbox.onDispose(() => fs.rmSync(trials.template, { recursive: true, force: true }))

    trials.order({})
    const acting = phase.act(sandbox)
    await trials.enginePid()
    const start = performance.now()
    await acting
    trials.durationMs = performance.now() - start
    await engineEnded(sandbox)
    trials.steps = trials.logged().slice(1)
    return trials
  }

  /** Gives the step that the engine had reached, or undefined if it was done before the kill. */
  async run(kill: Kill): Promise<string | undefined> {
    const { sandbox, phase } = this
    sandbox.commands.length = 0
    fs.rmSync(sandbox.root, { recursive: true })
    execFileSync('cp', ['-a', this.template, sandbox.root])
    this.order(kill)

    const acting = phase.act(sandbox)
    const pid = await this.enginePid()
    const wasHit = 'afterShare' in kill && (await this.killLater(pid, kill, acting))
    await acting
    while (isAlive(pid)) await sleep(10)
    const steps = this.logged().slice(1)
    const isKilled = 'atStep' in kill ? steps.length === kill.atStep : wasHit

    try {
      expectNoTornFile(sandbox)
      phase.inspect?.(sandbox)
      await phase.finish(sandbox)
      await expectNothingLeft(sandbox)
    } catch (error) {
      error.message = `After the kill ${JSON.stringify(kill)}, at "${steps.slice(-3).join('", "')}": ${error.message}`
      await sandbox.killEverything()
      throw error
    }
    return isKilled ? (steps.at(-1) ?? 'its start') : undefined
  }

  /** An engine lingers after its phase, and killing it then would prove nothing. */
  private async killLater(pid: number, { afterShare, everything }, acting): Promise<boolean> {
    const isInTime = await Promise.race([
      sleep(afterShare * this.durationMs, true),
      acting.then(() => false),
    ])
    if (!isInTime || !isAlive(pid)) return false
    if (everything) await this.sandbox.killEverything()
    else process.kill(pid, 'SIGKILL')
    return true
  }

  private order(kill: object): void {
    fs.writeFileSync(
      path.join(this.sandbox.root, 'kill-order.json'),
      JSON.stringify({ ...kill, log: this.log }),
    )
  }

  private async enginePid(): Promise<number> {
    while (this.logged().length === 0) await sleep(5)
    return Number(this.logged()[0])
  }

  private logged(): string[] {
    return fs.existsSync(this.log) ? fs.readFileSync(this.log, 'utf8').split('\n').slice(0, -1) : []
  }
}
