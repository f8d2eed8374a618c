import { Option } from '@commander-js/extra-typings'
import type { CiCheck, PullRequest } from '#contract/delivery'
import { inEnglish } from '#contract/messages/render'
import { refusal } from '../../../../system/problem'
import { counted, oneLine, plainText } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { DELIVERED_HELP, repeated, separatedBy } from '../../options'
import { EXIT, paint, print, printJson, printTable, report } from '../../output'
import { refuseAgents } from '../../prompt'
import { openDelivery, openWork } from '../../session'

const command = new CliCommand()
  .summary('open or follow its pull request')
  .description('push the work, and open or update its pull request')
  .examples({
    'pr add-tags --dry-run': 'read its title and body first',
    'pr add-tags --draft': 'push it, and open a draft',
    'pr status add-tags': 'see its checks and comments',
    'pr fix add-tags': 'have the agent answer them',
  })

  .argument('[target]', DELIVERED_HELP)
  .option('-t, --title <title>', 'the title (default: from the prompt or the name)')
  .option('-d, --draft', 'open it as a draft')
  .option(
    '-r, --reviewers <names>',
    'ask these for a review, with commas between',
    separatedBy(/,/),
  )
  .option('-l, --labels <names>', 'add these labels, with commas between', separatedBy(/,/))
  .option('-b, --base <branch>', 'the branch that it goes into')
  .addOption(new Option('--squash', 'push one commit').conflicts('merge'))
  .option('--merge', 'push every commit, in place of one for each task')
  .option('--with-unpushed', 'also publish your own unpushed commits that it is built on')
  .option('--skip-checks', 'do not run the checks that have yet to pass on this code')
  .option('--dry-run', 'print the title and the body, and push nothing')
  .addOption(jsonOption)
  .action(async (target, { json, dryRun, ...options }) => {
    if (!dryRun) refuseAgents('push or open a pull request')
    const { ask, change } = await openDelivery(target)
    if (dryRun) {
      const preview = await ask('pr.preview', { change, title: options.title, base: options.base })
      return report({ json }, preview, plainText(`${preview.title}\n\n${preview.body}`))
    }
    const opened = await ask('pr.open', { change, ...options })
    report(
      { json },
      opened,
      `${opened.isNew ? 'Opened' : 'Updated'} ${oneLine(opened.url)}`,
      oneLine(inEnglish(opened.verdict), 600),
    )
  })

command
  .command('status')
  .description("show the pull request's checks and comments")
  .argument('[target]', DELIVERED_HELP)
  .addOption(jsonOption)
  .action(async (target, { json }) => {
    const { ask, change } = await openWork(target)
    const pullRequest = await ask('pr.refresh', { change })
    if (!pullRequest) throw refusal('There is no pull request.', 'Open one with `wavedeck pr`.')
    if (json) printJson(pullRequest)
    else printPullRequest(pullRequest)
    if (pullRequest.ci === 'failed') process.exitCode = EXIT.failed
  })

command
  .command('fix')
  .description("give failing logs and reviewers' new comments to the agent")
  .argument('[target]', `${DELIVERED_HELP}; change/task names who gets the logs`)
  .option('--check <name>', 'only this check', repeated)
  .option('--comment <id>', 'only this comment', repeated)
  .addOption(jsonOption)
  .action(async (target, { check: checks, comment: remarks, json }) => {
    const { ask, change, task } = await openWork(target)
    const sent = await ask('pr.fix', { change, task: task ?? undefined, checks, remarks })
    if (json) printJson(sent)
    else if (sent.count === 0) print('No check is failing, and no comment is new.')
    else
      print(
        `Sent ${counted(sent.count, 'item')} to ${sent.tasks.join(', ')}. \`wavedeck pr\` pushes the fix once it is done.`,
      )
  })

export default command

const COLOURS: Record<CiCheck['state'], typeof paint.red> = {
  passed: paint.green,
  failed: paint.red,
  pending: paint.yellow,
  skipped: paint.dim,
}

function printPullRequest(pullRequest: PullRequest): void {
  const { number, title, url, state, isDraft, decision, checks, remarks } = pullRequest
  const facts = [state, isDraft && 'draft', decision?.replace('_', ' ')].filter(Boolean)
  print(`${paint.bold(`#${number} ${oneLine(title)}`)} (${facts.join(', ')})\n${oneLine(url)}\n`)
  const rows = checks.map((check) => [oneLine(check.name), COLOURS[check.state](check.state)])
  if (rows.length > 0) printTable(['Check', 'State'], rows)
  else print('No checks have reported.')

  for (const { id, author, path, line, text, sentAt } of remarks) {
    const place = path ? ` on ${path}${line ? `:${line}` : ''}` : ''
    const about = `(${oneLine(id)}${sentAt ? ', sent to the agent' : ''})`
    print(`\n${paint.bold(oneLine(author + place))} ${paint.dim(about)}`)
    print(plainText(text).replace(/^/gm, '  '))
  }
}
