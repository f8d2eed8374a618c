import type { Command } from 'commander'
import { JSON_HELP, lazily, wholeNumber, type Finish } from './options'

const TARGET_HELP = 'an agent, a change or change/task'
const OR_NEWEST = `${TARGET_HELP} (default: the newest change)`

export function addReviewCommands(program: Command, finish: Finish): void {
  const run = lazily(finish)
  program
    .command('diff')
    .description("show a task's, a change's or an agent's work, committed or not")
    .argument('[target]', OR_NEWEST)
    .argument('[paths...]', 'only these files or folders, from the top of the repository')
    .option('--stat', 'list the files, without their lines')
    .option('--since-review', 'only what changed since your last review')
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/diff')).showDiff))

  const load = () => import('./commands/review')
  const review = program
    .command('review')
    .description('comment on a diff, and send the comments to its agent')
    .enablePositionalOptions()
    .argument('[target]', OR_NEWEST)
    .option('--json', JSON_HELP)
    .action(run(async () => (await load()).showReview))
  const subcommand = (name: string, description: string) =>
    review.command(name).description(description).option('--json', JSON_HELP)

  subcommand('comment', 'save a comment on a line or a range')
    .argument('<target>', TARGET_HELP)
    .argument('<place>', 'file:line, or file:first-last')
    .argument('<text>')
    .option('--old', 'the lines are counted in the file as it was')
    .action(run(async () => (await load()).comment))

  subcommand('delete', 'delete a comment')
    .argument('<target>', TARGET_HELP)
    .argument('<id>', "the comment's number", wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .action(run(async () => (await load()).deleteComment))

  subcommand('send', 'send your comments in one batch, if you have any, and end the review')
    .argument('[target]', OR_NEWEST)
    .action(run(async () => (await load()).send))

  subcommand('viewed', 'mark files as viewed, until they change')
    .argument('<target>', TARGET_HELP)
    .argument('[paths...]', 'files or folders (default: all)')
    .option('--undo', 'take the marks off')
    .action(run(async () => (await load()).markViewed))

  subcommand('open', 'open a file of the diff in your editor')
    .argument('<target>', TARGET_HELP)
    .argument('<place>', 'file, or file:line')
    .action(run(async () => (await load()).openFile))
}
