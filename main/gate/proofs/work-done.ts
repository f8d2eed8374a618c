import { msg } from '#contract/message'
import type { Config } from '../../specs/config/model'
import type { Item } from '../../specs/plan/model'
import { oneLine, someOf } from '../../system/text'
import { dimensionOf } from '../dimensions'
import { lowScore, type Failure } from '../failures'
import { scoreTask } from '../score'
import { failedFinding, finding, type Finding, type Submission } from './proof'

/** Something was changed, no functionality item is open, and the score reaches the threshold. */
export function proveWorkDone(
  { task: { checklist }, config, files }: Submission,
  mayBeEmpty: boolean,
): Finding {
  const items = checklist.filter(({ skipped }) => !skipped)
  const isVerified = items.length > 0 && items.every(({ verify }) => verify !== null)
  const open = openFunctionality(checklist, config)
  const score = scoreTask(checklist, config.scoring)

  const failures: Failure[] = []
  if (files.length === 0 && !isVerified && !mayBeEmpty) failures.push(nothingChanged())
  if (!score.passed) failures.push(lowScore(score, checklist, config.scoring))
  else if (open.length > 0) failures.push(openItems(open))
  if (failures.length > 0) return failedFinding('work', failures)
  return finding(
    'work',
    'passed',
    files.length > 0 ? msg('proof.work', { count: files.length }) : msg('proof.work.none'),
  )
}

/** Whether the ticks alone would let the work through. */
export function isChecklistDone(checklist: Item[], config: Config): boolean {
  return (
    scoreTask(checklist, config.scoring).passed && openFunctionality(checklist, config).length === 0
  )
}

function openFunctionality(checklist: Item[], { scoring }: Config): Item[] {
  return checklist.filter(
    (item) => !item.skipped && !item.checked && dimensionOf(item, scoring) === 'functionality',
  )
}

function nothingChanged(): Failure {
  return {
    summary: msg('gate.nothingChanged'),
    detail:
      'Your commit changes no file. Files that Git ignores do not count. Do the work. If there is nothing to do, or you cannot do it, say so in a line that starts with `Cannot do:`.',
    isEmpty: true,
  }
}

function openItems(items: Item[]): Failure {
  // Not as boxes: this text goes into the task file, where a box would be read as an item.
  const lines = items.map(({ text }) => `- ${text}`).join('\n')
  return {
    summary: msg('gate.openItems', {
      items: someOf(
        items.map(({ text }) => oneLine(text, 80)),
        3,
      ),
    }),
    detail: `Every functionality item must be done, whatever the score. These are not ticked:\n${lines}`,
  }
}
