import { inEnglish } from '#contract/messages/render'
import type { Result } from '#contract/requests'
import {
  SUMMARY_SECTIONS,
  type Summary,
  type SummaryEntry,
  type SummarySection,
} from '#contract/summary'
import { formatDollars } from '../../../../agents/usage'
import { formatAge, oneLine } from '../../../../system/text'
import { howToAnswer, taskAt } from '../../printing/agent-list'
import { CliCommand, jsonOption } from '../../cli-command'
import { idOf } from '../../find-target'
import { paint, printProblems, report } from '../../output'
import { MARKS } from '../../printing/progress'
import { howToReview } from '../../printing/review-list'
import { openProject } from '../../session'

export default new CliCommand()
  .summary('say what has happened since you last looked')
  .description(
    'say what was merged, what waits for you, what failed and what it cost, since you last looked',
  )
  .examples({
    summary: 'since you last looked, here or on Overview',
    'summary --all --peek': 'since the start, and without counting as a look',
  })
  .option('-a, --all', 'since the start')
  .option('--peek', 'do not count this as a look')
  .addOption(jsonOption)
  .action(async (options) => {
    const { ask } = await openProject()
    const state = await ask('project.get', { withArchived: true })
    const summary = await ask('summary.get', options.all ? { since: null } : {})
    printProblems(state.project.warnings, 'warning')

    const sections = SUMMARY_SECTIONS.map(
      (name) => [name, summary[name].map((entry) => entryJson(entry, state))] as const,
    )
    const json = {
      since: summary.since?.at ?? null,
      until: summary.until.at,
      costUsd: summary.usage.costUsd,
      usage: summary.usage,
      ...Object.fromEntries(sections),
    }
    const body = sections.flatMap(([name, entries]) => describeSection(name, entries, summary))
    report(options, json, headline(summary), ...body)
    if (!options.peek) await ask('summary.mark', { look: summary.until })
  })

type State = Result<'project.get'>
type Entry = ReturnType<typeof entryJson>

const HEADINGS: Record<SummarySection, { title: string; mark: string }> = {
  waiting: { title: 'Waits for you', mark: MARKS.waiting_input },
  failed: { title: 'Failed', mark: MARKS.failed },
  review: { title: 'Ready for review', mark: MARKS.finished },
  unfinished: { title: 'Not finished', mark: MARKS.pending },
  merged: { title: 'Merged into the change', mark: MARKS.finished },
}

/** Programs rely on these fields: add to them, and never change one. */
function entryJson(entry: SummaryEntry, state: State) {
  const { change, task, name, at, isNew, costUsd, next } = entry
  const id = task === null ? change : idOf({ change, task })
  const isSpawned = id === task
  const view = task === null ? undefined : taskAt(state, { change, task })
  const work = isSpawned ? id : change
  const group = [...state.agents, ...state.changes].find(({ name }) => name === change)
  const commands: Record<SummaryEntry['next'], string | null> = {
    answer: view ? howToAnswer(id, view) : 'wavedeck inbox',
    decide: view ? howToAnswer(id, view) : 'wavedeck inbox',
    review_draft: `wavedeck draft show ${change}`,
    review: howToReview(work, group?.awaitsReview?.isProposed),
    run: isSpawned ? `wavedeck resume ${id}` : `wavedeck apply ${change}`,
    resume: state.project.fleet.isPaused ? 'wavedeck resume' : `wavedeck resume ${id}`,
    wait: 'wavedeck status --watch',
    nothing: null,
  }
  return {
    id,
    name,
    change: isSpawned ? null : change,
    at,
    isNew,
    text: inEnglish(entry.text),
    verdict: view?.verdict?.outcome ?? null,
    costUsd,
    next,
    command: commands[next],
  }
}

function headline(summary: Summary): string {
  const { since, usage } = summary
  const period = since ? `Since you last looked, ${formatAge(since.at)} ago` : 'So far'
  const tokens = usage.inputTokens + usage.cachedTokens + usage.outputTokens
  const counts = SUMMARY_SECTIONS.flatMap((name) => summary[name]).filter(({ isNew }) => isNew)
  const facts = [
    summary.merged.length > 0 && `${summary.merged.length} merged`,
    usage.costUsd > 0 && `${formatDollars(usage.costUsd)} spent, as estimated`,
    usage.costUsd === 0 && tokens > 0 && `${tokens.toLocaleString('en')} tokens used`,
  ].filter(Boolean)
  if (facts.length > 0) return `${period}: ${facts.join(', ')}.`
  return counts.length > 0 ? `${period}:` : `${period}: nothing new.`
}

/** A step that several entries in a row share is named once, after the last of them. */
function describeSection(name: SummarySection, entries: Entry[], { since }: Summary): string[] {
  if (entries.length === 0) return []
  const { title, mark } = HEADINGS[name]
  const lines = entries.flatMap(({ id, name, at, isNew, text, costUsd, command }, index) => {
    const facts = [
      at && `${formatAge(at)} ago`,
      since && at && !isNew && 'seen before',
      costUsd > 0 && formatDollars(costUsd),
    ].filter(Boolean)
    const label = [paint.bold(id), name !== id && oneLine(name, 60), paint.dim(facts.join(', '))]
    const isLast = command !== null && command !== entries[index + 1]?.command
    return [
      `${mark} ${label.filter(Boolean).join('  ')}`.trimEnd(),
      `  ${oneLine(text, 1000)}`,
      ...(isLast ? [`  ${paint.dim(`Next: ${command}`)}`] : []),
    ]
  })
  return ['', paint.bold(`${title} (${entries.length})`), ...lines]
}
