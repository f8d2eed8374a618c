import { msg } from '#contract/message'
import type { Checkout } from '../../git/core'
import { localBranches } from '../../git/branches/local-branches'
import { quote } from '../../specs/findings'
import { firstFree, nameFrom } from '../../specs/name-from'
import { SAFE_NAME_RULE, whyUnsafe } from '../../specs/safe-name'
import { badInput } from '../../system/problem'
import { agentBranch, usualName } from '../../tasks/branches'
import { topicOf, type QuotedIssue } from '../../tasks/issues'
import type { Roster } from '../roster'

/**
 * A new agent's id and name. A name that the user chose must be free. A generated name gets a
 * number if it is taken, and so does an id that an agent in the trash has.
 */
export async function claimName(
  roster: Roster,
  {
    name: chosen,
    prompt = '',
    issues,
    selection,
  }: { name?: string; prompt?: string; selection?: string; issues: QuotedIssue[] },
  repository: Checkout,
): Promise<{ id: string; name: string }> {
  const isFree = (id: string) => !whyUnsafe(id) && !roster.isTaken(id)
  if (chosen === undefined) {
    const branches = new Set((await localBranches(repository)).map(({ name }) => usualName(name)))
    const id = firstFree(
      nameFrom(issues.length > 0 ? selection || topicOf(issues) : prompt.slice(0, 1000), 'agent'),
      (each) => isFree(each) && !branches.has(agentBranch(each)),
    )
    return { id, name: id }
  }

  const flaw = whyUnsafe(chosen) ?? whyUnsafe(`${chosen}-999`)
  if (flaw)
    throw badInput({
      message: msg('spawn.unsafeName', { name: quote(chosen), flaw }),
      remedy: SAFE_NAME_RULE,
    })
  if (
    roster.present.some(({ definition }) => definition.name.toLowerCase() === chosen.toLowerCase())
  )
    throw badInput({
      message: msg('spawn.nameTaken', { name: quote(chosen) }),
      remedy: msg('spawn.nameTaken.remedy'),
    })
  return { id: firstFree(chosen, isFree), name: chosen }
}
