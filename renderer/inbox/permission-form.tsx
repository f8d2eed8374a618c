import { useTranslation } from 'react-i18next'
import type { Dialog, DialogAnswer } from '#contract/dialog'
import { RevealedText } from '../consent/revealed'
import { formatMessage } from '../locales/format'
import { Button } from '../ui/button'
import { isEnter } from '../ui/keyboard'
import { setNote, useNotes } from './note-store'

interface Props {
  dialog: Extract<Dialog, { kind: 'permission' }>
  blocked: string | undefined
  onAnswer: (answer: DialogAnswer) => void
}

export function PermissionForm({
  dialog: { id, tool, title, detail, rule },
  blocked,
  onAnswer,
}: Props) {
  const { t } = useTranslation()
  const message = useNotes((notes) => notes[id]) ?? ''
  const ruleBox = `${id}/rule`
  const edited = useNotes((notes) => notes[ruleBox])
  const deny = () => onAnswer({ kind: 'deny', message })

  return (
    <>
      <p>{title ? formatMessage(title) : t('inbox.wants', { tool })}</p>
      {detail && (
        <pre className="log permission-detail" tabIndex={0}>
          <RevealedText value={detail} />
        </pre>
      )}
      <div className="button-row">
        <Button
          variant="primary"
          label={t('inbox.allowOnce')}
          blocked={blocked}
          onPress={() => onAnswer({ kind: 'allow', scope: 'once' })}
        />
        {rule !== null && (
          <Button
            label={t('inbox.allowProject')}
            blocked={blocked ?? (edited?.trim() === '' ? t('inbox.noRule') : undefined)}
            onPress={() => onAnswer({ kind: 'allow', scope: 'project', rule: edited })}
          />
        )}
        <div className="denial">
          <input
            className="field"
            aria-label={t('inbox.denyMessage')}
            placeholder={t('inbox.denyPlaceholder')}
            value={message}
            onChange={(event) => setNote(id, event.target.value)}
            onKeyDown={(event) => isEnter(event.nativeEvent) && deny()}
          />
          <Button label={t('inbox.deny')} blocked={blocked} onPress={deny} />
        </div>
      </div>
      {rule !== null && (
        <label className="permission-rule">
          {t('inbox.covers')}
          <textarea
            className="field"
            rows={1}
            spellCheck={false}
            value={edited ?? rule}
            onChange={(event) => setNote(ruleBox, event.target.value)}
          />
        </label>
      )}
    </>
  )
}
