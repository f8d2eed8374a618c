import { idKey } from '../plan/markdown/inline'
import { withoutBreaks } from '../plan/one-line'
import { makeTaskId } from '../plan/task-id'
import { withoutHeadingLabel, type SourceTask } from './source-tasks'
import { PARALLEL_MARK } from './parallel'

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
  const letters = [...(bare.replace(LEADING_TAGS, '').trim() || plain)]
  const name = letters.slice(0, MAX_NAME_LETTERS).join('')
  return letters.length > MAX_NAME_LETTERS ? `${name.replace(/ \S{0,30}$/, '')}…` : name
}

/** An id such as `T007` is kept. Any other is made from the task's place and name. */
export function idsOf(sourceTasks: SourceTask[]): string[] {
  const uses = new Map<string, number>()
  return sourceTasks.map((sourceTask, index) => {
    const { label } = sourceTask
    if (label === undefined || /^\d/.test(label)) return makeTaskId(index + 1, nameOf(sourceTask))
    const use = (uses.get(idKey(label)) ?? 0) + 1
    uses.set(idKey(label), use)
    return use === 1 ? label : `${label}_${use}`
  })
}
