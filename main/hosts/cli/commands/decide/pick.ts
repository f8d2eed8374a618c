import { inEnglish } from '#contract/messages/render'
import type { ChangeView } from '#contract/project'
import type { Comparison, ContestView } from '#contract/second-opinions'
import { formatDollars } from '../../../../agents/usage'
import { refusal } from '../../../../system/problem'
import { formatDuration, oneLine, plainText } from '../../../../system/text'
import { readSideId } from '../../../../tasks/side-ids'
import { totalUsage } from '../../../../tasks/state'
import { CliCommand, jsonOption } from '../../cli-command'
import { reportOutcome } from '../../decision'
import { idOf } from '../../find-target'
import { AGENT_HELP, wholeNumber } from '../../options'
import { paint, print, printJson, printTable } from '../../output'
import { refuseAgents } from '../../refuse-agents'
import { openAgent } from '../../session'

const OUTCOMES = { passed: 'passes', failed: 'FAILS', misfit: 'does not fit' }

export default new CliCommand()
  .summary("compare a task's candidates, or pick one")
  .description(
    'compare the candidates of a best-of-N, or pick one; the others stop, and go to the trash',
  )
  .examples({
    'pick fix-login': 'compare them',
    'pick fix-login 2': 'go on with the second',
  })
  .argument('<agent>', AGENT_HELP)
  .argument('[candidate]', 'its number', wholeNumber(0, 9999))
  .addOption(jsonOption)
  .action(async (agent, number, options) => {
    refuseAgents('see or pick candidates')
    const opened = await openAgent(agent)
    const named = readSideId(opened.place.task)
    const place = { ...opened.place, task: named?.parent ?? opened.place.task }
    const session = { ...opened, place, id: idOf(place) }
    const candidate = number ?? (named?.side === 'tests' ? undefined : named?.side)
    if (candidate !== undefined) {
      await session.ask('contest.pick', { ...place, candidate })
      return reportOutcome(session, options)
    }

    const { agents, changes } = await session.ask('project.get', {})
    const change = [...agents, ...changes].find(({ name }) => name === place.change)
    const contest = change?.tasks.find(({ id }) => id === place.task)?.contest
    if (!change || !contest) throw refusal(`${session.id} has no candidates.`)
    const candidates = describeCandidates(change, contest)
    const { comparison, picked } = contest
    if (options.json) return printJson({ id: session.id, candidates, comparison, picked })

    printTable(
      ['', 'Agent', 'Diff', 'Cost', 'Time', 'State'],
      candidates.map(({ number, agent, model, diff, costUsd, workedMs, reason, verdict }) => [
        String(number),
        oneLine([agent, model].filter(Boolean).join(':')),
        diff ? `+${diff.added} -${diff.removed}` : '-',
        costUsd > 0 ? formatDollars(costUsd) : '-',
        formatDuration(Math.round(workedMs / 1000) * 1000),
        oneLine([reason, verdict?.text ?? ''].map(inEnglish).filter(Boolean).join('. '), 200),
      ]),
    )
    if (comparison) printComparison(comparison)
    if (contest.canPick && !picked)
      print(
        `\nSee one's work with \`wavedeck diff ${session.id}@<number>\`, and pick it with \`wavedeck pick ${session.id} <number>\`.`,
      )
  })

function describeCandidates({ name, sideTasks }: ChangeView, { candidates }: ContestView) {
  return candidates.flatMap(({ number, task, model, workedMs }) => {
    const view = sideTasks.find(({ id }) => id === task)
    if (!view) return []
    const { agent, state, reason, verdict, diff, branch, worktree } = view
    return {
      number,
      id: idOf({ change: name, task }),
      agent,
      model,
      state,
      reason: reason.text,
      verdict,
      diff,
      branch,
      worktree,
      workedMs,
      costUsd: totalUsage([view]).costUsd,
    }
  })
}

function printComparison({ standings, tests, why }: Comparison): void {
  const numbers = standings.map(({ candidate }) => candidate).sort((a, b) => a - b)
  if (tests.length > 0) {
    print()
    printTable(
      ['Test', 'By', ...numbers.map((number) => `On ${number}`)],
      tests.map(({ name, author, results }) => [
        oneLine(name ?? 'All its tests', 60),
        String(author),
        ...numbers.map((number) => {
          const outcome = results.find(({ candidate }) => candidate === number)?.outcome
          return outcome ? OUTCOMES[outcome] : '-'
        }),
      ]),
    )
  }
  for (const { author, file, source } of tests.filter((test) => test.source !== '')) {
    print(paint.dim(`\nThey disagree on this, by candidate ${author} in ${oneLine(file ?? '')}:`))
    print(plainText(source).replace(/^/gm, '  '))
  }
  print(`\n${inEnglish(why)}.`)
}
