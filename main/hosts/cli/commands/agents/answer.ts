import type { Dialog, DialogAnswer } from '#contract/dialog'
import { inEnglish } from '#contract/messages/render'
import { badInput, refusal } from '../../../../system/problem'
import { oneLine } from '../../../../system/text'
import { howToAnswer, taskAt } from '../../printing/agent-list'
import { CliCommand, jsonOption } from '../../cli-command'
import { AGENT_HELP, repeated } from '../../options'
import { paint, report } from '../../output'
import { openAgent } from '../../session'

export default new CliCommand()
  .summary('answer a question or a permission request')
  .description("answer an agent's question or permission request")
  .examples({
    'answer fix-login --allow': 'allow what it asks, once',
    'answer fix-login 2': 'choose its second option',
    'answer fix-login --deny "Not on main"': 'refuse, and say why',
    'answer fix-login --check': 'leave its question, and check its work now',
  })
  .argument('<agent>', AGENT_HELP)
  .argument('[answers...]', 'one for each question, or with --deny the reason')
  .option('--allow', 'allow it once')
  .option('--always', 'allow such requests for every agent of this project')
  .option('--deny', 'refuse it')
  .option('--rule <rule>', 'with --always, save this rule in place of the proposed one', repeated)
  .option('--check', 'leave its question unanswered, and check its work now')
  .addOption(jsonOption)
  .action(async (agent, words, options) => {
    assertOneAnswer(words, options)
    const { ask, place, id } = await openAgent(agent)
    const task = taskAt(await ask('project.get', {}), place)
    if (options.check && task?.reason.code === 'question') {
      await ask('task.checkNow', place)
      return report(options, { id, checking: true }, `The work of ${id} is being checked.`)
    }
    if (task?.dialog && !options.check) {
      await ask('task.answer', {
        ...place,
        dialog: task.dialog.id,
        answer: answerTo(task.dialog, words, options),
      })
    } else if (task?.reason.code === 'question' && words.length > 0 && !options.deny) {
      await ask('task.message', { ...place, text: words.join(' ') })
    } else {
      const how = task?.needsPerson ? howToAnswer(id, task) : undefined
      throw refusal(`${id} asks nothing that can be answered that way.`, how)
    }
    report(
      options,
      { id, answered: inEnglish(task.reason.text) },
      `Answered. ${paint.dim(oneLine(inEnglish(task.reason.text)))}`,
    )
  })

interface AnswerOptions {
  allow?: boolean
  always?: boolean
  deny?: boolean
  rule?: string[]
  check?: boolean
}

/** Refuses what would otherwise be dropped without a word. */
function assertOneAnswer(words: string[], { allow, always, deny, rule, check }: AnswerOptions) {
  if (check && (words.length > 0 || allow || always || deny))
    throw badInput({
      message: '--check gives the agent no answer.',
      remedy: 'Give either the answer or --check.',
    })
  if (rule && !always)
    throw badInput({ message: 'Only --always saves a rule.', remedy: 'Add --always.' })
}

function answerTo(
  dialog: Dialog,
  words: string[],
  { allow, always, deny, rule }: AnswerOptions,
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
  if (!deny && always) return { kind: 'allow', scope: 'project', rule: rule?.join('\n') }
  if (!deny && allow) return { kind: 'allow', scope: 'once' }
  throw badInput({
    message: 'This asks for permission.',
    remedy: 'Give one of --allow, --always and --deny.',
  })
}
