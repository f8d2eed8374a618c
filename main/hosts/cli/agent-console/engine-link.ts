import http from 'node:http'
import { text } from 'node:stream/consumers'
import {
  turnCommandSchema,
  type ConsoleSettings,
  type TurnCommand,
  type Report,
} from '../../../agents/headless/protocol'
import { parseJson } from '../../../system/json'

/** The console's side of the hook endpoint. Reports are delivered in order. */
export class EngineLink {
  private lastReport: Promise<unknown> = Promise.resolve()

  constructor(private readonly settings: ConsoleSettings) {}

  report(report: Report): void {
    this.lastReport = this.lastReport.then(() => this.post(report))
    // A failed report is not thrown here, because `nextTurn` throws it.
    this.lastReport.catch(() => undefined)
  }

  async nextTurn(): Promise<TurnCommand> {
    for (;;) {
      await this.lastReport
      const turn = parseJson(await this.post({ type: 'ready' }), turnCommandSchema)
      if (turn) return turn
    }
  }

  /** Not `fetch`, which gives up on an answer after five minutes. */
  private post(report: Report): Promise<string> {
    const { url, token } = this.settings
    const options = { method: 'POST', agent: false, headers: { authorization: `Bearer ${token}` } }
    return new Promise((resolve, reject) => {
      const request = http.request(url, options, (response) => {
        if (response.statusCode === 200) resolve(text(response))
        else reject(new Error(`It answered with status ${response.statusCode}.`))
      })
      request.on('error', reject).end(JSON.stringify(report))
    })
  }
}
