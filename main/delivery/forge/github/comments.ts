import { z } from 'zod'
import type { Remark } from '#contract/delivery'
import { text } from '../answers'
import { Declined } from '../cli'
import type { ForgeComment } from '../forge'
import type { GitHubApi } from './api'

export const COMMENT_FIELDS =
  'id body createdAt isMinimized viewerDidAuthor authorAssociation author { __typename login }'

export const commentSchema = z.object({
  id: z.string(),
  body: text,
  createdAt: z.string(),
  isMinimized: z.boolean(),
  viewerDidAuthor: z.boolean(),
  authorAssociation: z.string(),
  author: z.object({ __typename: z.string(), login: z.string() }).nullable(),
})

export interface Comment extends z.infer<typeof commentSchema> {
  /** Why it no longer stands. */
  ended?: Remark['withheld']
  /** GitHub says so of a review's author, and of nobody else. */
  authorCanPushToRepository?: boolean
  path?: string
  line?: number | null
}

const WRITING = ['ADMIN', 'MAINTAIN', 'WRITE']
const ASKED_AT_ONCE = 50

export async function toRemarks(
  api: GitHubApi,
  repository: { path: string; viewerPermission: string },
  comments: Comment[],
): Promise<ForgeComment[]> {
  // A bot's login is also free for a person to take.
  const personOf = ({ author }: Comment) => (author?.__typename === 'User' ? [author.login] : [])
  const isWriter = (each: Comment) =>
    each.viewerDidAuthor || each.authorAssociation === 'OWNER' || each.authorCanPushToRepository
  // A bare approval has no words.
  const spoken = comments.filter(({ body }) => body.trim() !== '')

  // Being a member or a collaborator does not say whether one may write, and only those who may can ask.
  const writers = new Set(comments.filter(isWriter).flatMap(personOf))
  const others = [...new Set(spoken.flatMap(personOf))].filter((login) => !writers.has(login))
  while (others.length > 0 && WRITING.includes(repository.viewerPermission))
    for (const login of await writersAmong(api, repository.path, others.splice(0, ASKED_AT_ONCE)))
      writers.add(login)

  return spoken.map((comment) => {
    const mayWrite = personOf(comment).some((login) => writers.has(login))
    return {
      id: comment.id,
      author: comment.author?.login ?? 'ghost',
      text: comment.body,
      at: comment.createdAt,
      path: comment.path ?? null,
      line: comment.line ?? null,
      withheld: comment.isMinimized ? 'hidden' : (comment.ended ?? (mayWrite ? null : 'outsider')),
    }
  })
}

const collaboratorsSchema = z.record(
  z.string(),
  z.object({ edges: z.array(z.object({ permission: z.string() })) }).nullable(),
)

async function writersAmong(api: GitHubApi, path: string, logins: string[]): Promise<string[]> {
  const fields = logins.map(
    (login, index) =>
      `u${index}: collaborators(login: ${JSON.stringify(login)}, first: 1) { edges { permission } }`,
  )
  const query = `query WavedeckWriters($owner: String!, $name: String!) {
    repository(owner: $owner, name: $name) { ${fields.join(' ')} }
  }`
  try {
    const answer = await api.query(path, query, {}, collaboratorsSchema)
    return logins.filter((_login, index) =>
      answer[`u${index}`]?.edges.some(({ permission }) => WRITING.includes(permission)),
    )
  } catch (error) {
    // A token may lack the right to ask. The user can still choose those comments.
    if (error instanceof Declined) return []
    throw error
  }
}
