import { markEdits, tokenize, type HunkData, type HunkTokens } from 'react-diff-view'
import { refractor } from 'refractor'
import docker from 'refractor/docker'
import jsx from 'refractor/jsx'
import toml from 'refractor/toml'
import tsx from 'refractor/tsx'
import type { FileText } from './use-file-text'

for (const grammar of [docker, jsx, toml, tsx]) refractor.register(grammar)

/** Colouring takes the window's only thread, so more than this stays plain. */
const MAX_CHARACTERS = 200_000
const MAX_LINE_LENGTH = 2000

/** The endings that are not themselves the name of a grammar. */
const GRAMMARS = new Map(
  Object.entries({
    js: 'jsx',
    mjs: 'jsx',
    cjs: 'jsx',
    mts: 'ts',
    cts: 'ts',
    rs: 'rust',
    h: 'c',
    cc: 'cpp',
    hpp: 'cpp',
    pl: 'perl',
    zsh: 'bash',
    vue: 'html',
    svelte: 'html',
    htm: 'html',
    jsonc: 'json',
    mdx: 'md',
  }),
)

function grammarOf(path: string): string | undefined {
  const ending = path.toLowerCase().split(/[./]/).at(-1) ?? ''
  const grammar = GRAMMARS.get(ending) ?? ending
  return refractor.registered(grammar) ? grammar : undefined
}

/** The diff view takes the nodes of a tree, and not its root. */
const highlighter = {
  highlight: (text: string, grammar: string) => refractor.highlight(text, grammar).children,
}

/** Syntax colour, and the words that changed within a line. */
export function highlight(path: string, hunks: HunkData[], text: FileText): HunkTokens | undefined {
  const all = `${text.oldText}\n${text.hunks}`
  if (all.length > MAX_CHARACTERS || all.split('\n').some(({ length }) => length > MAX_LINE_LENGTH))
    return undefined
  const language = grammarOf(path)
  const common = { oldSource: text.oldText, enhancers: [markEdits(hunks, { type: 'line' })] }
  return tokenize(
    hunks,
    language ? { ...common, highlight: true, refractor: highlighter, language } : common,
  )
}
