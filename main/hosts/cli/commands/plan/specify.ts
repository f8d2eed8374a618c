import { findProject } from '../../../../engine/find-project'
import { badInput } from '../../../../system/problem'
import type { CliCommand } from '../../cli-command'
import { withEngine } from '../../engine-session'
import { printWritten } from '../../file-reports'
import { assertNoteIsRead, followDraft, type DraftOptions } from '../../follow-draft'
import { DRAFT_HELP, NOTE_HELP } from '../../options'
import { EXIT, print, printJson } from '../../output'

export function declare(command: CliCommand): void {
  command
    .summary('start a change and its proposal')
    .description('start a change and its proposal')
    .argument('<idea...>', 'a name such as add-tags, or a description')
    .option('-n, --name <name>', "the change's name, for a description")
    .option('-t, --template <name>', 'use .cc-spec/templates/<name>-template.md')
    .option('--draft', DRAFT_HELP)
    .option('-m, --note <text>', NOTE_HELP)
    .json()
    .examples({
      'specify add-tags': 'start from the template',
      'specify "Let users tag notes" --draft': 'have an agent write the proposal',
    })
    .runs(specify)
}

interface SpecifyOptions extends DraftOptions {
  name?: string
  template?: string
}

async function specify(words: string[], options: SpecifyOptions): Promise<number> {
  assertNoteIsRead(options)
  const idea = sentenceOf(words, 'idea')
  const project = await findProject(process.cwd())
  const { name, template, json } = options
  const result = await withEngine(project, (ask) => ask('change.create', { idea, name, template }))
  const { change, id } = result
  if (!json) {
    print(`${id} ${change}`)
    printWritten(result)
  }
  if (options.draft) return followDraft(project, change, 'specify', options)
  if (json) printJson(result)
  else
    print(
      `Fill the proposal in, or have it drafted with \`wavedeck specify ${change} --draft\`. Then run \`wavedeck clarify ${change}\`.`,
    )
  return EXIT.done
}

export function sentenceOf(words: string[], noun: string): string {
  const sentence = words.join(' ').trim()
  if (sentence) return sentence
  throw badInput({
    message: `The ${noun} is empty.`,
    remedy: 'Describe the change in a few words.',
  })
}
