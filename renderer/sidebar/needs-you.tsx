import { Inbox } from 'lucide-react'
import { Button } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { openDialog } from '../dialogs/dialog-store'
import { DraftIcon } from '../drafts/draft-icon'
import { goToWaiting, showInbox } from '../inbox/go-to-waiting'
import { useOpenProjects, useReadyWork, useReviewRefresh } from '../inbox/ready-work'
import { formatReason } from '../locales/format'
import { projectName, useApp } from '../projects/app-store'
import { keyOf, useAllWaiting, type Waiting } from '../projects/attention'
import { isSpawned } from '../projects/project'
import type { Selected } from '../projects/selection'
import { TaskIcon } from '../tasks/state-icon'
import { Age } from '../ui/age'
import { WithCode } from '../ui/with-code'
import { TaskName } from './task-name'

/** The inbox has the rest, so that the changes and agents stay in sight. */
const MAX_ROWS = 5

/** It stays at the top, however long the lists below it grow. */
export function InboxLink({ selected }: { selected?: Selected }) {
  const { t } = useTranslation()
  const waiting = useAllWaiting()
  const ready = useReadyWork()
  useReviewRefresh()
  return (
    <Button
      className="row-button"
      aria-current={selected?.selection.page === 'inbox'}
      onPress={showInbox}
    >
      <Inbox />
      {t('inbox.title')}
      {waiting.length > 0 && <span className="badge">{waiting.length}</span>}
      {ready.length > 0 && (
        <span className="badge ready-badge" title={t('ready.count', { count: ready.length })}>
          {ready.length}
        </span>
      )}
    </Button>
  )
}

/** What waits in every open project. `selected` is missing on the welcome screen. */
export function NeedsYou({ selected }: { selected?: Selected }) {
  const { t } = useTranslation()
  const waiting = useAllWaiting()
  const isKnown = useOpenProjects().length === useApp((state) => state.view?.open.length)

  return (
    <section className="needs-you" aria-label={t('sidebar.needsYou')}>
      <h2 className="section-title">{t('sidebar.needsYou')}</h2>
      {isKnown && waiting.length === 0 && (
        <p className="sidebar-empty">{t('sidebar.nothingWaits')}</p>
      )}
      <ul>
        {waiting.slice(0, MAX_ROWS).map((entry) => (
          <li key={keyOf(entry)}>
            <Row entry={entry} selected={selected} />
          </li>
        ))}
      </ul>
      {waiting.length > MAX_ROWS && (
        <p className="sidebar-empty">{t('inbox.more', { count: waiting.length - MAX_ROWS })}</p>
      )}
    </section>
  )
}

/** The item's project and change, omitting whichever is already selected. */
function locationOf({ at }: Waiting, selected: Selected | undefined): string | undefined {
  if (at.project !== selected?.project.view.path) return projectName(at.project)
  return at.change === selected.change?.name || isSpawned(at) ? undefined : at.change
}

function Row({ entry, selected }: { entry: Waiting; selected: Selected | undefined }) {
  const { t } = useTranslation()
  const { at, task, draft } = entry
  const where = locationOf(entry, selected)

  function open() {
    goToWaiting(entry)
    if (draft?.state === 'finished') openDialog({ kind: 'reviewDraft', at })
  }

  return (
    <Button
      className="row-button waiting-row"
      aria-current={task !== undefined && task === selected?.task && !selected.selection.page}
      onPress={open}
    >
      {task ? <TaskIcon task={task} /> : <DraftIcon draft={draft} />}
      <span className="truncate">
        {task ? <TaskName id={task.id} /> : t(`draft.title.${draft.stage}`)}
        {where && <small> {where}</small>}
      </span>
      <Age since={task?.since ?? null} />
      <span className="waiting-reason two-lines">
        <WithCode text={formatReason((task ?? draft).reason)} />
      </span>
    </Button>
  )
}
