import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { until } from '../../system/async'
import { writeFileAtomic } from '../../system/files'
import { Emitter } from '../../system/lifecycle'
import type { Check } from '../checks'

/** What programs print when another has the port, the socket or the database that they want. */
export const CONTENTION =
  /EADDRINUSE|(address|port( \d+)?) (is )?already (in use|allocated)|Only one usage of each socket address|database is (locked|being accessed)|deadlock detected/i

interface Turn {
  isAlone: boolean
  isRunning: boolean
  hadCompany: boolean
}

/** Knows which checks ran beside another, and keeps apart those that cannot, as with a fixed port. */
export class Crowding {
  /** In the order that they came, so that one which must be alone is not kept waiting for ever. */
  private turns: Turn[] = []
  private readonly changed = new Emitter()

  constructor(private readonly folder: string) {}

  async run<T>(
    check: Check,
    { isAlone, signal }: { isAlone: boolean; signal: AbortSignal },
    job: () => Promise<T>,
  ): Promise<{ value: T; hadCompany: boolean }> {
    const turn = { isAlone, isRunning: false, hadCompany: false }
    this.turns.push(turn)
    try {
      await until(this.changed.event, () => this.tryStart(turn, check), signal)
      return { value: await job(), hadCompany: turn.hadCompany }
    } finally {
      this.turns = this.turns.filter((each) => each !== turn)
      this.changed.fire()
    }
  }

  /**
   * The mark expires with the cached results, so that a check which has been fixed runs beside
   * others again.
   */
  keepAlone(check: Check): void {
    writeFileAtomic(this.markOf(check), check.command, { durable: false })
  }

  runsAlone(check: Check): boolean {
    return fs.existsSync(this.markOf(check))
  }

  private tryStart(turn: Turn, check: Check): true | undefined {
    turn.isAlone ||= this.runsAlone(check)
    const ahead = this.turns.slice(0, this.turns.indexOf(turn))
    const running = this.turns.filter(({ isRunning }) => isRunning)
    const inTheWay = [...ahead, ...running]
    if (turn.isAlone ? inTheWay.length > 0 : inTheWay.some(({ isAlone }) => isAlone))
      return undefined
    turn.isRunning = true
    if (running.length > 0) for (const each of [turn, ...running]) each.hadCompany = true
    return true
  }

  /** By name where it has one, which also covers its narrower runs on broken code. */
  private markOf({ name, command }: Check): string {
    const digest = createHash('sha256')
      .update(name ?? command)
      .digest('hex')
    return path.join(this.folder, 'results', `${digest.slice(0, 32)}.alone`)
  }
}
