import path from 'node:path'
import { diffLines } from 'diff'
import { PLAN_TOOL, type Dialog } from '#contract/dialog'
import { inEnglish } from '#contract/messages/render'
import { stalledTasks, type ChangeView } from '#contract/project'
import type { TaskView } from '#contract/task'
import { Election } from '../../../../engine/election'
import { findProject } from '../../../../engine/find-project'
import { ProjectStore } from '../../../../system/project-store'
import { formatAge, oneLine } from '../../../../system/text'
import {
  howToAnswer,
  inboxJson,
  listAgents,
  openDoubtsOf,
  type ListedAgent,
} from '../../printing/agent-list'
import { CliCommand, jsonOption } from '../../cli-command'
import {
  draftJson,
  draftNeedsPerson,
  howToGoOn,
  listDrafts,
  type ListedDraft,
} from '../../printing/draft-list'
import { commandResources } from '../../lifetime'
import { paint, report } from '../../output'
import { MARKS } from '../../printing/progress'
import {
  howToReview,
  listReviews,
  readWithReviews,
  type ReviewEntry,
} from '../../printing/review-list'
import { createSession } from '../../session'

export default new CliCommand()
  .summary('list what waits for you')
  .description('list what waits for you, longest first, and then the work that is ready for review')
  .examples({
    inbox: 'in this project',
    'inbox -a': 'in every project',
  })
  .option('-a, --all', 'in every project that has agents at work')
  .addOption(jsonOption)
  .action(async (options) => {
    const projects = options.all
      ? ProjectStore.all().flatMap((store) => (new Election(store).current() ? store.root : []))
      : [await findProject(process.cwd())]
    const found = await Promise.all(projects.map(waitingIn))
    const drafts = found.flatMap(({ drafts }) => drafts)
    const waiting = found.flatMap(({ agents }) => agents)
    const reviews = found.flatMap(({ reviews }) => reviews)
    waiting.sort((a, b) => (a.task.since ?? '').localeCompare(b.task.since ?? ''))
    const json = [
      ...drafts.map((each) => ({ ...draftJson(each), project: each.project })),
      ...waiting.map((each) => ({ ...inboxJson(each), project: each.project })),
      ...reviews,
    ]
    const entries = [
      ...drafts.map((each) => describeDraft(each, options)),
      ...waiting.map((each) => describe(each, options)),
      ...found.flatMap(({ stalled }) => stalled).map((each) => describeStalled(each, options)),
      ...reviews.map((each) => describeReview(each, options)),
    ].map((lines) => lines.join('\n'))
    report(options, json, entries.join('\n\n') || 'Nothing waits for you.')
  })

type Waiting = ListedAgent & { project: string }

type WaitingDraft = ListedDraft & { project: string }

async function waitingIn(project: string) {
  const { ask } = commandResources.add(createSession(project))
  const views = await readWithReviews(ask)
  const agents = listAgents(views).filter(({ task }) => task.needsPerson)
  const drafts = listDrafts(views).filter(draftNeedsPerson)
  return {
    agents: agents.map((agent) => ({ ...agent, project })),
    drafts: drafts.map((draft) => ({ ...draft, project })),
    stalled: views.changes
      .filter((change) => change.workflow.next === 'apply' && stalledTasks(change).length > 0)
      .map((change) => ({ change, project })),
    reviews: listReviews(views).map((review) => ({ ...review, project })),
  }
}

function describeDraft(listed: WaitingDraft, { all }: { all?: boolean }): string[] {
  const { change, draft, project } = listed
  const facts = [all && path.basename(project), `draft for ${draft.stage}`].filter(Boolean)
  return [
    `${MARKS[draft.state]} ${paint.bold(change)}  ${paint.dim(facts.join(', '))}`,
    `  ${showControls(inEnglish(draft.reason.text))}`,
    `  ${paint.dim(howToGoOn(listed))}`,
  ]
}

function describeStalled(
  { change, project }: { change: ChangeView; project: string },
  { all }: { all?: boolean },
): string[] {
  const ids = stalledTasks(change).map(({ id }) => id)
  return [
    `${MARKS.pending} ${paint.bold(change.name)}  ${paint.dim(all ? path.basename(project) : '')}`.trimEnd(),
    `  Its run has ended, and ${oneLine(ids.join(', '))} can start now`,
    `  ${paint.dim(`wavedeck apply ${change.name}`)}`,
  ]
}

function describeReview(
  { id, since, reason, review, isProposed, project }: ReviewEntry & { project: string },
  { all }: { all?: boolean },
): string[] {
  const facts = [all && path.basename(project), `for ${formatAge(since)}`].filter(Boolean)
  return [
    `${isProposed ? MARKS.waiting_input : MARKS.finished} ${paint.bold(id)}  ${paint.dim(facts.join(', '))}`,
    `  ${oneLine(isProposed ? review : `${reason}. ${review}`, 1000)}`,
    `  ${paint.dim(howToReview(id, isProposed))}`,
  ]
}

function describe({ id, task, project }: Waiting, { all }: { all?: boolean }): string[] {
  const facts = [
    all && path.basename(project),
    task.since && `for ${formatAge(task.since)}`,
  ].filter(Boolean)
  const { code } = task.reason
  const body = task.dialog
    ? describeDialog(task.dialog)
    : code === 'in_doubt'
      ? describeDoubts(task)
      : ((code === 'question' || code === 'cannot_do') && task.lastMessage) ||
        inEnglish(task.reason.text)
  return [
    `${MARKS[task.state]} ${paint.bold(id)}  ${paint.dim(facts.join(', '))}`,
    showControls(body).replace(/(?<=^|\n)/g, '  '),
    `  ${paint.dim(howToAnswer(id, task))}`,
  ]
}

/** What is being allowed must be shown as it is, so controls are spelled out and not dropped. */
function showControls(text: string): string {
  return text.replace(/[^\P{C}\t\n]/gu, (control) => `\\u{${control.codePointAt(0)?.toString(16)}}`)
}

function describeDoubts(task: TaskView): string {
  const doubts = openDoubtsOf(task).map(({ id, summary, before, after }) => {
    const lines = diffLines(`${before}\n`, `${after}\n`).flatMap(({ added, removed, value }) =>
      value
        .replace(/\n$/, '')
        .split('\n')
        .map((line) => `${added ? '+' : removed ? '-' : ' '} ${line}`),
    )
    return [`Doubt ${id}: ${inEnglish(summary)}`, ...(before || after ? lines : [])].join('\n')
  })
  return [
    ...doubts,
    task.lastMessage ? `Its agent says: ${task.lastMessage}` : 'Its agent gave no reason.',
  ].join('\n\n')
}

function describeDialog(dialog: Dialog): string {
  if (dialog.kind === 'permission' && dialog.tool === PLAN_TOOL)
    return `Its plan waits for your approval:\n${dialog.detail.replace(/^/gm, '  ')}`
  if (dialog.kind === 'permission') {
    const rules = dialog.rule?.replaceAll('\n', ' and ')
    const rule = rules ? `\n--always allows ${rules}\nAdd --rule to save another rule instead` : ''
    const title = dialog.title ? inEnglish(dialog.title) : `Asks permission for ${dialog.tool}:`
    return `${title}${dialog.detail && `\n${dialog.detail.replace(/^/gm, '  ')}`}${rule}`
  }
  return dialog.questions
    .flatMap(({ question, options }) => [
      question,
      ...options.map(({ label, description }, index) => `  ${index + 1}. ${label}: ${description}`),
    ])
    .join('\n')
}
