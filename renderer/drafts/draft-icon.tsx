import { FileCheck } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Draft } from '#contract/workflow'
import { StateIcon } from '../tasks/state-icon'

/** A finished draft waits for approval, so it does not get the merged icon of a finished task. */
export function DraftIcon({ draft: { state } }: { draft: Draft }) {
  const { t } = useTranslation()
  if (state !== 'finished') return <StateIcon state={state} />
  return (
    <FileCheck
      className="state-icon"
      data-state="waiting_input"
      role="img"
      aria-label={t('draft.ready')}
    />
  )
}
