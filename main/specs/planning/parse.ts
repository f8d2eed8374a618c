import { msg } from '#contract/message'
import type { Planning } from '#contract/planning'
import { oneLine } from '../../system/text'
import { withoutMarkup } from '../plan/markdown/inline'
import { readErrors } from './errors'
import { isGoalLabel, PHASE_WORDS, phaseNumber } from './labels'
import { labelledOn, withAncestors, outlineOf, type Section } from './outline'
import { readPhases } from './phases'

const MAX_GOAL_LENGTH = 600

const namesPhase = (title: string) =>
  PHASE_WORDS.some((word) => phaseNumber(title, word) !== undefined)

/** Reads a `task_plan.md`. Few follow the template, so it never refuses one: it notes what it cannot tell. */
export function parsePlanning(text: string): Planning {
  const { sections, unclosed } = outlineOf(text, namesPhase)
  const { phases, notes } = readPhases(sections)
  const errors = readErrors(sections)
  const current =
    phases.find(({ state }) => state === 'in_progress') ??
    phases.find(({ state }) => state !== 'complete')
  const noPhases = phases.length === 0 ? [msg('planning.noPhasesFound')] : []
  return {
    goal: readGoal(sections),
    phases,
    currentPhase: current?.name ?? null,
    unresolvedErrors: errors.unresolved,
    notes: [...(unclosed ? [unclosed] : []), ...noPhases, ...notes, ...errors.notes],
  }
}

function readGoal(sections: Section[]): string | null {
  // A phase may have a goal of its own, which is not the plan's.
  const outer = sections.filter(
    (section) => !withAncestors(section).some(({ title, level }) => level > 1 && namesPhase(title)),
  )
  const goal = outer.flatMap(goalsIn).find((text) => text !== '' && !/^\[.*\]$/.test(text))
  return goal ? oneLine(goal, MAX_GOAL_LENGTH) : null
}

function goalsIn({ title, lines }: Section): string[] {
  const [label = '', ...rest] = title.split(/[:：]/)
  if (!isGoalLabel(label)) {
    return lines
      .flatMap((line) => labelledOn(line) ?? [])
      .filter((each) => isGoalLabel(each.label))
      .map(({ value }) => value)
  }
  const body = lines
    .map(({ content }) => withoutMarkup(content.replace(/^\s*(>|[-*+]\s)/, '')))
    .join('\n')
  const [first = '', second = ''] = body.trim().split(/\n\s*\n/)
  // A paragraph that ends in a colon introduces the list after it.
  return [rest.join(':').trim(), /[:：]$/.test(first) ? `${first} ${second}` : first]
}
