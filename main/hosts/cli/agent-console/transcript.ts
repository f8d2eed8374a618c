import path from 'node:path'
import { inEnglish } from '#contract/messages/render'
import { describeFailure, type CliEvent, type HeadlessCli } from '../../../agents/headless/cli'
import type { AgentRequest, Outcome } from '../../../agents/headless/protocol'
import { oneLine, plainText, startOf } from '../../../system/text'
import { paint } from '../output'
import { renderMarkdown, wrap } from './markdown'

const DETAIL_LINES = 6
const DETAIL_WIDTH = 200
const DIFF_LINES = 40
const BOXES = { pending: '☐', in_progress: '▸', completed: '☑' }

/** A terminal that is made narrower later breaks the longer lines anywhere, so they stay short. */
const MAX_WIDTH = 80

const width = () => Math.min(process.stdout.columns || MAX_WIDTH, MAX_WIDTH)
/** For prose. Commands, diffs and output keep their lines. */
const wrapped = (text: string) => wrap(text, width())

export function showGreeting({ name }: HeadlessCli): string {
  const keys = 'Type to send it a message. Ctrl+C interrupts it, and Ctrl+D stops it.'
  return wrapped(`${paint.bold(name)}  ${paint.dim(keys)}`)
}

export function showPrompt(text: string): string {
  return `\n${paint.cyan(wrapped(plainText(text)))}\n`
}

/** Empty for an event that shows nothing. No text of the model's can act on the terminal. */
export function showEvent(event: CliEvent, cwd: string): string {
  const short = (what: string) => oneLine(what.replaceAll(cwd + path.sep, ''))
  switch (event.type) {
    case 'message':
      return `\n${renderMarkdown(event.text, width())}\n`
    case 'thought':
      return paint.dim(wrapped(oneLine(plainText(renderMarkdown(event.text, width())))))
    case 'diff':
      return [`  ${paint.bold(short(event.path))}`, showDiff(event.lines)].join('\n')
    case 'plan':
      return [
        paint.bold('Plan'),
        ...event.entries.map(({ text, status }) => hanging(`  ${BOXES[status]} `, oneLine(text))),
      ].join('\n')
    case 'tool':
      return hanging(`${paint.cyan('•')} `, short(event.what))
    case 'refused':
      return paint.yellow(hanging('✗ ', `Refused: ${short(event.what)}`))
    case 'error':
      return paint.red(hanging('✗ ', oneLine(event.text, 1000) || 'It failed.'))
    case 'detail':
      return showDetail(event.text)
    default:
      return ''
  }
}

const HOW_TO_ANSWER =
  'Type y to allow it, a to always allow it, n to deny it, or what to do instead.'

export function showSandboxQuestion(question: string): string {
  return `${paint.yellow(`\n${hanging('? ', oneLine(question, 1000))}`)}\n${paint.dim(wrapped(HOW_TO_ANSWER))}`
}

export function showRequest(request: AgentRequest, cwd: string): string {
  if (request.type === 'tool') {
    const lines = plainText(request.detail)
      .replaceAll(cwd + path.sep, '')
      .split('\n')
    return [
      paint.yellow(`\n? Allow this? ${request.command === null ? oneLine(request.title) : ''}`),
      // A command is shown whole, since what is cut off would be allowed too.
      request.kind === 'edit' ? showDiff(lines) : lines.map((line) => `  ${line}`).join('\n'),
      paint.dim(wrapped(HOW_TO_ANSWER)),
    ].join('\n')
  }
  const questions = request.questions.flatMap(({ question, options }) => [
    paint.yellow(`\n${hanging('? ', plainText(renderMarkdown(question, width() - 2)))}`),
    ...options.map(({ label, description }, index) =>
      hanging(`  ${index + 1}. `, `${oneLine(label)}  ${paint.dim(oneLine(description))}`),
    ),
  ])
  const hint = 'Type a number or your own words, with one line for each question.'
  return [...questions, paint.dim(wrapped(hint))].join('\n')
}

function showDiff(lines: string[]): string {
  const colourOf = (line: string) =>
    line.startsWith('+') ? paint.green : line.startsWith('-') ? paint.red : paint.dim
  const shown = lines
    .slice(0, DIFF_LINES)
    .map((line) => colourOf(line)(`  ${cut(plainText(line))}`))
  const hidden = lines.length - shown.length
  return [...shown, ...(hidden > 0 ? [paint.dim(`  … ${hidden} more`)] : [])].join('\n')
}

export function showOutcome(outcome: Outcome, cli: HeadlessCli): string {
  switch (outcome.kind) {
    case 'finished':
      return paint.dim('The turn has ended.')
    case 'interrupted':
      return paint.yellow('Interrupted.')
    case 'failed':
      return paint.red(wrapped(plainText(inEnglish(describeFailure(cli, outcome.failure)))))
    case 'crashed':
      return paint.red(outcome.log || `${cli.name} ended in the middle of its turn.`)
  }
}

/** Wraps a text after its mark, with the further lines under the first. */
function hanging(mark: string, text: string): string {
  const { length } = plainText(mark)
  return mark + wrap(text, width() - length).replaceAll('\n', `\n${' '.repeat(length)}`)
}

function cut(line: string): string {
  return line.length > DETAIL_WIDTH ? `${startOf(line, DETAIL_WIDTH)}…` : line
}

/** The end of an output, where the result or the error is. */
function showDetail(text: string): string {
  const lines = plainText(text).trimEnd().split('\n')
  if (lines.join('') === '') return ''
  const shown = lines.slice(-DETAIL_LINES).map((line) => `  ${cut(line)}`)
  const hidden = lines.length - shown.length
  return paint.dim([...(hidden > 0 ? [`  … ${hidden} more above`] : []), ...shown].join('\n'))
}
