import { englishJson } from '#contract/messages/render'

/** A copy of a value in which each message is its English text. */
export function english(value) {
  return JSON.parse(englishJson(value))
}
