import { useTranslation } from 'react-i18next'
import { formatMessage } from '../locales/format'
import { Bullets } from '../scoring/bullets'
import { Button } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { ProblemAlert } from '../ui/problem-list'
import { WithCode } from '../ui/with-code'
import { closeDialog, type Written } from './dialog-store'

export function WrittenDialog({ title, about, files, warnings, guesses = [] }: Written) {
  const { t } = useTranslation()
  const done = <Button label={t('written.done')} variant="primary" onPress={closeDialog} />

  return (
    <Dialog title={title} size="wide" actions={done} onClose={closeDialog}>
      {about && <p className="secondary">{about}</p>}
      <ProblemAlert problems={warnings} severity="warning" />
      {guesses.length > 0 && (
        <section className="labelled" aria-label={t('import.guesses')}>
          <h3 className="section-title">{t('import.guesses')}</h3>
          <Bullets lines={guesses.map(formatMessage)} />
        </section>
      )}
      {files.length > 0 && (
        <section className="labelled" aria-label={t('written.files')}>
          <h3 className="section-title">{t('written.files')}</h3>
          <ul className="ruled">
            {files.map(({ path, outcome, note }) => (
              <li key={path}>
                <code>{path}</code>
                <span className="row-end">{t(`written.outcome.${outcome}`)}</span>
                {note && (
                  <p className="secondary">
                    <WithCode text={formatMessage(note)} />
                  </p>
                )}
              </li>
            ))}
          </ul>
        </section>
      )}
    </Dialog>
  )
}
