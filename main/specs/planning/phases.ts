import { msg, type Message } from '#contract/message'
import type { Phase } from '#contract/planning'
import { labelKey } from '../plan/markdown/inline'
import { findMentions, type Mention } from './mentions'
import type { Section } from './outline'

const FORMS_BY_TRUST: Mention['form'][] = ['heading', 'row', 'item']

/** Each phase once, with its state, and a note wherever the state cannot be told. */
export function readPhases(sections: Section[]): { phases: Phase[]; notes: Message[] } {
  const groups = groupMentions(findMentions(sections))
  const tells = (group: Mention[]) =>
    group.some(({ stated, boxes }) => stated.length + boxes.length > 0)
  const anyTells = groups.some(tells)
  // If other phases have a state, a bare "Phase 3" is only a reference to a phase.
  const isPhase = (group: Mention[]) =>
    tells(group) ||
    group.some(({ isListed, form }) => isListed || (form === 'heading' && !anyTells))
  const real = groups.filter(isPhase)

  const notes = groups
    .filter((group) => !isPhase(group) && group[0]?.form === 'heading')
    .map((group) => msg('planning.notAPhase', { name: group[0]?.name ?? '' }))
  const phases = real.map((group) => {
    const mentions = FORMS_BY_TRUST.flatMap((form) =>
      group.filter((mention) => mention.form === form),
    )
    const named = mentions.find((each) => isTitled(each) && tells([each])) ?? mentions[0]
    const phase = { name: named?.name ?? '', state: stateOf(mentions) }
    const stated = new Set(mentions.flatMap((mention) => mention.stated))
    if (phase.state === 'unknown') notes.push(msg('planning.stateUnknown', { name: phase.name }))
    else if (stated.has('complete') && stated.size > 1)
      notes.push(msg('planning.severalStates', { name: phase.name, state: phase.state }))
    return phase
  })
  return { phases, notes }
}

/** A stated status wins over the boxes. */
function stateOf(mentions: Mention[]): Phase['state'] {
  const [stated] = mentions.flatMap((mention) => mention.stated)
  const boxes = mentions.flatMap((mention) => mention.boxes)
  if (stated || boxes.length === 0) return stated ?? 'unknown'
  if (boxes.every(Boolean)) return 'complete'
  return boxes.some(Boolean) ? 'in_progress' : 'pending'
}

/** A number that comes again with another name and a state of its own belongs to a second plan in the same file. */
function groupMentions(mentions: Mention[]): Mention[][] {
  const groups: Mention[][] = []
  const latest = new Map<string, Mention[]>()
  for (const mention of mentions) {
    const group = latest.get(mention.key)
    const rival = group?.find(({ form }) => form === mention.form)
    if (group && !(rival && isAnotherPhase(rival, mention))) {
      group.push(mention)
    } else {
      const started = [mention]
      groups.push(started)
      latest.set(mention.key, started)
    }
  }
  return groups
}

function isAnotherPhase(first: Mention, second: Mention): boolean {
  const [a, b] = [labelKey(first.name), labelKey(second.name)]
  const standsAlone = ({ stated, boxes, isListed, form }: Mention) =>
    form === 'heading' ? stated.length + boxes.length > 0 : isListed && stated.length > 0
  return (
    isTitled(second) &&
    !a.includes(b) &&
    !b.includes(a) &&
    standsAlone(first) &&
    standsAlone(second)
  )
}

function isTitled({ name }: Mention): boolean {
  return /\d\s*[:：.—–-]\s*\S/.test(name)
}
