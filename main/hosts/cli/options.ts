import { InvalidArgumentError } from '@commander-js/extra-typings'
import { BUILT_IN_AGENT_IDS } from '#contract/agents'

export const CHANGE_HELP = "a change's name or id (default: the newest)"
export const AGENT_HELP = "an agent's id, from `wavedeck status`"
export const PROGRAM_HELP = `${BUILT_IN_AGENT_IDS.join(', ')}, a preset or a custom agent`
export const TARGET_HELP = 'an agent, a change or change/task'
export const OPTIONAL_TARGET_HELP = `${TARGET_HELP} (default: the newest change)`
export const DELIVERED_HELP = 'an agent or a change (default: the newest change)'
export const TOOL_HELP = 'such as claude, gemini or cursor; repeat it, or use commas'
export const ISSUE_HELP = 'start from this issue: a number or an address; repeat it, or use commas'
export const DRAFT_HELP = 'have an agent write a draft, for your approval'
export const NOTE_HELP = 'a note for the drafting agent'

export function wholeNumber(lowest: number, highest: number): (text: string) => number {
  return (text) => {
    const value = Number(text)
    if (/^\d+$/.test(text) && value >= lowest && value <= highest) return value
    throw new InvalidArgumentError(`Give a whole number from ${lowest} to ${highest}.`)
  }
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value]
}

/** For an option that may be repeated, and whose values may also be given as one list. */
export function separatedBy(separator: RegExp): (value: string, earlier?: string[]) => string[] {
  return (value, earlier = []) => {
    const names = value.split(separator).map((name) => name.trim())
    return [...earlier, ...names.filter(Boolean)]
  }
}

/** Also splits at the commas that a Chinese keyboard types. */
export const commaList = separatedBy(/[,，、]/)

export function issueList(value: string, earlier: string[] = []): string[] {
  const names = commaList(value)
  if (names.length === 0) throw new InvalidArgumentError("Give an issue's number or address.")
  return [...earlier, ...names]
}

export function nonEmpty(value: string): string {
  if (value.trim() === '') throw new InvalidArgumentError('Give a name.')
  return value
}
