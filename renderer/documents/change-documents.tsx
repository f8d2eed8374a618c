import { Plus } from 'lucide-react'
import { Button } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import type { Document } from '#contract/workflow'
import type { Selection } from '../projects/selection'
import { select } from '../projects/selection-store'
import { SealedHint } from '../second-opinions/sealed-hint'
import { Empty } from '../ui/empty'
import { changeActions } from '../workflow/change-actions'
import { DeltaNote } from './document-notes'
import { DocumentRow } from './document-row'
import { DocumentView } from './document-view'
import { useWithVanished } from './edit-store'

interface Props {
  project: string
  change: ChangeView
  selection: Selection
}

export function ChangeDocuments({ project, change, selection }: Props) {
  const { t } = useTranslation()
  const folder = change.planFile.replace(/[^/]*$/, '')
  const documents = useWithVanished(project, folder, change.workflow.documents)
  const shown = documents.find(({ path }) => path === selection.document) ?? documents[0]
  if (!shown) return <Empty title={t('documents.emptyTitle')} about={t('documents.empty')} />

  const at = { project, change: change.name }
  const { addDelta } = changeActions(at, change)
  const isEditing = selection.editing === shown.path

  function noteFor(document: Document) {
    if (document.kind === 'tasks' && isEditing)
      return <SealedHint change={change} tasks={change.tasks} />
    const canMove = document.kind === 'delta' && addDelta.blocked === undefined
    return canMove && <DeltaNote at={at} document={document} />
  }

  return (
    <div className="browser">
      <nav className="browser-list" aria-label={t('documents.label')}>
        {documents.map((document) => (
          <DocumentRow
            key={document.path}
            project={project}
            document={document}
            isCurrent={document === shown}
            onPress={() => select(project, { document: document.path })}
          />
        ))}
        {addDelta.blocked === undefined && (
          <Button className="row-button secondary" onPress={addDelta.onPress}>
            <Plus />
            <span className="truncate">{t('deltas.addTitle')}</span>
          </Button>
        )}
      </nav>
      <DocumentView
        key={shown.path}
        project={project}
        document={shown}
        isEditing={isEditing}
        note={noteFor(shown)}
      />
    </div>
  )
}
