import { z } from 'zod'
import type { Checkout } from '../../../git/core'
import { ForgeCli } from '../cli'

const PAGE_SIZE = 100

type Query = Record<string, string | number | undefined>

/** The route of a project, by its path or its id. */
export const project = (name: string | number) => `projects/${encodeURIComponent(name)}`

/** The API of one host, through `glab api`. Its other commands read the checkout, and some of them push. */
export class GitLabApi {
  private readonly cli: ForgeCli
  private readonly hostFlags: string[]

  constructor({ folder, environment }: Checkout, host: string) {
    // The flag takes no port, and the variable does.
    const checkout = { folder, environment: { ...environment, GITLAB_HOST: host } }
    this.cli = new ForgeCli(checkout, 'gitlab', host)
    this.hostFlags = host.includes(':') ? [] : [`--hostname=${host}`]
  }

  get<T>(route: string, schema: z.ZodType<T>, query: Query = {}): Promise<T> {
    const pairs = Object.entries(query).flatMap(([key, value]) =>
      value === undefined ? [] : `${key}=${encodeURIComponent(value)}`,
    )
    const whole = pairs.length > 0 ? `${route}?${pairs.join('&')}` : route
    return this.cli.json(schema, ['api', whole, ...this.hostFlags])
  }

  /** Page by page, since what `--paginate` prints is not one JSON value. */
  async list<T>(route: string, item: z.ZodType<T>, query: Query = {}, limit = Infinity) {
    const all: T[] = []
    for (let page = 1; all.length < limit; page++) {
      const items = await this.get(route, z.array(item), { ...query, per_page: PAGE_SIZE, page })
      all.push(...items)
      if (items.length < PAGE_SIZE) break
    }
    return all.slice(0, limit)
  }

  send<T>(method: string, route: string, value: object, schema: z.ZodType<T>): Promise<T> {
    const flags = [`--method=${method}`, '--header=Content-Type: application/json', '--input=-']
    return this.cli.json(schema, ['api', route, ...this.hostFlags, ...flags], JSON.stringify(value))
  }

  text(route: string): Promise<string> {
    return this.cli.run(['api', route, ...this.hostFlags])
  }
}
