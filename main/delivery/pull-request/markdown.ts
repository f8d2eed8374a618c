import { fenced, inertMarkdown } from '../../system/text'

/** A forge makes links of these unasked, and "Fixes" before an issue's address would close that issue. */
const LINK_STARTS = /[@#]|[!%](?=\d)|:(?=\/\/)|www(?=\.)|\bGH(?=-\d)/gi

/** Room for the bars, bullets and line end that a layout puts around a part. */
const MARKUP_PER_PART = 12

/** Text on one line that is no markup and no link, and that neither mentions anyone nor refers to an issue. */
export function inert(text: string): string {
  return inertMarkdown(text).replace(LINK_STARTS, '$&&#8203;').replaceAll('$', '\\$')
}

/** Other people's Markdown as a quotation. Its paragraphs, lists and plain code spans stay, and all else is inert. */
export function quotation(text: string): string {
  const lines = text
    .replace(/^[ \t]*(```|~~~).*$/gm, '')
    .replace(/\n\s*\n/g, '\n\n')
    .trim()
    .split('\n')
  return lines.map((line) => `> ${quotedLine(line)}`.trimEnd()).join('\n')
}

function quotedLine(line: string): string {
  const plain = line
    .replace(/^#{1,6} /, '')
    .replace(/^\s*\* /, '- ')
    .replace(/(?<![\w/])\*\*(\w[^*]*)\*\*/g, '$1')
  return inert(plain).replace(
    /\\`((?:[\w ./:=(),'"-]|\\_)+)\\`/g,
    (_span, code: string) => `\`${code.replaceAll('\\', '')}\``,
  )
}

/** GitLab runs a line such as `/merge` as the user's command, and older versions lose track of a long fence. */
const QUICK_ACTION = /^(?=\/[a-z_]+(\s|$))/gim

export function codeBlock(text: string, language = ''): string {
  return fenced(text.replace(QUICK_ACTION, ' ')).replace('\n', `${language}\n`)
}

/** Lays out as many of the parts as fit in `limit` characters, and says how many are left out. */
export function fitting<Part extends string | string[]>(
  parts: Part[],
  limit: number,
  layOut: (shown: Part[]) => string,
): string {
  let length = 0
  const shown: Part[] = []
  for (const part of parts) {
    length += String(part).length + MARKUP_PER_PART
    if (length > limit) break
    shown.push(part)
  }
  const more = parts.length - shown.length
  return more > 0 ? `${layOut(shown)}\n\nAnd ${more} more.` : layOut(shown)
}
