import type { Message } from '#contract/message'
import { isChinese } from '../plan/markdown/inline'
import type { Language, NewTask } from '../plan/render'
import type { BacklogFormat } from './backlogs/backlog'
import type { ListFormat } from './entries'

export interface Conversion {
  format: ListFormat | BacklogFormat
  /** What the source calls the feature, if it has a field for that. */
  name?: string | undefined
  language: Language
  tasks: NewTask[]
  /** What holds for all the tasks, as Markdown. */
  overview?: string | undefined
  /** Task Master's lists, with the one that was read first. */
  tags?: string[] | undefined
  /** How many tasks grouping by story would give, if that is worth offering. */
  groupedTasks?: number | undefined
  /** Sentences that describe what the import had to assume. */
  guesses: Message[]
}

/** Japanese shares its characters with Chinese, but has kana too. */
export function languageOf(texts: string[]): Language {
  const chinese = texts.filter((text) => isChinese(text) && !/[\u3040-\u30ff]/.test(text))
  return 2 * chinese.length >= texts.length ? 'zh' : 'en'
}
