import { boxOn } from './markdown/boxes'
import { headingOn } from './markdown/headings'
import type { Line } from './markdown/lines'
import { readMentions } from './requirement-mentions'

const BULLET = /^\s*(?:[-*+•]|\d{1,9}[.)])\s+/
const FENCE = /^\s*(```|~~~)/
const VERIFY_FIRST = /^[*_]{0,3}(verify|验证)[*_]{0,3}\s*[:：]/i

/** What belongs to an item below its first line, up to the next box: wrapped text, sub-bullets and code. */
export function linesOfItem(body: Line[], start: number): Line[] {
  const indentOf = ({ raw }: Line) => /^\s*/.exec(raw.replaceAll('\t', '    '))?.[0].length ?? 0
  const first = body[start]
  let end = start + 1
  for (let index = end; first && index < body.length; index++) {
    const line = body[index]
    if (!line || boxOn(line) || headingOn(line)) break
    if (line.raw.trim() === '') continue
    // Markdown also joins a line that follows directly, however it is indented.
    const isLazy =
      index === end &&
      !line.fenced &&
      !BULLET.test(line.content) &&
      (!/^(\*\*|__|[|>]|-{3})/.test(line.content) || VERIFY_FIRST.test(line.content))
    if (indentOf(line) <= indentOf(first) && !isLazy) break
    end = index + 1
  }
  return body.slice(start + 1, end)
}

/** Of the lines below an item, those that go on with its sentence. */
export function wrappedLines(below: Line[], isField: (line: Line) => boolean): Line[] {
  const end = below.findIndex((line) => {
    const text = line.content.trim()
    const startsBlock = text === '' || BULLET.test(text) || /^[|>]/.test(text)
    return (
      startsBlock || VERIFY_FIRST.test(text) || isField(line) || readMentions([line]).length > 0
    )
  })
  return end === -1 ? below : below.slice(0, end)
}

/** An item's paragraphs and sub-bullets, each as one text. A block of code becomes a code span at the end of the text before it. */
export function partsOfItem(text: string, below: Line[]): string[] {
  const parts = [text]
  const append = (more: string) => parts.push(`${parts.pop()}${more}`)
  let isInCode = false
  for (const line of below) {
    const content = line.content.trim()
    if (line.fenced && FENCE.test(line.raw)) {
      append(isInCode ? ' ```' : ' ``` ')
      isInCode = !isInCode
    } else if (line.fenced) append(`${line.raw.trim()}\n`)
    else if (BULLET.test(content) || VERIFY_FIRST.test(content))
      parts.push(content.replace(BULLET, ''))
    else append(` ${content}`)
  }
  return parts
}
