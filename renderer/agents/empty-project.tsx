import { useTranslation } from 'react-i18next'
import { PlanGuide } from '../board/plan-guide'
import { MissingTools } from '../doctor/doctor'
import { Composer } from './composer'

/** Offers both ways to begin: one agent now, or a plan. */
export function EmptyProject({ project }: { project: string }) {
  const { t } = useTranslation()
  return (
    <div className="empty-project">
      <section aria-label={t('composer.open')}>
        <h2>{t('composer.title')}</h2>
        <p className="secondary">{t('composer.about')}</p>
        <Composer project={project} />
        <MissingTools />
      </section>
      <PlanGuide project={project} />
    </div>
  )
}
