import { t } from 'i18next'
import { FileDiff, TriangleAlert } from 'lucide-react'
import { KEPT_COPY, type Document } from '#contract/workflow'
import { request } from '../bridge/client'
import { openDialog } from '../dialogs/dialog-store'
import type { ChangeRef } from '../projects/project'
import { select } from '../projects/selection-store'
import { Button } from '../ui/button'
import { attempt, inform } from '../ui/notice-store'
import { ProblemList } from '../ui/problem-list'
import { useQuery } from '../ui/use-query'
import { WithCode } from '../ui/with-code'
import { capabilityOf } from './document-row'
import { useHasEdits } from './edit-store'
import { TextDiff } from './text-diff'

function DeleteButton({ project, document }: { project: string; document: Document }) {
  async function remove() {
    const { id } = await request('document.delete', { project, path: document.path })
    async function restore() {
      const { name } = await request('deleted.restore', { project, id })
      select(project, { document: name })
    }
    inform(t('deleted.notice', { name: document.name }), {
      label: t('board.undo'),
      onPress: () => attempt(restore),
    })
  }

  return (
    <Button
      label={t('trash.remove')}
      blocked={useHasEdits(project, [document]) ? t('documents.saveFirst') : undefined}
      onPress={() => attempt(remove)}
    />
  )
}

/** Which spec a delta changes, which only its folder's name says. */
export function DeltaNote({ at, document }: { at: ChangeRef; document: Document }) {
  const { project } = at
  const spec = capabilityOf(document.name) ?? document.name
  const { answer } = useQuery(() => request('library.list', { project }))
  const exists = answer?.specs.some((each) => each.document.name === spec)

  return (
    <div className="banner" role="note">
      <FileDiff />
      <p>
        {answer && <WithCode text={t(exists ? 'deltas.changes' : 'deltas.starts', { spec })} />}
      </p>
      <div className="toolbar">
        <Button
          label={t('deltas.move')}
          blocked={useHasEdits(project, [document]) ? t('documents.saveFirst') : undefined}
          onPress={() => openDialog({ kind: 'delta', at, from: spec })}
        />
        <DeleteButton project={project} document={document} />
      </div>
    </div>
  )
}

export function KeptCopyNote({ project, document }: { project: string; document: Document }) {
  const original = document.name.replace(KEPT_COPY, '')
  return (
    <div className="banner" role="note" data-severity="warning">
      <TriangleAlert />
      <p>
        <WithCode text={t('documents.keptCopy', { original })} />
      </p>
      <div className="toolbar">
        <DeleteButton project={project} document={document} />
      </div>
    </div>
  )
}

interface DiffProps {
  project: string
  path: string
  text: string
}

/** What a kept copy says that its original does not. */
export function KeptCopyDiff({ project, path, text }: DiffProps) {
  const original = path.replace(KEPT_COPY, '')
  const { answer, problems } = useQuery(() => request('document.read', { project, path: original }))
  return answer ? (
    <TextDiff before={answer.text} after={text} />
  ) : (
    <ProblemList problems={problems} />
  )
}
