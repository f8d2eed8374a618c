import type { Comment, DiffFile, PlacedComment } from '#contract/delivery'
import { readBlob } from '../../git/blobs'
import type { Checkout } from '../../git/core'

export function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/)
}

/** The line at which `excerpt` now begins: of several, the nearest to where it was. */
function findExcerpt(lines: string[], excerpt: string, was: number): number | undefined {
  const wanted = excerpt.split('\n')
  const starts = lines.flatMap((_, start) =>
    wanted.every((line, offset) => lines[start + offset] === line) ? start + 1 : [],
  )
  return starts.sort((a, b) => Math.abs(a - was) - Math.abs(b - was))[0]
}

/** Gives each comment the path and the line numbers that it has in this diff. */
export async function placeComments(
  repository: Checkout,
  comments: Comment[],
  files: DiffFile[],
): Promise<PlacedComment[]> {
  const texts = new Map<string, string[]>()
  const placed: PlacedComment[] = []
  for (const comment of comments) {
    const file =
      files.find(({ path }) => path === comment.path) ??
      files.find(({ oldPath }) => oldPath === comment.path)
    const blob = file?.kind === 'text' || file?.kind === 'large' ? file[comment.side]?.id : null

    let first = blob === comment.blob ? comment.first : undefined
    if (blob && first === undefined) {
      const lines = texts.get(blob) ?? linesOf(await readBlob(repository, blob))
      texts.set(blob, lines)
      first = findExcerpt(lines, comment.excerpt, comment.first)
    }
    const shift = (first ?? comment.first) - comment.first
    placed.push({
      ...comment,
      path: file?.path ?? comment.path,
      first: comment.first + shift,
      last: comment.last + shift,
      isOutdated: first === undefined,
    })
  }
  return placed
}
