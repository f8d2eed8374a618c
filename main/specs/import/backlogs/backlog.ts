import type { Message } from '#contract/message'

/** A file to import. `path` is as the user would know it. */
export interface SourceFile {
  path: string
  text: string
}

export type BacklogFormat = 'task-master' | 'beads' | 'ralph' | 'backlog.md' | 'gsd' | 'plan'

/** `shelved` is work that was cancelled or put off. */
export type WorkState = 'open' | 'done' | 'shelved'

export interface Criterion {
  text: string
  state: WorkState
  /** The commands that prove it. */
  commands: string[]
}

/** Another tool's task, story or issue. */
export interface Issue {
  /** What other issues call it. */
  key: string
  /** Its own id or number, if people know it by that. */
  label?: string | undefined
  title: string
  state: WorkState
  description: string
  criteria: Criterion[]
  /** Keys. */
  needs: string[]
  /** The key of the issue that it is a sub-task of. */
  parent?: string | undefined
  requirements?: string[]
}

/** What every reader makes of its format. */
export interface Backlog {
  format: BacklogFormat
  /** What the file calls the feature. */
  name: string | undefined
  issues: Issue[]
  /** What holds for all the tasks, as Markdown. */
  overview?: string
  /** Task Master's lists, with the one that was read first. */
  tags?: string[]
  guesses: Message[]
}

/** Joins the parts that have text, each under its caption if it has one. */
export function sections(...parts: [caption: string, text: string | null | undefined][]): string {
  return parts
    .flatMap(([caption, text]) => {
      const body = text?.replace(/^\s*\n/, '').trimEnd()
      return body ? [...(caption ? [`**${caption}**`] : []), body] : []
    })
    .join('\n\n')
}

const DONE = /^(?:done|closed|completed?|finished|resolved|merged|shipped|released|passed|已?完成)$/
const SHELVED =
  /^(?:cancell?ed|deferred|postponed|wont(?:do|fix)|rejected|abandoned|dropped|obsolete|duplicate|superseded|skipped|archived|icebox|onhold|已?取消|延期|暂缓)$/

/** Projects add statuses of their own. One that is not known is open, so that no work is missed. */
export function stateOf(status: string | null | undefined): WorkState {
  const word = (status ?? '').normalize('NFKC').toLowerCase().replace(/\P{L}/gu, '')
  if (DONE.test(word)) return 'done'
  return SHELVED.test(word) ? 'shelved' : 'open'
}
