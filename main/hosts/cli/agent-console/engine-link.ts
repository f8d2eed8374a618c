import http from 'node:http'
import { text } from 'node:stream/consumers'
import {
  orderSchema,
  type ConsoleSettings,
  type Order,
  type Report,
} from '../../../agents/headless/protocol'
import { parseJson } from '../../../system/json'

/** The console's side of the hook endpoint. Reports are delivered in order. */
export class EngineLink {
  private told: Promise<unknown> = Promise.resolve()

  constructor(private readonly settings: ConsoleSettings) {}

  tell(report: Report): void {
    this.told = this.told.then(() => this.post(report))
    // A failed report is not thrown here, because `nextOrder` throws it.
    this.told.catch(() => undefined)
  }

  async nextOrder(): Promise<Order> {
    for (;;) {
      await this.told
      const order = parseJson(await this.post({ type: 'ready' }), orderSchema)
      if (order) return order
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
