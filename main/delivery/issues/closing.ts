import type { DeliveryContext } from '../context'
import { linkedReferences } from './linked'

const REFERENCE = String.raw`\S*(?:#|GH-|/issues/|/work_items/)(\d+)`
/** With these words in a commit or a description, GitHub or GitLab closes the issue on a merge. */
const CLOSING = new RegExp(
  String.raw`\b((?:clos|fix|resolv|implement)\w*:?\s+(?:issues?\s+)?)(${REFERENCE})`,
  'gi',
)

/** Puts each issue that a text would close in brackets, which keeps it open, unless `isAllowed` takes its number. */
export function withoutClosing(text: string, isAllowed?: (number: string) => boolean): string {
  return text.replace(CLOSING, (whole, words: string, reference: string, number: string) =>
    isAllowed?.(number) ? whole : `${words}(${reference})`,
  )
}

/** The numbers of the issues that the user chose for this work, or named in its prompt or its plan. */
export function chosenIssues({ repository, change }: DeliveryContext): Set<string> {
  const texts = [
    ...linkedReferences(repository.folder, change),
    change.prompt ?? '',
    ...change.tasks.flatMap(({ name, description }) => [name, description]),
  ]
  const mentions = texts.join('\n').matchAll(/(?:#|GH-|\/issues\/|\/work_items\/|\bissue )(\d+)/gi)
  return new Set([...mentions].map(([, number = '']) => number))
}

/** Whether a description closes this issue, given as `owner/name#12`. */
export function closes(body: string, reference: string): boolean {
  return [...body.matchAll(CLOSING)].some(([, , named]) => named === reference)
}
