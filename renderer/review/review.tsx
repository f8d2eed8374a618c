import { lazy, Suspense } from 'react'
import type { ChangeView } from '#contract/project'
import type { ChangeRef } from '../projects/project'

// The diff view and the grammars are large, and the window starts without them.
const ReviewPane = lazy(async () => ({ default: (await import('./diff/review-pane')).ReviewPane }))

export function Review({ at, change }: { at: ChangeRef; change: ChangeView }) {
  return (
    <Suspense>
      <ReviewPane at={at} change={change} />
    </Suspense>
  )
}
