import type { CheckRun, Doubt } from '#contract/evidence'
import { msg, type Message } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import type { Review } from '#contract/review'
import type { Score } from '#contract/score'
import type { ScoringConfig } from '../specs/config'
import type { Item } from '../specs/plan/model'
import { durationMessage, fenced, oneLine, plainText, shortened } from '../system/text'
import { logFile, readLogEnd } from './check-log'
import { dimensionName, dimensionOf } from './dimensions'

/** Enough for a test runner's summary and its last failures, without filling the agent's context. */
const OUTPUT_BYTES = 4000

/** One thing that fell short: a line for people, and what the agent needs to mend it. */
export interface Failure {
  summary: Message
  detail: string
  /** Only documentation items are at fault. */
  isDocumentation?: boolean
  /** The work changes nothing. */
  isEmpty?: boolean
  isSealed?: boolean
}

export function lowScore(score: Score, items: Item[], scoring: ScoringConfig): Failure {
  const unticked = items.filter(({ checked, skipped }) => !checked && !skipped)
  // Not as boxes: this text goes into the task file, where a box would be read as an item.
  const open = unticked.map(
    (item) => `- ${dimensionName(dimensionOf(item, scoring))}: ${item.text}`,
  )
  return {
    summary: msg('gate.lowScore', { total: score.total ?? 0, threshold: score.threshold }),
    detail: `Your checklist scores ${score.total}, and ${score.threshold} is needed. These items are not ticked:\n${open.join('\n')}`,
    isDocumentation: areDocumentation(unticked, scoring),
  }
}

export function areDocumentation(items: Item[], scoring: ScoringConfig): boolean {
  return items.length > 0 && items.every((item) => dimensionOf(item, scoring) === 'documentation')
}

export function describeCheck({ command, outcome, exitCode, durationMs, tree }: CheckRun): Message {
  const shown = oneLine(command, 120)
  const ended =
    exitCode === null
      ? msg('check.killed', { command: shown })
      : msg('check.exited', { command: shown, exitCode })
  const result =
    outcome === 'timeout'
      ? msg('check.timedOut', { command: shown, duration: durationMessage(durationMs) })
      : ended
  return tree === 'merged' ? msg('check.onMergedCode', { result }) : result
}

export function failedCheck(run: CheckRun, logFolder: string): Failure {
  const summary = describeCheck(run)
  const file = logFile(logFolder, run.id)
  const log = readLogEnd(file, OUTPUT_BYTES)
  const context =
    run.tree === 'merged'
      ? ' It passed on your commit, but not together with what was merged meanwhile. That code is now in your worktree.'
      : ' It ran on a clean checkout of your commit, which has no file that Git ignores.'
  const intro = log?.truncated
    ? `The end of its output (all of it is in \`${file}\`):`
    : 'Its output:'
  const output = log?.text.trim() ? `${intro}\n${fenced(log.text)}` : 'It printed nothing.'
  return { summary, detail: `The check ${inEnglish(summary)}.${context} ${output}` }
}

export function refusedByReview({ verdict, by, feedback, planUpdates }: Review): Failure {
  if (verdict === 'none') {
    return {
      summary: msg('gate.noVerdict'),
      detail:
        'Your work passed its checks, but could not be reviewed. Change nothing unless you see a fault.',
    }
  }
  const updates = planUpdates.map((update) => `\n- ${oneLine(update, 1000)}`).join('')
  const summary =
    by === 'planning'
      ? msg('gate.planIncomplete')
      : msg('gate.supervisorRefused', { feedback: shortened(feedback, 200) })
  return {
    summary,
    detail: updates
      ? `${inEnglish(feedback)}\n\nAlso update your planning files:${updates}`
      : inEnglish(feedback),
  }
}

export function refusedCommit(output: string): Failure {
  const lastLine = plainText(output).trimEnd().split('\n').at(-1) ?? ''
  return {
    summary: msg('gate.hookRefused', { output: oneLine(lastLine, 120) }),
    detail: `Your work could not be committed. Mend what the hook reports, and do not skip it:\n${fenced(plainText(output).slice(-OUTPUT_BYTES))}`,
  }
}

export function mergeConflict(files: string[]): Failure {
  return {
    summary: msg('gate.conflicts', { files: oneLine(files.join(', '), 120) }),
    detail:
      'Other tasks were merged meanwhile, and they conflict with your work. The change branch is now merged into your worktree. ' +
      `Resolve these files so that both sides keep working, and remove the conflict markers:\n${bulleted(files)}`,
  }
}

export function neverSettles(): Failure {
  return {
    summary: msg('gate.neverSettles'),
    detail:
      'The checks rewrite files that you changed, and committing the result changes them again. Run the checks, and find what the two disagree on.',
  }
}

const ADVICE: Partial<Record<Doubt['proof'], string>> = {
  work: 'A comment implements nothing, so write the code. If the task needs none, say why in your closing message.',
  both_sides:
    'Bring that change back, so that the work of both sides is kept. If the two cannot both stay, say why in your closing message.',
  new_tests:
    'Add a test that the checks run, and that asserts what this code must give. If no test can, say why in your closing message.',
}

/** A doubt goes back once: the agent may mend it, or give its reason. */
export function doubted({ proof, summary, before, after, output }: Doubt): Failure {
  const isMutant = proof === 'new_tests'
  const labels = isMutant
    ? ['Your line:', 'Broken like this, every test still passes:']
    : ['Before:', 'Now:']
  const sides =
    before || after ? [`${labels[0]}\n${fenced(before)}`, `${labels[1]}\n${fenced(after)}`] : []
  const advice =
    ADVICE[proof] ??
    'If the old test is right, put it back and mend the code. If the task needs it to change, leave it, and say why in a line that starts with `Test must change:`.'
  const parts = [
    `In doubt: ${inEnglish(summary)}.`,
    ...sides,
    ...(output.trim() ? [fenced(output)] : []),
    `${advice} A doubt that remains goes to a person.`,
  ]
  return { summary, detail: parts.join('\n\n') }
}

export function bulleted(files: string[]): string {
  return files.map((file) => `- \`${oneLine(file)}\``).join('\n')
}
