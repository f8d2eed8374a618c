import { Columns3, Settings } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { AppView } from '#contract/app'
import type { Project } from '../projects/project'
import { useProjects } from '../projects/project-store'
import { useSelected } from '../projects/selection-store'
import { AgentList } from './agent-list'
import { ChangeList } from './change-list'
import { LibraryLinks, PageLink } from './library-links'
import { InboxLink, NeedsYou } from './needs-you'
import { ProjectSwitcher } from './project-switcher'
import './sidebar.css'

export function Sidebar({ app }: { app: AppView }) {
  const { t } = useTranslation()
  const project = useProjects((state) => (app.active ? state.loaded[app.active] : undefined))

  return (
    <nav className="sidebar" aria-label={t('sidebar.label')}>
      <ProjectSwitcher app={app} />
      {project ? (
        <Sections project={project} />
      ) : (
        <>
          <div className="sidebar-sections">
            <InboxLink />
          </div>
          <NeedsYou />
        </>
      )}
    </nav>
  )
}

function Sections({ project }: { project: Project }) {
  const { t } = useTranslation()
  const selected = useSelected(project)
  return (
    <>
      <div className="sidebar-sections">
        <div>
          <InboxLink selected={selected} />
          <PageLink
            selected={selected}
            page="overview"
            icon={Columns3}
            label={t('attention.overview')}
          />
          <PageLink
            selected={selected}
            page="settings"
            icon={Settings}
            label={t('settings.title')}
          />
        </div>
        <ChangeList selected={selected} />
        <AgentList selected={selected} />
        <LibraryLinks selected={selected} />
      </div>
      <NeedsYou selected={selected} />
    </>
  )
}
