import { BrushCleaning, Trash2 } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { TrashEntry } from '#contract/fleet'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import { formatMoment } from '../locales/format'
import { isSpawned, type Project } from '../projects/project'
import { Age } from '../ui/age'
import { Button, IconButton } from '../ui/button'
import { FormDialog } from '../ui/forms/form-dialog'
import { ProblemAlert } from '../ui/problem-list'
import { useQuery } from '../ui/use-query'
import { CleanupDialog } from './cleanup-dialog'
import { DeletedFiles } from './deleted-files'
import { DiskUse } from './disk-use'
import { RestoreButton } from './restore-button'
import { withSides } from '#contract/project'
import './undo.css'

/** Changes when a worktree comes or goes, also by a command. */
function worktreeStamp({ changes }: Project): string {
  const tasks = [...changes.values()].flatMap(withSides)
  return JSON.stringify(tasks.map(({ worktree, isRemoved }) => [worktree, isRemoved]))
}

export function TrashPane({ project }: { project: Project }) {
  const { t } = useTranslation()
  const { path } = project.view
  const [edits, setEdits] = useState(0)
  const [isCleaning, setCleaning] = useState(false)
  const stamp = `${edits} ${worktreeStamp(project)}`
  const { answer, problems } = useQuery(() => request('trash.list', { project: path }), stamp)

  return (
    <main className="pane" aria-label={t('trash.title')}>
      <header className="pane-header change-header">
        <h1>{t('trash.title')}</h1>
        <div className="toolbar">
          <Button
            icon={BrushCleaning}
            label={t('cleanup.open')}
            onPress={() => setCleaning(true)}
          />
        </div>
      </header>
      <div className="page">
        <section className="page-section" aria-label={t('trash.entries')}>
          <h2 className="section-title">{t('trash.entries')}</h2>
          <ProblemAlert problems={problems} />
          {answer?.length === 0 && <p className="secondary">{t('trash.empty')}</p>}
          <ul className="page-rows">
            {answer?.map((entry) => (
              <Entry
                key={`${entry.change}/${entry.task}`}
                project={path}
                entry={entry}
                onChange={() => setEdits((count) => count + 1)}
              />
            ))}
          </ul>
        </section>
        <DeletedFiles project={project} />
        <DiskUse project={project} stamp={stamp} />
      </div>
      {isCleaning && <CleanupDialog project={path} onClose={() => setCleaning(false)} />}
    </main>
  )
}

interface EntryProps {
  project: string
  entry: TrashEntry
  onChange: () => void
}

function Entry({ project, entry, onChange }: EntryProps) {
  const { t } = useTranslation()
  const [isDeleting, setDeleting] = useState(false)
  const { change, task, name, removedAt, expiresAt } = entry
  const at = { project, change, task }

  return (
    <li>
      <div>
        <p className="truncate">
          <strong>{task}</strong> <span className="secondary">{name !== task && name}</span>
        </p>
        <p className="dotted">
          {!isSpawned(at) && <span>{change}</span>}
          <span>
            {expiresAt === null
              ? t('trash.kept')
              : t('trash.expires', { date: formatMoment(expiresAt) })}
          </span>
        </p>
      </div>
      <Age since={removedAt} />
      <RestoreButton
        restore={() => withConsent(at, () => request('trash.restore', at).then(onChange))}
      />
      <IconButton icon={Trash2} label={t('trash.delete')} onPress={() => setDeleting(true)} />
      {isDeleting && (
        <FormDialog
          title={t('trash.deleteQuestion', { task })}
          submitLabel={t('trash.delete')}
          onSubmit={() => withConsent(at, () => request('trash.delete', at).then(onChange))}
          onClose={() => setDeleting(false)}
        >
          <p className="secondary">
            {t(expiresAt === null ? 'trash.deleteUnmerged' : 'trash.deleteMerged')}
          </p>
        </FormDialog>
      )}
    </li>
  )
}
