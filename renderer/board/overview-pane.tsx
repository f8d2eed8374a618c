import { Plus } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { openComposer } from '../agents/composer-store'
import { listAll, placeTasks, type Project } from '../projects/project'
import { Recap } from '../recap/recap'
import { Button } from '../ui/button'
import { AttentionBoard } from './attention-board'

/** Every task of every change, and every agent, by who must act. */
export function OverviewPane({ project }: { project: Project }) {
  const { t } = useTranslation()
  const { path } = project.view

  return (
    <main className="pane" aria-label={t('attention.overview')}>
      <header className="pane-header change-header">
        <h1>{t('attention.overview')}</h1>
        <div className="toolbar">
          <Button icon={Plus} label={t('composer.open')} onPress={() => openComposer(path)} />
        </div>
      </header>
      <Recap key={path} project={project} />
      <AttentionBoard tasks={placeTasks(path, listAll(project))} />
    </main>
  )
}
