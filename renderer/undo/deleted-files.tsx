import { FileText, Layers, Trash2 } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { DeletedEntry } from '#contract/workflow'
import { request } from '../bridge/client'
import type { Project } from '../projects/project'
import { Age } from '../ui/age'
import { IconButton } from '../ui/button'
import { FormDialog } from '../ui/forms/form-dialog'
import { inform } from '../ui/notice-store'
import { ProblemAlert } from '../ui/problem-list'
import { useQuery } from '../ui/use-query'
import { RestoreButton } from './restore-button'

/** Changes when a change or a document comes or goes, also by a command. */
function filesStamp({ view, changes }: Project): string {
  const documents = [...changes.values()].map(({ workflow }) => workflow.documents.length)
  return JSON.stringify([view.changes, view.library.stamp, documents])
}

export function DeletedFiles({ project }: { project: Project }) {
  const { t } = useTranslation()
  const { path } = project.view
  const list = () => request('deleted.list', { project: path })
  const { answer = [], problems, setAnswer } = useQuery(list, filesStamp(project))
  if (answer.length + problems.length === 0) return null

  return (
    <section className="page-section" aria-label={t('deleted.title')}>
      <h2 className="section-title">{t('deleted.title')}</h2>
      <ProblemAlert problems={problems} />
      <ul className="page-rows">
        {answer.map((entry) => (
          <Entry
            key={entry.id}
            project={path}
            entry={entry}
            onChange={() => list().then(setAnswer)}
          />
        ))}
      </ul>
    </section>
  )
}

interface Props {
  project: string
  entry: DeletedEntry
  onChange: () => Promise<void>
}

function Entry({ project, entry: { id, kind, name, deletedAt }, onChange }: Props) {
  const { t } = useTranslation()
  const [isPurging, setPurging] = useState(false)

  async function restore() {
    const restored = await request('deleted.restore', { project, id })
    if (restored.name !== name) inform(t('deleted.renamed', { name, now: restored.name }))
    await onChange()
  }

  return (
    <li>
      {kind === 'change' ? <Layers /> : <FileText />}
      <p className="truncate">{name}</p>
      <Age since={deletedAt} />
      <RestoreButton restore={restore} />
      <IconButton icon={Trash2} label={t('trash.delete')} onPress={() => setPurging(true)} />
      {isPurging && (
        <FormDialog
          title={t('trash.deleteQuestion', { task: name })}
          submitLabel={t('trash.delete')}
          onSubmit={() => request('deleted.purge', { project, id }).then(onChange)}
          onClose={() => setPurging(false)}
        >
          <p className="secondary">{t('deleted.purgeAbout')}</p>
        </FormDialog>
      )}
    </li>
  )
}
