import { msg } from '#contract/message'
import type { changeFileRequests } from '#contract/requests/change-file'
import { localHolders } from '../../locks/lock-files'
import { refusal } from '../../system/problem'
import { changeLanguage } from '../../workflow/change-language'
import {
  deleteChange,
  deleteDocument,
  listDeleted,
  purgeDeleted,
  restoreDeleted,
} from '../../workflow/deleted'
import { addDelta, moveDelta } from '../../workflow/delta-files'
import { renameChange } from '../../workflow/rename'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import type { Project } from '../project'

export function changeFileHandlers(
  project: Project,
): Handlers<keyof typeof changeFileRequests, Client> {
  const { files, store, runs, drafts } = project
  const { root } = store

  /** A run's locks and a draft's files go by the change's name. */
  function folderAtRest(asked: string): string {
    const change = files.change(asked)
    const { name } = change
    if (runs.find(change) || localHolders(root, name, () => true).size > 0)
      throw refusal(msg('run.changeRunning', { change: name }), msg('run.stopFirst'))
    if (drafts.view(name))
      throw refusal(msg('archive.hasDraft', { name }), msg('draft.exists.remedy'))
    return change.folder
  }

  return {
    'change.rename': ({ change, name }) =>
      project.write(() => renameChange(root, folderAtRest(change), name)),
    'change.delete': ({ change }) => project.write(() => deleteChange(root, folderAtRest(change))),
    'document.delete': ({ path }) => project.write(() => deleteDocument(root, path)),

    'deleted.list': () => listDeleted(root),
    'deleted.restore': ({ id }) => project.write(() => ({ name: restoreDeleted(root, id) })),
    'deleted.purge': ({ id }) => project.write(() => purgeDeleted(root, id)),

    'delta.add': ({ change, spec }) =>
      project.write((config) => {
        const { folder } = files.change(change)
        return { path: addDelta(root, folder, spec, changeLanguage(root, folder, config)) }
      }),
    'delta.move': ({ change, from, spec }) =>
      project.write(() => ({ path: moveDelta(root, files.change(change).folder, from, spec) })),
  }
}
