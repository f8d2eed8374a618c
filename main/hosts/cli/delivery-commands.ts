import type { Command } from 'commander'
import { JSON_HELP, lazily, repeated, separatedBy, type Finish } from './options'
import { addReviewCommands } from './review-commands'

const TARGET_HELP = 'an agent or a change (default: the newest change)'

const commaSeparated = separatedBy(/,/)

export function addDeliveryCommands(program: Command, finish: Finish): void {
  const run = lazily(finish)
  addReviewCommands(program, finish)

  program
    .command('sync')
    .description('update the work from its base; an agent resolves any conflicts')
    .argument('[target]', TARGET_HELP)
    .option('--from <branch>', 'merge this in, in place of the base')
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/land')).sync))

  program
    .command('land')
    .description('merge finished work into your branch')
    .argument('[target]', TARGET_HELP)
    .option('--squash', 'make one commit of it')
    .option('-m, --message <text>', 'the message of the squash or merge commit')
    .option('--into <branch>', 'land in this branch, in place of the base')
    .option('--unfinished', 'land what there is, although not every task is completed')
    .option('--skip-checks', 'do not check the merged result first')
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/land')).land))

  addPullRequestCommands(program, finish)
}

function addPullRequestCommands(program: Command, finish: Finish): void {
  const run = lazily(finish)
  const pr = program
    .command('pr')
    .description('push the work, and open or update its pull request')
    .enablePositionalOptions()
    .argument('[target]', TARGET_HELP)
    .option('-t, --title <title>', 'the title (default: from the prompt or the name)')
    .option('-d, --draft', 'open it as a draft')
    .option(
      '-r, --reviewers <names>',
      'ask these for a review, with commas between',
      commaSeparated,
    )
    .option('-l, --labels <names>', 'add these labels, with commas between', commaSeparated)
    .option('-b, --base <branch>', 'the branch that it goes into')
    .option('--with-unpushed', 'also publish your own unpushed commits that it is built on')
    .option('--dry-run', 'print the title and the body, and push nothing')
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/pr')).openPr))

  pr.command('status')
    .description("show the pull request's checks and comments")
    .argument('[target]', TARGET_HELP)
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/pr')).showPr))

  pr.command('fix')
    .description("give failing logs and reviewers' new comments to the agent")
    .argument('[target]', `${TARGET_HELP}; change/task names who gets the logs`)
    .option('--check <name>', 'only this check', repeated)
    .option('--comment <id>', 'only this comment', repeated)
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/pr')).fixPr))
}
