import type { CiCheck, PullRequest } from '#contract/delivery'
import { refusal } from '../../../system/problem'
import { counted, oneLine, plainText } from '../../../system/text'
import { EXIT, paint, print, printJson } from '../output'
import { refuseAgents } from '../refuse-agents'
import { printTable } from '../table'
import { assertWhole, withWork } from '../work-session'

export interface PrOptions {
  title?: string
  draft?: boolean
  reviewers?: string[]
  labels?: string[]
  base?: string
  withUnpushed?: boolean
  dryRun?: boolean
  json?: boolean
}

export function openPr(target: string | undefined, { json, dryRun, ...options }: PrOptions) {
  if (!dryRun) refuseAgents('push or open a pull request')
  return withWork(target, async (session) => {
    assertWhole(session)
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

export function showPr(target: string | undefined, { json }: { json?: boolean }) {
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

export interface FixOptions {
  check?: string[]
  comment?: string[]
  json?: boolean
}

export function fixPr(target: string | undefined, { check, comment, json }: FixOptions) {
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
