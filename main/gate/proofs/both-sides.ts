import type { Doubt } from '#contract/evidence'
import { msg } from '#contract/message'
import { someOf } from '../../system/text'
import { findDroppedChanges, type DroppedChange } from '../resolution/dropped-changes'
import { doubt, doubtfulFinding, finding, type Finding, type Submission } from './proof'

const NAME = 'both_sides'
/** A person decides on each, so the rest are gathered into one. */
const MAX_FILES = 10

/** No merge in the work discards what one of its sides changed. Undefined if there was nothing to resolve. */
export async function proveBothSides({
  repository,
  head,
  merges,
}: Submission): Promise<Finding | undefined> {
  const dropped: DroppedChange[] = []
  for (const merge of merges)
    dropped.push(...(await findDroppedChanges(repository, merge, head.id)))
  if (dropped.length > 0) {
    const groups = [...dropped.slice(0, MAX_FILES).map((each) => [each]), dropped.slice(MAX_FILES)]
    return doubtfulFinding(NAME, groups.filter(({ length }) => length > 0).map(doubtAbout))
  }
  const files = [...new Set(merges.flatMap(({ conflicts }) => conflicts))]
  if (files.length === 0) return undefined
  return finding(NAME, 'passed', msg('proof.bothSides', { files: someOf(files) }))
}

function doubtAbout(changes: DroppedChange[]): Doubt {
  const shown = (which: 'was' | 'now') =>
    changes.map((each) => (changes.length > 1 ? `${each.path}\n` : '') + each[which]).join('\n\n')
  return doubt(
    changes.map(({ side, path, was }) => [side.commit, path, was]),
    {
      proof: NAME,
      summary: msg('doubt.sideDropped', {
        side: someOf([...new Set(changes.map(({ side }) => side.name))]),
        files: someOf([...new Set(changes.map(({ path }) => path))]),
      }),
      file: changes[0]?.path ?? null,
      before: shown('was'),
      after: shown('now'),
      output: '',
    },
  )
}
