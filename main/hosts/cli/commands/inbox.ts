import path from 'node:path'
import type { Dialog, DialogAnswer } from '#contract/dialog'
import { inEnglish } from '#contract/messages/render'
import type { TaskView } from '#contract/task'
import { ProjectStore } from '../../../apply/project-store'
import { findProject } from '../../../engine/find-project'
import { quote } from '../../../specs/findings'
import { badInput, refusal } from '../../../system/problem'
import { formatAge, oneLine, plainText } from '../../../system/text'
import { Election } from '../../../engine/election'
import { needsPerson } from '../../task-rules'
import { agentJson, listAgents, taskAt, type ListedAgent } from '../agent-list'
import { inThisProject, withAgent, withEngine } from '../engine-session'
import { idOf } from '../find-target'
import { paint, report } from '../output'
import { MARKS } from '../progress'

type Waiting = ListedAgent & { project: string }

interface AnswerOptions {
  allow?: boolean
  always?: boolean
  deny?: boolean
  json?: boolean
}

export async function inbox(options: { all?: boolean; json?: boolean }): Promise<number> {
  const projects = options.all
    ? ProjectStore.all().flatMap((store) => (new Election(store).current() ? store.root : []))
    : [await findProject(process.cwd())]
  const waiting = (await Promise.all(projects.map(waitingIn))).flat()
  waiting.sort((a, b) => (a.task.since ?? '').localeCompare(b.task.since ?? ''))
  const json = waiting.map((each) => ({
    ...agentJson(each),
    project: each.project,
    dialog: each.task.dialog,
    lastMessage: each.task.lastMessage,
  }))
  const entries = waiting.map((each) => describe(each, options).join('\n'))
  return report(options, json, entries.join('\n\n') || 'Nothing waits for you.')
}

export function answer(id: string, words: string[], options: AnswerOptions): Promise<number> {
  return withAgent(id, async (ask, place) => {
    const task = taskAt(await ask('project.get', {}), place)
    if (task?.dialog) {
      await ask('task.answer', {
        ...place,
        dialog: task.dialog.id,
        answer: answerTo(task.dialog, words, options),
      })
    } else if (task?.reason.code === 'question' && words.length > 0 && !options.deny) {
      await ask('task.message', { ...place, text: words.join(' ') })
    } else {
      const how = task ? howToAnswer(idOf(place), task) : undefined
      throw refusal(
        `${idOf(place)} asks nothing that can be answered that way.`,
        task && needsPerson(task) ? how : undefined,
      )
    }
    return report(
      options,
      { id: idOf(place), answered: inEnglish(task.reason.text) },
      `Answered. ${paint.dim(oneLine(inEnglish(task.reason.text)))}`,
    )
  })
}

export function permissions(options: { revoke?: string; json?: boolean }): Promise<number> {
  return inThisProject(async (ask) => {
    const { allowed } = (await ask('project.get', {})).project.fleet
    const { revoke } = options
    if (revoke !== undefined && !allowed.includes(revoke))
      throw badInput({
        message: `There is no rule ${quote(revoke)}.`,
        remedy: 'Run `wavedeck permissions` to see them.',
      })
    if (revoke !== undefined) await ask('permission.revoke', { rule: revoke })
    const left = allowed.filter((rule) => rule !== revoke)
    return report(
      options,
      left,
      plainText(left.join('\n')) || 'Nothing is allowed for the whole project.',
    )
  })
}

async function waitingIn(project: string): Promise<Waiting[]> {
  const agents = listAgents(await withEngine(project, (ask) => ask('project.get', {})))
  return agents.filter(({ task }) => needsPerson(task)).map((agent) => ({ ...agent, project }))
}

function answerTo(
  dialog: Dialog,
  words: string[],
  { allow, always, deny }: AnswerOptions,
): DialogAnswer {
  if (deny && !allow && !always) return { kind: 'deny', message: words.join(' ') }
  if (dialog.kind === 'question') {
    const given = dialog.questions.length === 1 ? [words.join(' ')] : words
    // A number picks that option, as it does in the terminal.
    const answers = given.map(
      (word, index) =>
        (/^\d$/.test(word) && dialog.questions[index]?.options[Number(word) - 1]?.label) || word,
    )
    if (words.length > 0) return { kind: 'answers', answers }
    throw badInput({
      message: 'This is a question.',
      remedy: 'Give the answer, or the number of an option.',
    })
  }
  if (!deny && (allow || always)) return { kind: 'allow', scope: always ? 'project' : 'once' }
  throw badInput({
    message: 'This asks for permission.',
    remedy: 'Give one of --allow, --always and --deny.',
  })
}

function describe({ id, task, project }: Waiting, { all }: { all?: boolean }): string[] {
  const facts = [
    all && path.basename(project),
    task.since && `for ${formatAge(task.since)}`,
  ].filter(Boolean)
  const body = task.dialog
    ? spellOut(task.dialog)
    : (task.reason.code === 'question' && task.lastMessage) || inEnglish(task.reason.text)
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

function howToAnswer(id: string, { dialog, state, reason }: TaskView): string {
  if (dialog?.kind === 'permission') return `wavedeck answer ${id} --allow | --always | --deny`
  if (reason.code === 'question') return `wavedeck answer ${id} "your answer"`
  if (state === 'failed') return `wavedeck continue ${id} "what to do next"`
  const isInTerminal = ['startup_dialog', 'permission', 'logged_out', 'unknown'].includes(
    reason.code,
  )
  return `wavedeck ${isInTerminal ? 'attach' : 'resume'} ${id}`
}
