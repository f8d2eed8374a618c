import { msg } from '#contract/message'
import { badInput, explained } from '../../system/problem'
import { someOf } from '../../system/text'
import type { IssueKind } from '../../tasks/issue-kind'
import type { PullRequestFields } from '../forge/forge'
import { guessLabel } from './labels'
import type { Route } from './route'

/** The labels and reviewers to ask for, all known to exist. With `guessFrom`, a label is guessed if none is given. */
export async function checkedMetadata(
  { forge, target }: Route,
  { labels = [], reviewers = [] }: Partial<PullRequestFields>,
  guessFrom: { title: string; kind: IssueKind | undefined } | undefined,
): Promise<Omit<PullRequestFields, 'body'>> {
  if (target && !target.mayTriage) {
    if (labels.length + reviewers.length === 0) return { labels, reviewers }
    throw badInput(explained('pr.mayNotTriage', { repository: target.path }))
  }
  const unknown = await forge.unknownReviewers(reviewers)
  if (unknown.length > 0)
    throw badInput(explained('pr.noReviewer', { host: forge.hosted.host, names: someOf(unknown) }))

  if (labels.length === 0) {
    if (guessFrom === undefined) return { labels, reviewers }
    // A label that nobody asked for is not worth failing for.
    const existing = await forge.labels().catch(() => [])
    return {
      labels: [guessLabel(guessFrom.title, existing, guessFrom.kind) ?? []].flat(),
      reviewers,
    }
  }
  const existing = await forge.labels()
  const spelled = (label: string) => {
    const known = existing.find((name) => name.toLowerCase() === label.toLowerCase())
    if (known) return known
    throw badInput({ message: msg('pr.noLabel', { label }), remedy: msg('pr.noLabel.remedy') })
  }
  return { labels: labels.map(spelled), reviewers }
}
