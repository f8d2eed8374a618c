import type { Proof } from '#contract/evidence'
import { msg, type Message } from '#contract/message'
import type { Config } from '../../specs/config/model'
import type { Item } from '../../specs/plan/model'
import { oneLine, someOf } from '../../system/text'
import type { Check } from '../checks'
import { dimensionOf } from '../dimensions'
import { lowScore, type Failure } from '../failures'
import { scoreTask } from '../score'
import {
  doubt,
  doubtfulFinding,
  failedFinding,
  finding,
  type Finding,
  type Submission,
} from './proof'
import { looksLikeComments, substanceOf, type Substance } from './substance'
import { isAboutComments, isAboutFormatting } from './task-subject'

const UNCHANGED = 'proof.work.unchanged'

interface WorkTerms {
  mayBeEmpty: boolean
  isUnchanged: boolean
  checks: Check[]
  added?: string[]
}

/** Something was changed, no functionality item is open, and the score reaches the threshold. */
export async function proveWorkDone(submission: Submission, terms: WorkTerms): Promise<Finding> {
  const { task, config, files } = submission
  const { checklist } = task
  const items = checklist.filter(({ skipped }) => !skipped)
  const isVerified = items.length > 0 && items.every(({ verify }) => verify !== null)
  const open = openFunctionality(checklist, config)
  const score = scoreTask(checklist, config.scoring)

  const mustChange = !isVerified && !terms.mayBeEmpty
  const substance = mustChange ? await weigh(submission, terms) : 'content'

  const failures: Failure[] = []
  if (files.length === 0 && mustChange) failures.push(nothingChanged())
  if (substance === 'blank_lines') failures.push(onlyBlankLines())
  if (!score.passed) failures.push(lowScore(score, checklist, config.scoring))
  else if (open.length > 0) failures.push(openItems(open))
  if (failures.length > 0) return failedFinding('work', failures)
  if (substance === 'comments' && !isAboutComments(task, config.scoring))
    return doubtfulFinding('work', [onlyComments(submission)])
  if (terms.isUnchanged) return finding('work', 'passed', msg(UNCHANGED))
  return finding(
    'work',
    'passed',
    files.length > 0 ? msg('proof.work', { count: files.length }) : msg('proof.work.none'),
  )
}

/** A follow-up may be a question, so one that changes nothing passes. It must not look like a fix, though. */
export function sayIfUnchanged(proofs: Proof[]): Message {
  const isSaid = ({ text }: Proof) => typeof text !== 'string' && text.key === UNCHANGED
  return proofs.some(isSaid) ? msg('verdict.unchanged') : ''
}

/** Whether the ticks alone would let the work through. */
export function isChecklistDone(checklist: Item[], config: Config): boolean {
  return (
    scoreTask(checklist, config.scoring).passed && openFunctionality(checklist, config).length === 0
  )
}

/** A task with no checks is never proved, and has to be quick, so its files are read only on suspicion. */
async function weigh(
  { repository, task, config, files }: Submission,
  { checks, added = [] }: WorkTerms,
): Promise<Substance> {
  const isWorthReading = checks.length > 0 || looksLikeComments(added)
  return isWorthReading && !isAboutFormatting(task, config.scoring)
    ? substanceOf(repository, files)
    : 'content'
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

function onlyBlankLines(): Failure {
  return {
    summary: msg('gate.onlyBlankLines'),
    detail:
      'Your commit only adds or removes blank lines. Do the work. If there is nothing to do, or you cannot do it, say so in a line that starts with `Cannot do:`.',
    isEmpty: true,
  }
}

function onlyComments({ files }: Submission) {
  const paths = files.map(({ path }) => path)
  return doubt(
    files.map((file) => [file.path, file.new?.id]),
    {
      proof: 'work',
      summary: msg('doubt.onlyComments', { files: someOf(paths, 3) }),
      ...{ file: paths[0] ?? null, before: '', after: '', output: '' },
    },
  )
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
