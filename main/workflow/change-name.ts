import { msg } from '#contract/message'
import type { Checkout } from '../git/core'
import { listBranches } from '../git/refs'
import { assertChangeName, listChanges } from '../specs/changes'
import { quote } from '../specs/findings'
import { CHANGE_ID } from '../specs/ids'
import { firstFree } from '../specs/name-from'
import { whyUnsafe } from '../specs/safe-name'
import { badInput, explained } from '../system/problem'
import { changeBranch } from '../tasks/branches'

/** One word with no space is a name. Anything else describes the change. */
export function isName(idea: string): boolean {
  return /^[A-Za-z0-9][\w.-]*$/.test(idea)
}

/** A name for a new change. One that the user chose must be free, and one that we made gets a number. */
export async function claimName(
  repository: Checkout,
  name: string,
  { isChosen }: { isChosen: boolean },
): Promise<string> {
  const branches = [...(await listBranches(repository, changeBranch(''))).keys()]
  const changes = listChanges(repository.folder)
  const holderOf = (names: string[], wanted: string) =>
    names.find((each) => each.toLowerCase() === wanted.toLowerCase())
  if (!isChosen) {
    const isFree = (candidate: string) =>
      !holderOf([...changes, ...branches, 'archive'], candidate) && !CHANGE_ID.test(candidate)
    // "Aux!" gives a name that Windows reserves, and "C++" one that a number would turn into an id.
    const stem = whyUnsafe(name) || CHANGE_ID.test(`${name}-2`) ? `${name}-change` : name
    return firstFree(stem, isFree)
  }

  assertChangeName(name)
  if (CHANGE_ID.test(name)) throw badInput(explained('change.unknownId', { name }))
  if (holderOf(changes, name))
    throw badInput({
      message: msg('change.exists', { name: quote(name) }),
      remedy: msg('name.chooseAnother'),
    })

  return name
}
