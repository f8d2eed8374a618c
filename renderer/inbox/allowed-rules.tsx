import { useTranslation } from 'react-i18next'
import { request } from '../bridge/client'
import { RevealedText } from '../consent/revealed'
import { useProjects } from '../projects/project-store'
import { projectName } from '../projects/app-store'
import { Button } from '../ui/button'
import { attempt } from '../ui/notice-store'

/** Lists the rules that were added with "Allow for this project". */
export function AllowedRules({ project, isInFront }: { project: string; isInFront: boolean }) {
  const { t } = useTranslation()
  const view = useProjects((state) => state.loaded[project]?.view)
  if (!view || (view.fleet.allowed.length === 0 && !isInFront)) return null

  const title = t('inbox.rules', { project: projectName(view.path) })
  return (
    <section className="page-section" aria-label={title}>
      <h2 className="section-title">{title}</h2>
      {view.fleet.allowed.length === 0 && <p className="secondary">{t('inbox.noRules')}</p>}
      <ul className="page-rows">
        {view.fleet.allowed.map((rule) => (
          <li key={rule}>
            <code>
              <RevealedText value={rule} />
            </code>
            <Button
              label={t('inbox.revoke')}
              onPress={() => attempt(() => request('permission.revoke', { project, rule }))}
            />
          </li>
        ))}
      </ul>
    </section>
  )
}
