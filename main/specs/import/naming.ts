import { idKey } from '../plan/markdown/inline'
import { withoutBreaks } from '../plan/one-line'
import { makeTaskId } from '../plan/task-id'
import { PARALLEL_MARK } from './order'
import { withoutHeadingLabel, type SourceTask } from './source-tasks'

const MAX_NAME_LETTERS = 100
/** Leaves room for the tags that are taken off. */
const MAX_TITLE_LENGTH = 1_000
const LEADING_TAGS = /^(?:[\s.．、:：)）\]–—-]|\[[^\]]{1,20}\](?!\())+/

/** The title without its number and tags. The item keeps the full text. */
export function nameOf({ lead, title, label }: SourceTask): string {
  const plain = withoutBreaks(title.slice(0, MAX_TITLE_LENGTH)).replaceAll('**', '')
  const at = label === undefined ? -1 : plain.indexOf(label)
  const afterLabel = lead && at !== -1 && at < 10 ? plain.slice(at + (label?.length ?? 0)) : plain
  const unlabelled = lead ? afterLabel.replace(/^[`_*](?=\s)/, '') : withoutHeadingLabel(plain)
  const bare = unlabelled.replace(PARALLEL_MARK, '')
  return shortName(bare.replace(LEADING_TAGS, '').trim() || plain)
}

export function shortName(title: string): string {
  const letters = [...withoutBreaks(title.slice(0, MAX_TITLE_LENGTH))]
  const name = letters.slice(0, MAX_NAME_LETTERS).join('')
  return letters.length > MAX_NAME_LETTERS ? `${name.replace(/ \S{0,30}$/, '')}…` : name
}

/** An id such as `T007` is kept. Any other is made from the task's place and name. */
export function idsOf(sourceTasks: SourceTask[]): string[] {
  return withSuffixes(
    sourceTasks.map((sourceTask, index) => {
      const { label } = sourceTask
      return label === undefined || /^\d/.test(label)
        ? makeTaskId(index + 1, nameOf(sourceTask))
        : label
    }),
  )
}

/** Numbers each id that is repeated. */
export function withSuffixes(ids: string[]): string[] {
  const uses = new Map<string, number>()
  return ids.map((id) => {
    const use = (uses.get(idKey(id)) ?? 0) + 1
    uses.set(idKey(id), use)
    return use === 1 ? id : `${id}_${use}`
  })
}
