import { useTranslation } from 'react-i18next'
import type { Dialog, DialogAnswer } from '#contract/dialog'
import { Markdown } from '../documents/markdown'
import { Button } from '../ui/button'
import { isEnter } from '../ui/keyboard'
import { setNote, useNotes } from './note-store'

interface Props {
  dialog: Extract<Dialog, { kind: 'permission' }>
  blocked: string | undefined
  onAnswer: (answer: DialogAnswer) => void
}

/** The plan of an agent in plan mode, to approve or to send back. */
export function PlanForm({ dialog: { id, detail }, blocked, onAnswer }: Props) {
  const { t } = useTranslation()
  const message = useNotes((notes) => notes[id]) ?? ''
  const revise = () => onAnswer({ kind: 'deny', message })

  return (
    <>
      <p>{t('planReview.asks')}</p>
      <div className="inbox-message agent-words" tabIndex={0}>
        <Markdown text={detail} />
      </div>
      <div className="button-row">
        <Button
          variant="primary"
          label={t('planReview.approve')}
          blocked={blocked}
          onPress={() => onAnswer({ kind: 'allow', scope: 'once' })}
        />
        <div className="denial">
          <input
            className="field"
            aria-label={t('planReview.what')}
            placeholder={t('planReview.what')}
            value={message}
            onChange={(event) => setNote(id, event.target.value)}
            onKeyDown={(event) => isEnter(event.nativeEvent) && revise()}
          />
          <Button label={t('planReview.revise')} blocked={blocked} onPress={revise} />
        </div>
      </div>
    </>
  )
}
