import { execFile } from 'node:child_process'
import { z } from 'zod'
import { msg } from '#contract/message'
import type { Checkout } from '../../git/core'
import { findProgram } from '../../system/environment'
import { parseJson } from '../../system/json'
import { environmentError, explained, ProblemError, refusal } from '../../system/problem'
import { oneLine } from '../../system/text'
import { lineCommentSchema, STATUS_FIELDS, statusSchema } from './status'

const listedSchema = z.object({
  url: z.string(),
  body: z.string(),
  state: z.string(),
  baseRefName: z.string(),
  isCrossRepository: z.boolean(),
})
export type Listed = z.infer<typeof listedSchema>

export interface Wishes {
  reviewers: string[]
  labels: string[]
}

/** `host/owner/name` of a remote's address. Undefined for a path or an SSH alias, which gh works out itself. */
export function hostedName(address: string): string | undefined {
  const pattern =
    /^(?:\w+:\/\/)?(?:[^@/]+@)?([\w-]+(?:\.[\w-]+)*\.[a-z]+)(?::\d+)?[:/]([^/]+\/[^/]+?)(?:\.git)?\/?$/i
  const [, host, name] = pattern.exec(address) ?? []
  return host && `${host}/${name}`
}

/** One repository on GitHub, through `gh`. Every value is joined to its flag, so none is read as an option. */
export class GitHub {
  private readonly repo: string[]

  constructor(
    private readonly checkout: Checkout,
    address: string,
  ) {
    const repository = hostedName(address)
    this.repo = repository ? [`--repo=${repository}`] : []
  }

  /** The branch's open pull request, or else its latest. */
  async find(branch: string): Promise<Listed | undefined> {
    const fields = `--json=${Object.keys(listedSchema.shape).join(',')}`
    const answer = await this.run(['pr', 'list', `--head=${branch}`, '--state=all', fields])
    // A stranger's fork may have a branch of the same name.
    const ours = parseAnswer(answer, z.array(listedSchema)).filter((pr) => !pr.isCrossRepository)
    return ours.find(({ state }) => state === 'OPEN') ?? ours[0]
  }

  async labels(): Promise<string[]> {
    const answer = await this.run(['label', 'list', '--limit=1000', '--json=name'])
    return parseAnswer(answer || '[]', z.array(z.object({ name: z.string() }))).map(
      ({ name }) => name,
    )
  }

  /** Gives its address. */
  async create(
    request: Wishes & { head: string; base: string; title: string; body: string; draft: boolean },
  ): Promise<string> {
    const { head, base, title, body, draft, reviewers, labels } = request
    const flags = [
      ...[`--head=${head}`, `--base=${base}`, `--title=${title}`, '--body-file=-'],
      ...(draft ? ['--draft'] : []),
      ...reviewers.map((name) => `--reviewer=${name}`),
      ...labels.map((name) => `--label=${name}`),
    ]
    const answer = await this.run(['pr', 'create', ...flags], body)
    const url = /https?:\/\/\S+\/pull\/\d+/.exec(answer)?.[0]
    if (!url) throw refusal(msg('gh.noPullRequest', { answer: oneLine(answer) }))
    return url
  }

  /** Through the API, since `gh pr edit` also asks for projects, which a token may not be allowed to see. */
  async update(url: string, edit: Wishes & { body: string; title?: string; base?: string }) {
    const { reviewers, labels, ...fields } = edit
    const { number } = partsOf(url)
    const send = (method: string, route: string, value: object) =>
      this.api(url, route, [`--method=${method}`, '--input=-'], JSON.stringify(value))

    await send('PATCH', `pulls/${number}`, fields)
    if (labels.length > 0) await send('POST', `issues/${number}/labels`, { labels })
    if (reviewers.length === 0) return
    await send('POST', `pulls/${number}/requested_reviewers`, {
      reviewers: reviewers.filter((name) => !name.includes('/')),
      team_reviewers: reviewers.flatMap((name) => name.split('/').slice(1)),
    })
  }

  async status(url: string) {
    const [answer, lines] = await Promise.all([
      this.run(['pr', 'view', url, `--json=${STATUS_FIELDS}`]),
      this.api(url, `pulls/${partsOf(url).number}/comments`, ['--paginate', '--jq=.[]']),
    ])
    const lineComments = lines.split('\n').filter(Boolean)
    return {
      ...parseAnswer(answer, statusSchema),
      lineComments: lineComments.map((line) => parseAnswer(line, lineCommentSchema)),
    }
  }

  /** The log of a GitHub Actions job. Undefined for a check that runs elsewhere. */
  async log(url: string, checkUrl: string): Promise<string | undefined> {
    const job = /\/actions\/runs\/\d+\/jobs?\/(\d+)/.exec(checkUrl)?.[1]
    return job && this.api(url, `actions/jobs/${job}/logs`)
  }

  private run(args: string[], input?: string): Promise<string> {
    return gh(this.checkout, [...args, ...this.repo], input)
  }

  private api(url: string, route: string, flags: string[] = [], input?: string): Promise<string> {
    const { host, name } = partsOf(url)
    return gh(
      this.checkout,
      ['api', `repos/${name}/${route}`, `--hostname=${host}`, ...flags],
      input,
    )
  }
}

function partsOf(url: string) {
  const { host, pathname } = new URL(url)
  const [, owner, repository, , number] = pathname.split('/')
  return { host, name: `${owner}/${repository}`, number }
}

const DEADLINE_MS = 60_000
/** A CI job's log can be this long. */
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024
const NOT_LOGGED_IN = /gh auth login|HTTP 401/
const OFFLINE = /error connecting|dial (tcp|unix)|no such host|timeout|connection (refused|reset)/i
const UNATTENDED = { GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1', NO_COLOR: '1' }
/** These would put colour into the JSON. */
const AS_A_PIPE = { GH_FORCE_TTY: undefined, CLICOLOR_FORCE: undefined }

function findGh({ folder, environment }: Checkout): string {
  const program = findProgram('gh', environment, folder)
  if (program) return program
  throw environmentError(explained('gh.missing'))
}

/** Runs the user's own `gh`, with their login, and gives what it prints. */
function gh(checkout: Checkout, args: string[], input = ''): Promise<string> {
  const options = {
    cwd: checkout.folder,
    env: { ...checkout.environment, ...UNATTENDED, ...AS_A_PIPE },
    timeout: DEADLINE_MS,
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
  }
  return new Promise((resolve, reject) => {
    const child = execFile(findGh(checkout), args, options, (error, stdout, stderr) => {
      if (error) reject(ghFailure(stderr || (error.killed ? 'timeout' : error.message)))
      else resolve(stdout)
    })
    // It may end without reading, and then its own error is the one to tell.
    child.stdin?.on('error', () => {}).end(input)
  })
}

function parseAnswer<T>(text: string, schema: z.ZodType<T>): T {
  const value = parseJson(text, schema)
  if (value !== undefined) return value
  throw environmentError(explained('gh.unreadable', { answer: oneLine(text, 200) }))
}

function ghFailure(output: string): ProblemError {
  const said = oneLine(output, 500)
  if (/none of the git remotes/.test(output)) return environmentError(explained('gh.unknownHost'))
  if (NOT_LOGGED_IN.test(output)) return environmentError(explained('gh.loggedOut'))
  if (OFFLINE.test(output)) return environmentError(explained('gh.unreachable', { output: said }))
  return refusal(msg('gh.failed', { output: said }))
}
