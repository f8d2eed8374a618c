import { spawnSync } from 'node:child_process'
import path from 'node:path'
import type { PlacedComment } from '#contract/delivery'
import { userEnvironment } from '../../../../system/environment'
import { badInput } from '../../../../system/problem'
import { counted, oneLine, plainText } from '../../../../system/text'
import type { CliCommand } from '../../cli-command'
import { OPTIONAL_TARGET_HELP, TARGET_HELP, wholeNumber } from '../../options'
import { EXIT, paint, print, printJson, report } from '../../output'
import { withWork } from '../../work-session'
import { filesUnder, notInDiff, printFiles } from './diff'

export function declare(command: CliCommand): void {
  command
    .summary('comment on it, and send the comments back')
    .description('comment on a diff, and send the comments to its agent')
    .enablePositionalOptions()
    .argument('[target]', OPTIONAL_TARGET_HELP)
    .json()
    .examples({
      'review add-tags': 'list your comments',
      'review comment add-tags src/a.ts:12 "Why?"': 'comment on a line',
      'review delete add-tags 1': 'take the first comment back',
      'review viewed add-tags src': 'mark a folder as read',
      'review open add-tags src/a.ts:12': 'go there in your editor',
      'review send add-tags': 'have the agents act on them',
    })
    .runs(showReview)

  const subcommand = (name: string, description: string) =>
    command.command(name).description(description).json()

  subcommand('comment', 'save a comment on a line or a range')
    .argument('<target>', TARGET_HELP)
    .argument('<place>', 'file:line, or file:first-last')
    .argument('<text>')
    .option('--old', 'the lines are counted in the file as it was')
    .runs(comment)

  subcommand('delete', 'delete a comment')
    .argument('<target>', TARGET_HELP)
    .argument('<id>', "the comment's number", wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .runs(deleteComment)

  subcommand('send', 'send your comments in one batch, if you have any, and end the review')
    .argument('[target]', OPTIONAL_TARGET_HELP)
    .runs(send)

  subcommand('viewed', 'mark files as viewed, until they change')
    .argument('<target>', TARGET_HELP)
    .argument('[paths...]', 'files or folders (default: all)')
    .option('--undo', 'take the marks off')
    .runs(markViewed)

  subcommand('open', 'open a file of the diff in your editor')
    .argument('<target>', TARGET_HELP)
    .argument('<place>', 'file, or file:line')
    .runs(openFile)
}

interface Options {
  json?: boolean
}

function showReview(target: string | undefined, { json }: Options) {
  return withWork(target, async ({ ask, change, task }) => {
    const diff = await ask('diff.get', { change, task })
    if (json) printJson(diff)
    else {
      if (diff.files.length > 0) printFiles(diff.files)
      else print('There is nothing to review yet.')
      diff.comments.forEach(printComment)
    }
    return EXIT.done
  })
}

function printComment(comment: PlacedComment): void {
  const { id, first, last, task, sentAt, isOutdated } = comment
  const place = `${oneLine(comment.path)}:${first === last ? first : `${first}-${last}`}`
  const state = `${sentAt ? 'sent to' : 'not yet sent to'} ${task}${isOutdated ? ', outdated' : ''}`
  print(`\n${paint.bold(`${id}. ${place}`)} ${paint.dim(`(${state})`)}`)
  print(plainText(comment.text).replace(/^/gm, '   '))
}

function parsePlace(place: string) {
  const [, file = place, first, last = first] =
    /^(.+):([1-9]\d{0,8})(?:-([1-9]\d{0,8}))?$/s.exec(place) ?? []
  return {
    name: path.posix.normalize(file),
    lines: first ? { first: Number(first), last: Number(last) } : undefined,
  }
}

function comment(
  target: string,
  place: string,
  text: string,
  options: Options & { old?: boolean },
) {
  const { name, lines } = parsePlace(place)
  if (!lines)
    throw badInput({
      message: `"${place}" names no line.`,
      remedy: 'Write file:line, or file:first-last.',
    })
  if (text.trim() === '')
    throw badInput({ message: 'The comment is empty.', remedy: 'Say what should change.' })

  return withWork(target, async ({ ask, change, task }) => {
    const { files } = await ask('diff.get', { change, task })
    const file = files.find((each) => each.path === name)
    if (!file) throw notInDiff(name)
    const side = options.old || !file.new ? 'old' : 'new'
    const blob = file[side]?.id
    if (!blob) throw badInput({ message: `${name} is a new file.`, remedy: 'Leave out `--old`.' })
    if (file.kind === 'binary' || file.kind === 'submodule')
      throw badInput({
        message: `${name} has no lines to comment on.`,
        remedy: 'Tell the agent with `wavedeck continue`.',
      })

    const saved = await ask('review.comment', {
      change,
      task,
      path: name,
      side,
      ...lines,
      blob,
      text,
    })
    const words = `Comment ${saved.id} is saved for ${saved.task}. \`wavedeck review send ${target}\` sends them all.`
    return report(options, saved, words)
  })
}

function deleteComment(target: string, id: number, options: Options) {
  return withWork(target, async ({ ask, change }) => {
    await ask('review.delete', { change, id })
    return report(options, { id }, `Comment ${id} is deleted.`)
  })
}

function send(target: string | undefined, options: Options) {
  return withWork(target, async ({ ask, change, task }) => {
    const sent = await ask('review.send', { change, task })
    const what =
      sent.count > 0
        ? `Sent ${counted(sent.count, 'comment')} to ${sent.tasks.join(', ')}.`
        : 'There were no comments to send.'
    return report(options, sent, `${what} \`diff --since-review\` counts from here.`)
  })
}

function markViewed(target: string, paths: string[], options: Options & { undo?: boolean }) {
  return withWork(target, async ({ ask, change, task }) => {
    const diff = await ask('diff.get', { change, task })
    const files = filesUnder(diff.files, paths).map((file) => ({
      path: file.path,
      blob: file.new?.id ?? null,
    }))
    const isViewed = !options.undo
    await ask('review.viewed', { change, task, files, isViewed })
    const words = `Marked ${counted(files.length, 'file')} as ${isViewed ? 'viewed' : 'not viewed'}.`
    return report(options, { files: files.map((file) => file.path), isViewed }, words)
  })
}

function openFile(target: string, place: string, options: Options) {
  const { name, lines } = parsePlace(place)
  return withWork(target, async ({ ask, change, task }) => {
    const params = { change, task, path: name, line: lines?.first, hasTerminal: true }
    const { file, command } = await ask('editor.open', params)
    const [program, ...args] = command ?? []
    if (program && process.stdin.isTTY && !options.json)
      spawnSync(program, args, { stdio: 'inherit', env: userEnvironment() })
    return report(options, { file }, oneLine(file, Infinity))
  })
}
