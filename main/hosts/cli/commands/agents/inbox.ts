import path from 'node:path'
import { diffLines } from 'diff'
import type { Dialog } from '#contract/dialog'
import { inEnglish } from '#contract/messages/render'
import type { TaskView } from '#contract/task'
import { Election } from '../../../../engine/election'
import { findProject } from '../../../../engine/find-project'
import { ProjectStore } from '../../../../system/project-store'
import { formatAge } from '../../../../system/text'
import { openDoubtsOf, inboxJson, listAgents, type ListedAgent } from '../../agent-list'
import { CliCommand, jsonOption } from '../../cli-command'
import { commandResources } from '../../lifetime'
import { paint, report } from '../../output'
import { MARKS } from '../../progress'
import { createSession } from '../../session'

export default new CliCommand()
  .summary('list what waits for you')
  .description('list what waits for you, longest first')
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
    const waiting = (await Promise.all(projects.map(waitingIn))).flat()
    waiting.sort((a, b) => (a.task.since ?? '').localeCompare(b.task.since ?? ''))
    const json = waiting.map((each) => ({ ...inboxJson(each), project: each.project }))
    const entries = waiting.map((each) => describe(each, options).join('\n'))
    report(options, json, entries.join('\n\n') || 'Nothing waits for you.')
  })

type Waiting = ListedAgent & { project: string }

async function waitingIn(project: string): Promise<Waiting[]> {
  const { ask } = commandResources.add(createSession(project))
  const agents = listAgents(await ask('project.get', {}))
  return agents.filter(({ task }) => task.needsPerson).map((agent) => ({ ...agent, project }))
}

function describe({ id, task, project }: Waiting, { all }: { all?: boolean }): string[] {
  const facts = [
    all && path.basename(project),
    task.since && `for ${formatAge(task.since)}`,
  ].filter(Boolean)
  const { code } = task.reason
  const body = task.dialog
    ? spellOut(task.dialog)
    : code === 'in_doubt'
      ? spellOutDoubts(task)
      : ((code === 'question' || code === 'cannot_do') && task.lastMessage) ||
        inEnglish(task.reason.text)
  return [
    `${MARKS[task.state]} ${paint.bold(id)}  ${paint.dim(facts.join(', '))}`,
    ...showControls(body)
      .split('\n')
      .map((line) => `  ${line}`),
    `  ${paint.dim(howToAnswer(id, task))}`,
  ]
}

/** What is being allowed must be shown as it is, so controls are spelled out and not dropped. */
function showControls(text: string): string {
  return text.replace(/[^\P{C}\t\n]/gu, (control) => `\\u{${control.codePointAt(0)?.toString(16)}}`)
}

function spellOutDoubts(task: TaskView): string {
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

function spellOut(dialog: Dialog): string {
  if (dialog.kind === 'permission') {
    const rule = dialog.rule ? `\n--always allows ${dialog.rule}` : ''
    return `Asks permission for ${dialog.tool}:\n${dialog.detail.replace(/^/gm, '  ')}${rule}`
  }
  return dialog.questions
    .flatMap(({ question, options }) => [
      question,
      ...options.map(({ label, description }, index) => `  ${index + 1}. ${label}: ${description}`),
    ])
    .join('\n')
}

export function howToAnswer(id: string, { dialog, state, reason }: TaskView): string {
  if (dialog?.kind === 'permission') return `wavedeck answer ${id} --allow | --always | --deny`
  if (reason.code === 'question') return `wavedeck answer ${id} "your answer"`
  if (reason.code === 'in_doubt')
    return `wavedeck approve ${id} [doubt], or wavedeck rework ${id} "what to do instead"`
  if (reason.code === 'base_fails') return `wavedeck resume ${id}, to start it all the same`
  if (state === 'failed') return `wavedeck continue ${id} "what to do next"`
  const isInTerminal = ['startup_dialog', 'permission', 'logged_out', 'unknown'].includes(
    reason.code,
  )
  return `wavedeck ${isInTerminal ? 'attach' : 'resume'} ${id}`
}
