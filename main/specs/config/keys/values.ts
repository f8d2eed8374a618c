import path from 'node:path'
import { z } from 'zod'
import { msg } from '#contract/message'
import { mustBe } from '../../yaml/values'

/** A timer set for longer than about 24 days would fire at once. */
export const MAX_SECONDS = 2_000_000

/** For a key that is accepted in the file, but is no part of `Config`. */
export const unread = z.unknown().optional()

export const pathInProject = z.string().refine(staysInProject, mustBe(msg('yaml.pathInProject')))

function staysInProject(entry: string): boolean {
  const normal = path.posix.normalize(entry.trim().replaceAll('\\', '/'))
  const [first = ''] = normal.toLowerCase().split('/')
  return !['', '.', '..', '~', '.git'].includes(first) && !/^[a-z]:/.test(first)
}

export const inMilliseconds = (seconds: number) => Math.round(seconds * 1000)

/** Blank text counts as not set. */
export const textOrNull = (text: string | undefined) => text?.trim() || null
