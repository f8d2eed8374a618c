import { useEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Group, Panel, Separator } from 'react-resizable-panels'
import type { AppView } from '#contract/app'
import { AgentPane } from '../agents/agent-pane'
import { OverviewPane } from '../board/overview-pane'
import { InboxPane } from '../inbox/inbox-pane'
import { LibraryPane } from '../library/library-pane'
import type { Project } from '../projects/project'
import { useProjects } from '../projects/project-store'
import type { Selected, Page } from '../projects/selection'
import { useSelected } from '../projects/selection-store'
import { loadProject } from '../projects/sync'
import { ScoringPane } from '../scoring/scoring-pane'
import { SettingsPane } from '../settings/settings-pane'
import { Sidebar } from '../sidebar/sidebar'
import { useSavedOutput } from '../terminals/saved-output'
import { useRestoredSplit } from '../terminals/split-store'
import { loadDeferred } from '../ui/deferred'
import { useHasPainted } from '../ui/use-has-painted'
import { useSavedLayout } from '../ui/use-saved-layout'
import { TrashPane } from '../undo/trash-pane'
import { Welcome } from '../welcome/welcome'
import { ChangePanes } from './change-panes'
import { Loading } from './loading'

export function Workspace({ app }: { app: AppView }) {
  const { t } = useTranslation()
  const layout = useSavedLayout('window', ['sidebar', 'project'])
  if (app.open.length === 0) return <Start app={app} />

  return (
    <Group {...layout}>
      <Panel id="sidebar" defaultSize="15%" minSize={168} maxSize={360} collapsible>
        <Sidebar app={app} />
      </Panel>
      <Separator className="divider" aria-label={t('sidebar.resize')} />
      <Panel id="project" minSize={600}>
        {app.active === null ? <Welcome app={app} /> : <ProjectInFront path={app.active} />}
      </Panel>
    </Group>
  )
}

/** A launch that names a project does not pass through the welcome screen, however long it takes. */
function Start({ app }: { app: AppView }) {
  const { t } = useTranslation()
  const [wasLaunchedOnProject] = useState(app.isOpening)
  if (wasLaunchedOnProject && app.isOpening)
    return <p className="empty loading">{t('projects.opening')}</p>
  return <Welcome app={app} />
}

function ProjectInFront({ path }: { path: string }) {
  const { t } = useTranslation()
  const project = useProjects((state) => state.loaded[path])
  const problems = useProjects((state) => state.failed[path])
  if (project) return <Panes project={project} />

  const retry = () => loadProject(path)
  return <Loading failure={t('projects.unreadable')} problems={problems ?? []} retry={retry} />
}

function Panes({ project }: { project: Project }) {
  const { t } = useTranslation()
  const selected = useSelected(project)
  const { change, task, selection } = selected
  const hasScores = change !== undefined && change.tasks.length > 0
  const columns = useSavedLayout('columns', hasScores ? ['work', 'scoring'] : ['work'])
  useSavedOutput(selected)
  useEffect(loadDeferred, [])
  useRestoredSplit(project.view.path)

  if (selection.page)
    return <PagePane key={project.view.path} selected={selected} page={selection.page} />

  return (
    <main className="panes">
      <Group {...columns}>
        <Panel id="work" minSize={340}>
          {change?.spawned && task ? (
            <AgentPane
              key={`${project.view.path}/${change.name}`}
              selected={selected}
              change={change}
              spawned={change.spawned}
              task={task}
            />
          ) : (
            <ChangePanes selected={selected} />
          )}
        </Panel>
        {hasScores && (
          <>
            <Separator className="divider" aria-label={t('scoring.resize')} />
            <Panel id="scoring" defaultSize="28%" minSize={264} maxSize={560} collapsible>
              <Scores selected={selected} />
            </Panel>
          </>
        )}
      </Group>
    </main>
  )
}

/** The board comes first: a summary has a row for every task. */
function Scores({ selected }: { selected: Selected }) {
  return useHasPainted() ? <ScoringPane selected={selected} /> : null
}

function PagePane({ selected, page }: { selected: Selected; page: Page }) {
  switch (page) {
    case 'inbox':
      return <InboxPane />
    case 'overview':
      return <OverviewPane project={selected.project} />
    case 'trash':
      return <TrashPane project={selected.project} />
    case 'settings':
      return <SettingsPane view={selected.project.view} />
    default:
      return <LibraryPane selected={selected} page={page} />
  }
}
