import fs from 'node:fs'
import path from 'node:path'

export const projectRoot = path.resolve(__dirname, '../..')

/** The manual's pages, as paths from the project's root. */
export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...fs
    .readdirSync(path.join(projectRoot, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => path.posix.join('docs', ...name.split(path.sep))),
]

const FENCE = /^ *```(\w*)\n([^]*?)^ *```$/gm

export function readPage(page: string): string {
  return fs.readFileSync(path.resolve(projectRoot, page), 'utf8').replaceAll('\r\n', '\n')
}

/** A page without its code blocks. */
export function proseOf(page: string): string {
  return readPage(page).replace(FENCE, '')
}

export function withoutInlineCode(text: string): string {
  return text.replace(/(`+)[^]*?\1/g, '')
}

export function codeBlocksOf(page: string, language: string): string[] {
  return [...readPage(page).matchAll(FENCE)].flatMap(([, tag, code]) =>
    tag === language ? code : [],
  )
}

export function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]) =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`
  return [header, header.map(() => '---'), ...rows].map(line).join('\n')
}

export const code = (text: unknown) => `\`${text}\``

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1)
