import { Option } from '@commander-js/extra-typings'
import type { CiCheck, PullRequest, Remark } from '#contract/delivery'
import { inEnglish } from '#contract/messages/render'
import { refusal } from '../../../../system/problem'
import { counted, oneLine, plainText } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { DELIVERED_HELP, repeated, separatedBy } from '../../options'
import { EXIT, paint, print, printJson, printProblems, printTable, report } from '../../output'
import { canPrompt, confirm } from '../../prompt'
import { refuseAgents } from '../../refuse-agents'
import { openDelivery, openWork } from '../../session'

const command = new CliCommand()
  .summary('open or follow a pull request')
  .description('push the work, and open or update its pull request on GitHub or GitLab')
  .examples({
    'pr add-tags --dry-run': 'read its title and body first',
    'pr add-tags --draft': 'push it, and open a draft',
    'pr add-tags --remote upstream': 'push it to your fork, and open it upstream',
    'pr status add-tags': 'see its checks and comments',
    'pr fix add-tags': 'have the agent answer them',
  })
  .argument('[target]', DELIVERED_HELP)
  .option('-t, --title <title>', 'the title (default: from the prompt or the name)')
  .option('-d, --draft', 'open it as a draft')
  .option(
    '-r, --reviewers <names>',
    'ask these people or org/team names for a review, with commas between',
    separatedBy(/,/),
  )
  .option('-l, --labels <names>', 'add these labels, with commas between', separatedBy(/,/))
  .option('-b, --base <branch>', 'the branch that it goes into')
  .option('--remote <name>', 'the remote whose repository gets it (default: pr.remote)')
  .option('--push-remote <name>', 'the remote that gets the branch, such as your fork')
  .addOption(new Option('--squash', 'push one commit').conflicts('merge'))
  .option('--merge', 'push every commit, in place of one for each task')
  .option('--with-unpushed', 'also publish your own unpushed commits that it is built on')
  .option('--unfinished', 'push what there is, although not every task is complete')
  .option('--skip-checks', 'push it whether or not the checks pass on this code')
  .option('--dry-run', 'print the title and the body, and push nothing')
  .addOption(jsonOption)
  .action(async (target, { json, dryRun, ...options }) => {
    if (!dryRun) refuseAgents('push or open a pull request')
    const { ask, change } = await openDelivery(target)
    const duplicates = await ask('pr.listDuplicates', { change })
    printProblems(duplicates, 'warning')
    if (dryRun) {
      const { title, base, remote, pushRemote } = options
      const preview = await ask('pr.preview', { change, title, base, remote, pushRemote })
      return report({ json }, preview, plainText(`${preview.title}\n\n${preview.body}`))
    }
    if (duplicates.length > 0 && !json && canPrompt() && !(await confirm('Open another one?')))
      throw refusal('Nothing was pushed.')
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
    else {
      printPullRequest(pullRequest)
      const { remoteAhead, conflictsWith } = await ask('delivery.get', { change })
      const sync = (from: string) => `\`wavedeck sync ${target ?? change} --from ${oneLine(from)}\``
      if (remoteAhead)
        print(`\nOthers have pushed to it. Merge their commits with ${sync(remoteAhead)}.`)
      if (conflictsWith)
        print(`\nIt conflicts with its base. Resolve that with ${sync(conflictsWith)}.`)
    }
    if (pullRequest.ci === 'failed') process.exitCode = EXIT.failed
  })

command
  .command('fix')
  .description("give failing logs and reviewers' new comments to the agent")
  .argument('[target]', `${DELIVERED_HELP}; change/task names who gets the logs`)
  .option('--check <name>', 'only this check', repeated)
  .option('--comment <id>', 'only this comment, even one that is held back', repeated)
  .option('--from-anyone', 'also the comments of bots, and of people without write access')
  .addOption(jsonOption)
  .action(async (target, { check: checks, comment: remarks, fromAnyone, json }) => {
    const { ask, change, task } = await openWork(target)
    const sent = await ask('pr.fix', {
      change,
      task: task ?? undefined,
      checks,
      remarks,
      fromAnyone,
    })
    printProblems(sent.warnings, 'warning')
    if (json) return printJson(sent)
    if (sent.count === 0) print('No check is failing, and there is no new comment to send.')
    else
      print(
        `Sent ${counted(sent.count, 'item')} to ${sent.tasks.join(', ')}. \`wavedeck pr\` pushes the fix once it is done.`,
      )
    if (sent.withheld > 0)
      print(
        `Held back ${counted(sent.withheld, 'comment')}. \`wavedeck pr status\` says why, and \`--comment <id>\` sends one.`,
      )
  })

export default command

const COLOURS: Record<CiCheck['state'], typeof paint.red> = {
  passed: paint.green,
  failed: paint.red,
  pending: paint.yellow,
  cancelled: paint.yellow,
  skipped: paint.dim,
}

const WITHHELD: Record<NonNullable<Remark['withheld']>, string> = {
  hidden: 'it is hidden',
  dismissed: 'its review was dismissed',
  resolved: 'it is resolved',
  internal: 'it is an internal note',
  outsider: 'not known to have write access',
}

function printPullRequest(pullRequest: PullRequest): void {
  const { forge, number, title, url, state, isDraft, decision, checks, remarks } = pullRequest
  const facts = [state, isDraft && 'draft', decision?.replace('_', ' ')].filter(Boolean)
  print(
    `${paint.bold(`${forge === 'gitlab' ? '!' : '#'}${number} ${oneLine(title)}`)} (${facts.join(', ')})\n${oneLine(url)}\n`,
  )
  const rows = checks.map((check) => [oneLine(check.name), COLOURS[check.state](check.state)])
  if (rows.length > 0) printTable(['Check', 'State'], rows)
  else print('No checks have reported.')

  for (const { id, author, path, line, text, sentAt, withheld } of remarks) {
    const place = path ? ` on ${path}${line ? `:${line}` : ''}` : ''
    const fate = sentAt ? 'sent to the agent' : withheld && `held back: ${WITHHELD[withheld]}`
    const about = `(${oneLine(id)}${fate ? `, ${fate}` : ''})`
    print(`\n${paint.bold(oneLine(author + place))} ${paint.dim(about)}`)
    print(plainText(text).replace(/^/gm, '  '))
  }
}
