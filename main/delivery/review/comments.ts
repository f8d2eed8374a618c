import type { Comment, PlacedComment } from '#contract/delivery'
import { msg } from '#contract/message'
import type { Params, Result } from '#contract/requests'
import template from '../../../resources/prompts/delivery/review-comments.md?raw'
import { readBlob } from '../../git/blobs'
import { badInput, explained, refusal } from '../../system/problem'
import { fenced, fillTemplate, oneLine, plainText, startOf } from '../../system/text'
import type { DeliveryContext } from '../context'
import { byTask, ownerOf } from '../owner'
import { assertReadable, linesOf, readDiff } from './diff'

/** The agent has the file, so a long range only needs to be recognisable. */
const QUOTED_CHARACTERS = 2000

type NewComment = Omit<Params<'review.comment'>, 'project' | 'change' | 'task'>

export async function addComment(
  context: DeliveryContext,
  scope: string | null,
  { path, side, first, last, blob, text }: NewComment,
): Promise<Comment> {
  const { repository, record } = context
  await assertReadable(repository, [blob])
  const lines = linesOf(await readBlob(repository, blob))
  if (first > last || last > lines.length) {
    throw badInput({
      file: path,
      ...explained('review.noSuchLines', { lines: msg('unit.lines', { count: lines.length }) }),
    })
  }
  const task = scope ?? (await ownerOf(context, { path, line: side === 'new' ? last : undefined }))
  const excerpt = lines.slice(first - 1, last).join('\n')
  const id = record.read().lastCommentId + 1
  const comment = { id, task, path, side, first, last, blob, excerpt, text, sentAt: null }
  record.update(({ comments }) => ({ comments: [...comments, comment], lastCommentId: id }))
  return comment
}

export function editComment({ record }: DeliveryContext, id: number, text: string): void {
  record.update(({ comments }) => {
    if (findComment(comments, id).sentAt)
      throw refusal(msg('review.commentSent'), msg('review.commentSent.remedy'))
    return { comments: comments.map((each) => (each.id === id ? { ...each, text } : each)) }
  })
}

export function deleteComment({ record }: DeliveryContext, id: number): void {
  record.update(({ comments }) => {
    const doomed = findComment(comments, id)
    return { comments: comments.filter((each) => each !== doomed) }
  })
}

function findComment(comments: Comment[], id: number): Comment {
  const comment = comments.find((each) => each.id === id)
  if (comment) return comment
  throw badInput(explained('review.noComment', { id }))
}

export function markViewed(
  { record }: DeliveryContext,
  scope: string | null,
  { files, isViewed }: Pick<Params<'review.viewed'>, 'files' | 'isViewed'>,
): void {
  const named = new Set(files.map(({ path }) => path))
  const others = record.reading(scope).viewed.filter(({ path }) => !named.has(path))
  record.updateReading(scope, { viewed: isViewed ? [...others, ...files] : others })
}

/** A comment counts as sent only once its agent has it, so a refusal loses none. */
export async function sendReview(
  context: DeliveryContext,
  scope: string | null,
  seen: string | undefined,
): Promise<Result<'review.send'>> {
  const { change, record, agents } = context
  const { range, files, comments } = await readDiff(context, scope)
  if (!range) throw refusal(msg('review.nothingYet'))
  const unsent = comments.filter(({ sentAt }) => sentAt === null)
  const batches = byTask(change, unsent)
  const at = new Date().toISOString()

  const earlier = record.reading(scope).reviewed
  // Sending what was refused the first time is no new reading, and must not hide the fixes since.
  const reviewed =
    earlier?.isPartial && !seen
      ? earlier
      : { at, base: range.base, head: seen ?? range.head, paths: files.map(({ path }) => path) }
  for (const [task, batch] of batches) {
    const described = batch.map(describeComment).join('\n\n')
    await agents.message(task, fillTemplate(template, { comments: described }))
    const sent = new Set(batch.map(({ id }) => id))
    record.update((current) => ({
      comments: current.comments.map((each) =>
        sent.has(each.id) ? { ...each, sentAt: at } : each,
      ),
    }))
    record.updateReading(scope, { reviewed: { ...reviewed, isPartial: true } })
  }
  record.updateReading(scope, { reviewed: { ...reviewed, isPartial: false } })
  return { tasks: [...new Set(unsent.map(({ task }) => task))], count: unsent.length }
}

function describeComment(comment: PlacedComment): string {
  const { path, side, first, last, excerpt, text, isOutdated } = comment
  const lines = first === last ? `line ${first}` : `lines ${first}-${last}`
  const version =
    side === 'old' ? ' before your change' : isOutdated ? ' of an earlier version' : ''
  const quoted = fenced(startOf(plainText(excerpt), QUOTED_CHARACTERS))
  return `### ${oneLine(path)}, ${lines}${version}\n\n${quoted}\n\n${text}`
}
