import type { ChangeView } from '#contract/project'
import type { ChangeRef } from '../projects/project'

export function Review(_props: { at: ChangeRef; change: ChangeView }) {
  return null
}
