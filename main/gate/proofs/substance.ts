import type { ChangedFile } from '../../git/changed-files'
import type { Checkout } from '../../git/core'
import { isParsed } from '../syntax/languages'
import { sameCode } from '../syntax/same-code'
import { textsOf, type FileTexts } from './expectation'
import { isFixture } from './test-side'

/** The most that some work changes. `comments` includes the layout of code. */
export type Substance = 'blank_lines' | 'comments' | 'content'

/** Comments that a tool obeys, so that adding one can be the whole job. */
const FOR_A_TOOL =
  /^#!|(\/\/|\/\*|#)\s*(@ts-|<reference|type:|noqa|pragma|nolint|(eslint|biome|prettier|pylint|pyright|mypy|ruff|istanbul|[cv]8)\b|[@#]__PURE__|@jsx|webpack[A-Z])/
const STARTS_COMMENT = /^(\/\/|\/?\*|#)/

/** Stops at the first file that has content, which for most work is the first. */
export async function substanceOf(repository: Checkout, files: ChangedFile[]): Promise<Substance> {
  if (files.length === 0 || !files.every(mayLackContent)) return 'content'
  let most: Substance = 'blank_lines'
  for (const file of files) {
    const texts = await textsOf(repository, file)
    if (filledLines(texts.before).join('\n') !== filledLines(texts.after).join('\n')) {
      if (!(await differInComments(texts))) return 'content'
      most = 'comments'
    } else if (file.operation === 'added') return 'content'
  }
  return most
}

/** A guess from the added lines alone, for where reading the files would cost too much. */
export function looksLikeComments(added: string[]): boolean {
  const isComment = (line: string) => STARTS_COMMENT.test(line.trim())
  return added.length > 0 && added.every((text) => filledLines(text).every(isComment))
}

/** In a test's data, even a blank line is content. */
function mayLackContent({ path, operation, isBinary, old, new: now }: ChangedFile): boolean {
  if (isBinary || isFixture(path) || !now?.mode.startsWith('100')) return false
  return operation === 'added' ? isParsed(path) : operation === 'modified' && old?.mode === now.mode
}

async function differInComments({ path, before, after }: FileTexts): Promise<boolean> {
  const agree = (read: (text: string) => string) => read(before) === read(after)
  // The parser also overlooks a change of quotes, semicolons or brackets, which a task may ask for.
  const isRestyled =
    agree((text) => text.replace(/[\s'"`;,()]/g, '')) && !agree((text) => text.replace(/\s/g, ''))
  const forTools = (text: string) =>
    filledLines(text)
      .filter((line) => FOR_A_TOOL.test(line))
      .join('\n')
  return !isRestyled && agree(forTools) && sameCode(path, before, after)
}

function filledLines(text: string): string[] {
  return text.split('\n').filter((line) => line.trim() !== '')
}
