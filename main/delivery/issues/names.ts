import type { LinkedIssue } from '#contract/issues'
import { quote } from '../../specs/findings'
import { badInput, explained } from '../../system/problem'
import { isRepositoryPath } from '../forge/address'
import type { Hosted } from '../forge/forge'

export type IssueName = Pick<LinkedIssue, 'repository' | 'number'>

const REFERENCE = /^(?:(\S*)#)?([1-9]\d{0,8})$/
const PAGE = /^(.+?)(?:\/-)?\/(?:issues|work_items)\/([1-9]\d{0,8})\/?$/

/** Both forges read this, in any repository of the host. */
export function referenceTo({ repository, number }: IssueName): string {
  return `${repository}#${number}`
}

/** Reads `12`, `#12`, `owner/name#12` or an issue's address. */
export function parseIssueName(typed: string, { host, path, folder }: Hosted): IssueName {
  // A Chinese keyboard types wide digits and signs.
  const text = typed.normalize('NFKC').trim()
  const page = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined
  if (page && page.host.replace(/^www\./, '') !== host)
    throw badInput(explained('issue.otherHost', { name: quote(typed), host }))
  const [, given, number] =
    (page ? PAGE.exec(page.pathname.slice(1 + folder.length)) : REFERENCE.exec(text)) ?? []
  const repository = given || path
  if (number && isRepositoryPath(repository)) return { repository, number: Number(number) }
  throw badInput(explained('issue.badName', { name: quote(typed) }))
}
