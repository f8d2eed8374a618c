import { t } from 'i18next'
import { FilePlus2, Pencil, Trash2 } from 'lucide-react'
import type { ChangeView } from '#contract/project'
import { request } from '../bridge/client'
import { openDialog } from '../dialogs/dialog-store'
import { hasEdits } from '../documents/edit-store'
import { showChange } from '../projects/navigation'
import type { ChangeRef } from '../projects/project'
import type { Control } from '../ui/button'
import { attempt, inform } from '../ui/notice-store'

/** What can be done to a change as a whole. */
export function changeActions(at: ChangeRef, { run, workflow }: ChangeView) {
  const archived = workflow.stages.archive === 'completed' ? t('changes.isArchived') : undefined

  function whyNotMove() {
    if (run !== 'idle') return t('changes.stopFirst')
    if (workflow.draft) return t('stages.hasDraft')
    return hasEdits(at.project, workflow.documents) ? t('archive.unsaved') : archived
  }

  return {
    addDelta: {
      label: t('deltas.add'),
      icon: FilePlus2,
      blocked: archived,
      onPress: () => openDialog({ kind: 'delta', at }),
    },
    rename: {
      label: t('changes.rename'),
      icon: Pencil,
      blocked: whyNotMove(),
      onPress: () => openDialog({ kind: 'renameChange', at }),
    },
    remove: {
      label: t('changes.delete'),
      hint: t('changes.deleteHint'),
      icon: Trash2,
      blocked: whyNotMove(),
      onPress: () => attempt(() => deleteChange(at)),
    },
  } satisfies Record<string, Control>
}

async function deleteChange(at: ChangeRef): Promise<void> {
  const { project } = at
  const { id } = await request('change.delete', at)
  async function restore() {
    const { name } = await request('deleted.restore', { project, id })
    showChange({ project, change: name })
  }
  inform(t('deleted.notice', { name: at.change }), {
    label: t('board.undo'),
    onPress: () => attempt(restore),
  })
}
