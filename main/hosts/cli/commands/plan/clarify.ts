import type { Question } from '#contract/workflow'
import { findChange, resolveChange } from '../../../../specs/changes'
import { quote } from '../../../../specs/findings'
import { vagueLines } from '../../../../specs/questions'
import { readTextFile } from '../../../../specs/text-file'
import { badInput } from '../../../../system/problem'
import { oneLine } from '../../../../system/text'
import { readQuestions } from '../../../../workflow/clarify'
import { overviewOf, type ChangeOverview } from '../../../../workflow/overview'
import { CliCommand, jsonOption } from '../../cli-command'
import { assertNoteIsRead, followDraft, type DraftOptions } from '../../follow-draft'
import { CHANGE_HELP, DRAFT_HELP, repeated } from '../../options'
import { paint, print, printJson, printProblems } from '../../output'
import { askLine, canPrompt } from '../../prompt'
import { openProject, type Ask } from '../../session'
import { taskJson } from '../../printing/task-json'
import { printTasks } from '../run/list'

export default new CliCommand()
  .summary('answer open questions, or send a task back')
  .description("list and answer a change's open questions, or send a task back")
  .examples({
    'clarify add-tags': 'list its open questions',
    'clarify add-tags -a "1=Ten at most"': 'answer the first',
    'clarify add-tags:02-PICKER -m "Sort them"': 'send a task back',
  })
  .completes({ id: 'changes' })
  .argument('[id]', 'a change, a task, or change:task')
  .option('-c, --change <change>', CHANGE_HELP)
  .option('-a, --answer <number=text>', 'answer an open question; may be repeated', repeated)
  .option('--change-answer <number=text>', 'replace an answer; may be repeated', repeated)
  .option('--detect', 'also list lines that leave something undecided')
  .option('--draft', DRAFT_HELP)
  .option('-m, --note <text>', "a note for the task's agent, or the drafting one")
  .addOption(jsonOption)
  .action(async (target, options) => {
    const session = await openProject()
    const { project, ask } = session
    const { change, task } = resolveTarget(project, target, options.change)
    if (task) return sendBack(ask, change, task, options)
    assertNoteIsRead(options)
    if (options.draft && (options.answer ?? options.changeAnswer))
      throw badInput({
        message: '--answer and --draft do not go together.',
        remedy: 'Give the answers first, and then draft.',
      })
    if (options.draft) return followDraft({ ...session, change }, 'clarify', options)

    const read = () => overviewOf(project, change)[0] as ChangeOverview
    // A document that cannot be read is an error here, and not a change with no questions.
    const questions = readQuestions(project, read().documents)
    const open = questions.filter(({ answer }) => answer === null)
    const answered = questions.filter(({ answer }) => answer !== null)
    const given = [
      ...(options.answer ?? []).map((text) => parseAnswer(text, open, 'open')),
      ...(options.changeAnswer ?? []).map((text) => parseAnswer(text, answered, 'answered')),
    ]
    const answers = given.length === 0 && canPrompt() && !options.json ? askEach(open) : given

    // Each is saved as it is typed, so that Ctrl+C at a later question loses none.
    for await (const answer of answers) await ask('question.answer', { change, ...answer })
    if (read().next === 'specify') await ask('stage.complete', { change, stage: 'specify' })

    const overview = read()
    const vague = options.detect ? findVague(project, overview) : undefined
    printProblems(overview.problems, 'warning')
    if (options.json)
      printJson({
        change,
        questions: overview.questions,
        tasks: overview.tasks.map(taskJson),
        vague,
      })
    else printOverview(overview, vague ?? [])
  })

interface ClarifyOptions extends DraftOptions {
  answer?: string[]
  changeAnswer?: string[]
  detect?: boolean
}

/** `C-004:02-PICKER`, a change, or a task of the given or the newest change. */
function resolveTarget(
  project: string,
  target: string | undefined,
  named: string | undefined,
): { change: string; task?: string } {
  const [, change, task] = /^([^:]+):(.+)$/.exec(target ?? '') ?? []
  if (change && task) return { change: resolveChange(project, change), task }
  const isChange =
    target !== undefined &&
    named === undefined &&
    (findChange(project, target) || /^C-\d+$/i.test(target))
  return isChange
    ? { change: resolveChange(project, target) }
    : { change: resolveChange(project, named), task: target }
}

async function sendBack(
  ask: Ask,
  change: string,
  task: string,
  { note = '', json, draft, answer, changeAnswer, detect }: ClarifyOptions,
): Promise<void> {
  if (draft || answer || changeAnswer || detect)
    throw badInput({
      message: `--draft, --answer and --detect are for a change, and there is no change ${quote(task)}.`,
      remedy: 'Name a change, or leave them out to send a task back.',
    })
  const { stale } = await ask('task.sendBack', { change, task, note })
  if (json) return printJson({ change, task, stale })
  print(
    `${task} is pending again. \`wavedeck apply ${change}\` gives it back to its agent${note ? ', with your note' : ''}.`,
  )
  if (stale.length > 0)
    print(paint.yellow(`Built on it, and now stale: ${oneLine(stale.join(', '), 1000)}`))
}

function parseAnswer(given: string, questions: Question[], kind: 'open' | 'answered') {
  const flag = kind === 'open' ? '--answer' : '--change-answer'
  const [, number, answer] = /^(\p{Nd}+)\s*[=:＝：]\s*(\S.*)$/su.exec(given) ?? []
  const question = questions[Number(number?.normalize('NFKC')) - 1]?.text
  if (question && answer) return { question, answer }
  const remedy =
    questions.length > 0
      ? `Write it as ${flag} "1=the answer", with a number from 1 to ${questions.length}.`
      : `No question is ${kind}.`
  throw badInput({ message: `"${oneLine(given, 60)}" answers no ${kind} question.`, remedy })
}

async function* askEach(open: Question[]): AsyncGenerator<{ question: string; answer: string }> {
  for (const { text } of open) {
    const answer = await askLine(`${oneLine(text, 1000)}\n${paint.dim('(Enter skips)')}`)
    if (answer) yield { question: text, answer }
  }
}

function findVague(project: string, { documents }: ChangeOverview) {
  const written = documents.filter(({ kind }) => kind !== 'report')
  return written.flatMap(({ path: file }) =>
    vagueLines(readTextFile(project, file)?.text ?? '').map((found) => ({ file, ...found })),
  )
}

function printOverview(
  { name, tasks, questions }: ChangeOverview,
  vague: ReturnType<typeof findVague>,
): void {
  if (tasks.length > 0) {
    printTasks(tasks)
    print(paint.dim(`Send one back with \`wavedeck clarify ${name}:<task> --note "…"\`.\n`))
  }
  for (const { file, line, text } of vague)
    print(`${paint.yellow('Vague')} ${file}:${line}: ${oneLine(text)}`)
  // Open questions are listed first. Those with an answer are numbered apart, for --change-answer.
  const open = questions.filter(({ answer }) => answer === null).length
  questions.forEach(({ text, answer }, index) => {
    print(
      answer === null
        ? `${index + 1}. ${oneLine(text, 1000)}`
        : paint.dim(`✓ ${index - open + 1}. ${oneLine(text)} → ${oneLine(answer)}`),
    )
  })
  if (open > 0) print(`\nAnswer with \`wavedeck clarify ${name} --answer "1=…"\`.`)
  else print(`No question is open.${tasks.length === 0 ? ` Next: \`wavedeck plan ${name}\`.` : ''}`)
}
