import { spawnSync } from 'node:child_process'
import path from 'node:path'
import type { PlacedComment } from '#contract/delivery'
import { userEnvironment } from '../../../../system/environment'
import { badInput } from '../../../../system/problem'
import { counted, oneLine, plainText } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { OPTIONAL_TARGET_HELP, TARGET_HELP, wholeNumber } from '../../options'
import { paint, print, printJson, report } from '../../output'
import { openWork } from '../../session'
import { filesUnder, notInDiff, printFiles } from './diff'

const command = new CliCommand()
  .summary('comment on a diff, for its agent')
  .description('comment on a diff, and send the comments to its agent')
  .examples({
    'review add-tags': 'list your comments',
    'review comment add-tags src/a.ts:12 "Why?"': 'comment on a line',
    'review delete add-tags 1': 'take the first comment back',
    'review viewed add-tags src': 'mark a folder as read',
    'review open add-tags src/a.ts:12': 'go there in your editor',
    'review send add-tags': 'have the agents act on them',
  })
  .argument('[target]', OPTIONAL_TARGET_HELP)
  .addOption(jsonOption)
  .action(async (target, { json }) => {
    const { ask, change, task } = await openWork(target)
    const diff = await ask('diff.get', { change, task })
    if (json) return printJson(diff)
    if (diff.files.length > 0) printFiles(diff.files)
    else print('There is nothing to review yet.')
    diff.comments.forEach(printComment)
  })

const subcommand = (name: string, description: string) =>
  command.command(name).description(description).addOption(jsonOption)

subcommand('comment', 'save a comment on a line or a range')
  .argument('<target>', TARGET_HELP)
  .argument('<place>', 'file:line, or file:first-last')
  .argument('<text>', 'what should change')
  .option('--old', 'the lines are counted in the file as it was')
  .action(async (target, place, text, options) => {
    const { name, lines } = parsePlace(place)
    if (!lines)
      throw badInput({
        message: `"${place}" names no line.`,
        remedy: 'Write file:line, or file:first-last.',
      })
    if (text.trim() === '')
      throw badInput({ message: 'The comment is empty.', remedy: 'Say what should change.' })

    const { ask, change, task } = await openWork(target)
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

    const comment = { path: name, side, ...lines, blob, text } as const
    const saved = await ask('review.comment', { change, task, ...comment })
    const words = `Comment ${saved.id} is saved for ${saved.task}. \`wavedeck review send ${target}\` sends them all.`
    report(options, saved, words)
  })

subcommand('delete', 'delete a comment')
  .argument('<target>', TARGET_HELP)
  .argument('<id>', "the comment's number", wholeNumber(1, Number.MAX_SAFE_INTEGER))
  .action(async (target, id, options) => {
    const { ask, change } = await openWork(target)
    await ask('review.delete', { change, id })
    report(options, { id }, `Comment ${id} is deleted.`)
  })

subcommand('send', 'send your comments in one batch, if you have any, and end the review')
  .argument('[target]', OPTIONAL_TARGET_HELP)
  .action(async (target, options) => {
    const { ask, change, task } = await openWork(target)
    const sent = await ask('review.send', { change, task })
    const what =
      sent.count > 0
        ? `Sent ${counted(sent.count, 'comment')} to ${sent.tasks.join(', ')}.`
        : 'There were no comments to send.'
    report(options, sent, `${what} \`diff --since-review\` counts from here.`)
  })

subcommand('viewed', 'mark files as viewed, until they change')
  .argument('<target>', TARGET_HELP)
  .argument('[paths...]', 'files or folders (default: all)')
  .option('--undo', 'take the marks off')
  .action(async (target, paths, options) => {
    const { ask, change, task } = await openWork(target)
    const diff = await ask('diff.get', { change, task })
    const files = filesUnder(diff.files, paths).map((file) => ({
      path: file.path,
      blob: file.new?.id ?? null,
    }))
    const isViewed = !options.undo
    await ask('review.viewed', { change, task, files, isViewed })
    const words = `Marked ${counted(files.length, 'file')} as ${isViewed ? 'viewed' : 'not viewed'}.`
    report(options, { files: files.map((file) => file.path), isViewed }, words)
  })

subcommand('open', 'open a file of the diff in your editor')
  .argument('<target>', TARGET_HELP)
  .argument('<place>', 'file, or file:line')
  .action(async (target, place, options) => {
    const { name, lines } = parsePlace(place)
    const { ask, change, task } = await openWork(target)
    const params = { change, task, path: name, line: lines?.first, hasTerminal: true }
    const { file, command } = await ask('editor.open', params)
    const [program, ...args] = command ?? []
    if (program && process.stdin.isTTY && !options.json)
      spawnSync(program, args, { stdio: 'inherit', env: userEnvironment() })
    report(options, { file }, oneLine(file, Infinity))
  })

export default command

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
