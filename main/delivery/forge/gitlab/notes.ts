import { z } from 'zod'
import { text } from '../answers'
import type { ForgeComment } from '../forge'
import { project, type GitLabApi } from './api'

/** The lowest role that may push. */
export const DEVELOPER = 30
const ASKED_AT_ONCE = 50

export const userSchema = z.object({ id: z.number(), username: z.string() })

const noteSchema = z.object({
  id: z.number(),
  body: text,
  author: userSchema,
  created_at: z.string(),
  system: z.boolean(),
  internal: z.boolean().nullish(),
  resolved: z.boolean().nullish(),
  position: z.object({ head_sha: text, new_path: text, new_line: z.number().nullish() }).nullish(),
})

/** What people wrote on an issue or a merge request. `head` is the commit that lines are counted in. */
export async function readNotes(
  api: GitLabApi,
  path: string,
  route: string,
  head?: string,
): Promise<ForgeComment[]> {
  const all = await api.list(`${route}/notes`, noteSchema, { sort: 'asc' })
  const notes = all.filter(({ system, body }) => !system && body.trim() !== '')
  const writers = await writersAmong(api, path, [...new Set(notes.map(({ author }) => author.id))])

  return notes.map(({ id, body, author, created_at: at, internal, resolved, position }) => {
    // An agent may repeat an internal note where everyone can read it.
    const ended = internal ? 'internal' : resolved ? 'resolved' : undefined
    return {
      ...{ id: String(id), author: author.username, text: body, at },
      path: position?.new_path || null,
      line: position?.head_sha === head ? (position?.new_line ?? null) : null,
      withheld: ended ?? (writers.has(author.id) ? null : 'outsider'),
    }
  })
}

/** The user's own words count too, although from a fork they may not write. */
async function writersAmong(api: GitLabApi, path: string, ids: number[]): Promise<Set<number>> {
  if (ids.length === 0) return new Set()
  const writers = new Set([(await api.get('user', userSchema)).id])
  for (let start = 0; start < ids.length; start += ASKED_AT_ONCE) {
    const levels = await accessLevels(api, path, ids.slice(start, start + ASKED_AT_ONCE))
    for (const { id, access_level: level } of levels) if (level >= DEVELOPER) writers.add(id)
  }
  return writers
}

/**
 * The access levels of these users, including those inherited from a group. Non-members are left
 * out.
 */
export function accessLevels(api: GitLabApi, path: string, ids: number[]) {
  const member = z.object({ id: z.number(), access_level: z.number() })
  return api.list(`${project(path)}/members/all`, member, { user_ids: ids.join(',') })
}
