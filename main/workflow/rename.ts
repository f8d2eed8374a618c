import { msg } from '#contract/message'
import { assertChangeName, listChanges } from '../specs/changes'
import { quote } from '../specs/findings'
import { CHANGE_ID, recordChangeIds, recordRenamed } from '../specs/ids'
import { changeFolder } from '../specs/paths'
import { renameFile } from '../specs/text-file'
import { badInput } from '../system/problem'

/** Its id, its branch and its work stay with it, as they do when its folder is renamed by hand. */
export function renameChange(root: string, change: string, name: string): void {
  if (name === change) return
  assertChangeName(name)
  const changes = listChanges(root)
  const isTaken = changes.some(
    (each) => each !== change && each.toLowerCase() === name.toLowerCase(),
  )
  if (isTaken || CHANGE_ID.test(name))
    throw badInput({
      message: msg(isTaken ? 'change.exists' : 'change.nameIsId', { name: quote(name) }),
      remedy: msg('name.chooseAnother'),
    })

  recordChangeIds(root, changes)
  renameFile(root, changeFolder(root, change), changeFolder(root, name))
  recordRenamed(root, change, name)
}
