import type { CiCheck, PullRequest } from '#contract/delivery'
import { refusal } from '../../../../system/problem'
import { counted, oneLine, plainText } from '../../../../system/text'
import type { CliCommand } from '../../cli-command'
import { DELIVERED_HELP, repeated, separatedBy } from '../../options'
import { EXIT, paint, print, printJson } from '../../output'
import { refuseAgents } from '../../refuse-agents'
import { printTable } from '../../table'
import { assertWholeChange, withWork } from '../../work-session'

export function declare(command: CliCommand): void {
  command
    .summary('open or follow its pull request')
    .description('push the work, and open or update its pull request')
    .enablePositionalOptions()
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
    .option('--with-unpushed', 'also publish your own unpushed commits that it is built on')
    .option('--dry-run', 'print the title and the body, and push nothing')
    .json()
    .examples({
      'pr add-tags --dry-run': 'read its title and body first',
      'pr add-tags --draft': 'push it, and open a draft',
      'pr status add-tags': 'see its checks and comments',
      'pr fix add-tags': 'have the agent answer them',
    })
    .runs(openPr)

  command
    .command('status')
    .description("show the pull request's checks and comments")
    .argument('[target]', DELIVERED_HELP)
    .json()
    .runs(showPr)

  command
    .command('fix')
    .description("give failing logs and reviewers' new comments to the agent")
    .argument('[target]', `${DELIVERED_HELP}; change/task names who gets the logs`)
    .option('--check <name>', 'only this check', repeated)
    .option('--comment <id>', 'only this comment', repeated)
    .json()
    .runs(fixPr)
}

interface PrOptions {
  title?: string
  draft?: boolean
  reviewers?: string[]
  labels?: string[]
  base?: string
  withUnpushed?: boolean
  dryRun?: boolean
  json?: boolean
}

function openPr(target: string | undefined, { json, dryRun, ...options }: PrOptions) {
  if (!dryRun) refuseAgents('push or open a pull request')
  return withWork(target, async (session) => {
    assertWholeChange(session)
    const { ask, change } = session
    if (dryRun) {
      const preview = await ask('pr.preview', { change, title: options.title, base: options.base })
      if (json) printJson(preview)
      else print(plainText(`${preview.title}\n\n${preview.body}`))
      return EXIT.done
    }
    const opened = await ask('pr.open', { change, ...options })
    if (json) printJson(opened)
    else print(`${opened.isNew ? 'Opened' : 'Updated'} ${oneLine(opened.url)}`)
    return EXIT.done
  })
}

function showPr(target: string | undefined, { json }: { json?: boolean }) {
  return withWork(target, async ({ ask, change }) => {
    const pullRequest = await ask('pr.refresh', { change })
    if (!pullRequest) throw refusal('There is no pull request.', 'Open one with `wavedeck pr`.')
    if (json) printJson(pullRequest)
    else printPullRequest(pullRequest)
    return pullRequest.ci === 'failed' ? EXIT.failed : EXIT.done
  })
}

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

interface FixOptions {
  check?: string[]
  comment?: string[]
  json?: boolean
}

function fixPr(target: string | undefined, { check, comment, json }: FixOptions) {
  return withWork(target, async ({ ask, change, task }) => {
    const sent = await ask('pr.fix', {
      change,
      task: task ?? undefined,
      checks: check,
      remarks: comment,
    })
    if (json) printJson(sent)
    else if (sent.count === 0) print('No check is failing, and no comment is new.')
    else
      print(
        `Sent ${counted(sent.count, 'item')} to ${sent.tasks.join(', ')}. \`wavedeck pr\` pushes the fix once it is done.`,
      )
    return EXIT.done
  })
}
