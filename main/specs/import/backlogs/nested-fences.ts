const FENCE = /^(\s*)(`{3,})([^`]*)$/

/**
 * Plans quote whole Markdown files, code blocks and all, in a fence of the same length. Read as
 * written, the first inner block would end the quotation and turn the rest of the plan inside out.
 */
export function widenOuterFences(text: string): string {
  const lines = text.split('\n')
  let outer: { index: number; ticks: string; isMarkdown: boolean; hasInner: boolean } | undefined
  let isInInner = false
  for (const [index, line] of lines.entries()) {
    const [, , ticks, written = ''] = FENCE.exec(line) ?? []
    if (ticks === undefined || (outer && ticks.length < outer.ticks.length)) continue
    const info = written.trim()
    if (!outer)
      outer = { index, ticks, isMarkdown: /^(?:markdown|md)$/i.test(info), hasInner: false }
    else if (info !== '') outer.hasInner = isInInner = outer.isMarkdown
    else if (isInInner) isInInner = false
    else {
      if (outer.hasInner)
        for (const at of [outer.index, index]) lines[at] = lines[at]?.replace('`', '``') ?? ''
      outer = undefined
    }
  }
  return lines.join('\n')
}
