import path from 'node:path'
import { inEnglish } from '#contract/messages/render'
import { describeFailure, type CliEvent } from '../../../agents/headless/cli'
import type { Outcome } from '../../../agents/headless/protocol'
import type { InstalledCli } from '../../../agents/installation'
import { oneLine, plainText } from '../../../system/text'
import { paint } from '../output'

const DETAIL_LINES = 6
const DETAIL_WIDTH = 200

export function showGreeting({ name }: InstalledCli): string {
  const keys = 'Type to send it a message. Ctrl+C interrupts it, and Ctrl+D stops it.'
  return `${paint.bold(name)}  ${paint.dim(keys)}`
}

export function showPrompt(text: string): string {
  return `\n${paint.cyan(plainText(text))}\n`
}

/** Empty for an event that shows nothing. No text of the model's can act on the terminal. */
export function showEvent(event: CliEvent, cwd: string): string {
  const short = (what: string) => oneLine(what.replaceAll(cwd + path.sep, ''))
  switch (event.type) {
    case 'message':
      return `\n${plainText(event.text).trim()}\n`
    case 'tool':
      return `${paint.green('•')} ${short(event.what)}`
    case 'refused':
      return paint.yellow(`✗ Refused: ${short(event.what)}`)
    case 'detail':
      return showDetail(event.text)
    default:
      return ''
  }
}

export function showOutcome(outcome: Outcome, cli: InstalledCli): string {
  switch (outcome.kind) {
    case 'finished':
      return paint.dim('The turn has ended.')
    case 'interrupted':
      return paint.yellow('Interrupted.')
    case 'failed':
      return paint.red(plainText(inEnglish(describeFailure(cli, outcome.failure))))
    case 'crashed':
      return paint.red(outcome.log || `${cli.name} ended in the middle of its turn.`)
  }
}

/** The end of an output, where the result or the error is. */
function showDetail(text: string): string {
  const lines = plainText(text).trimEnd().split('\n')
  if (lines.join('') === '') return ''
  const shown = lines.slice(-DETAIL_LINES).map((line) => `  ${line.slice(0, DETAIL_WIDTH)}`)
  const hidden = lines.length - shown.length
  return paint.dim([...(hidden > 0 ? [`  … ${hidden} more above`] : []), ...shown].join('\n'))
}
