import { useTranslation } from 'react-i18next'
import { presetNamed } from '#contract/acp-presets'
import { isBuiltInAgent } from '#contract/agents'
import { agentName } from '../roles/agent-names'
import { Button } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { useConsent } from './consent-flow'
import './consent.css'
import { Revealed } from './revealed'

export function ConsentDialog() {
  const { t } = useTranslation()
  const question = useConsent((state) => state.question)
  if (!question) return null

  const { change, items, answer } = question
  const newFirst = items.toSorted((a, b) => Number(a.approved) - Number(b.approved))
  const actions = (
    <>
      <Button label={t('common.cancel')} onPress={() => answer(false)} />
      <Button label={t('consent.allow')} variant="primary" onPress={() => answer(true)} />
    </>
  )

  return (
    <Dialog title={t('consent.title')} size="wide" actions={actions} onClose={() => answer(false)}>
      <p className="secondary">{t('consent.about', { change, count: items.length })}</p>
      <ul className="consent-items" tabIndex={0}>
        {newFirst.map(({ kind, source, value, approved }, index) => (
          <li key={index}>
            <span className="consent-origin">
              <strong>{t(`consent.kind.${kind}`)}</strong>{' '}
              {kind !== 'unsandboxed' && <Revealed value={source} />}
            </span>
            {kind === 'agent' &&
            value === source &&
            (isBuiltInAgent(value) || presetNamed(value)) ? (
              <span>{t('assignment.builtIn', { agent: agentName(value) })}</span>
            ) : (
              <code className="consent-value">
                <Revealed value={value} />
              </code>
            )}
            <span className="consent-mark" data-new={!approved}>
              {approved ? t('consent.approved') : t('consent.new')}
            </span>
          </li>
        ))}
      </ul>
    </Dialog>
  )
}
