import { z } from 'zod'
import type { Checkout } from '../../../git/core'
import { ForgeCli } from '../cli'

const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() })
export const PAGE_INFO = 'pageInfo { hasNextPage endCursor }'

/** A node that the login may not see is null. */
export const nodes = <Node extends z.ZodType>(node: Node) =>
  z.array(node.nullable()).transform((all) => all.flatMap((each) => (each ? [each] : [])))

export const connection = <Node extends z.ZodType>(node: Node) =>
  z.object({ nodes: nodes(node), pageInfo })

/** The API of one host, through `gh api`. */
export class GitHubApi {
  readonly cli: ForgeCli

  constructor(
    checkout: Checkout,
    private readonly host: string,
  ) {
    this.cli = new ForgeCli(checkout, 'github', host)
  }

  get<T>(route: string, schema: z.ZodType<T>): Promise<T> {
    return this.cli.json(schema, this.argsFor(route))
  }

  async send(method: string, route: string, value: object): Promise<void> {
    const flags = [`--method=${method}`, '--input=-', '--silent']
    await this.cli.run(this.argsFor(route, ...flags), JSON.stringify(value))
  }

  text(route: string, ...flags: string[]): Promise<string> {
    return this.cli.run(this.argsFor(route, ...flags))
  }

  /** `query` takes `$owner` and `$name`, and asks for `repository`. */
  async query<T>(path: string, query: string, variables: object, schema: z.ZodType<T>): Promise<T> {
    const [owner, name] = path.split('/')
    const { data } = await this.cli.json(
      z.object({ data: z.object({ repository: schema }) }),
      this.argsFor('graphql', '--input=-'),
      JSON.stringify({ query, variables: { ...variables, owner, name } }),
    )
    return data.repository
  }

  private argsFor(route: string, ...flags: string[]): string[] {
    return ['api', route, `--hostname=${this.host}`, ...flags]
  }
}

/** Reads until each of an answer's connections has ended. A connection's cursor is the variable of its name. */
export async function allPages<Page>(
  read: (cursors: Record<string, string>) => Promise<Page>,
  connectionsOf: (page: Page) => Record<string, { pageInfo: z.infer<typeof pageInfo> } | undefined>,
): Promise<[Page, ...Page[]]> {
  const cursors: Record<string, string> = {}
  const pages: [Page, ...Page[]] = [await read(cursors)]
  for (let [page] = pages; ; pages.push(page)) {
    const connections = Object.entries(connectionsOf(page))
    if (!connections.some(([, each]) => each?.pageInfo.hasNextPage)) return pages
    for (const [name, each] of connections)
      if (each?.pageInfo.endCursor) cursors[name] = each.pageInfo.endCursor
    page = await read(cursors)
  }
}
