import { badInput } from '../../../../system/problem'
import { CliCommand, jsonOption } from '../../cli-command'
import { printWritten } from '../../printing/file-reports'
import { assertNoteIsRead, followDraft } from '../../follow-draft'
import { DRAFT_HELP, ISSUE_HELP, issueList, nonEmpty, NOTE_HELP } from '../../options'
import { print, printJson } from '../../output'
import { openProject } from '../../session'

export default new CliCommand()
  .description('start a change and its proposal')
  .examples({
    'specify add-tags': 'start from the template',
    'specify "Let users tag notes" --draft': 'have an agent write the proposal',
    'specify --issue 123': 'start from an issue on GitHub or GitLab',
    'specify --label bug --milestone v2': 'start from all such open issues',
  })
  .argument('[idea...]', 'a name such as add-tags, or a description')
  .option('-n, --name <name>', "the change's name, for a description")
  .option('--issue <issue>', ISSUE_HELP, issueList)
  .option(
    '--label <name>',
    'start from the open issues with this label; repeat it to narrow them',
    (name, earlier: string[] = []) => [...earlier, nonEmpty(name)],
  )
  .option('--milestone <title>', 'start from the open issues of this milestone', nonEmpty)
  .option('-t, --template <name>', 'use .cc-spec/templates/<name>-template.md')
  .option('--draft', DRAFT_HELP)
  .option('-m, --note <text>', NOTE_HELP)
  .addOption(jsonOption)
  .action(async (words, options) => {
    assertNoteIsRead(options)
    const { name, template, json, issue: issues, label: labels, milestone } = options
    const issueFilter = labels || milestone ? { labels, milestone } : undefined
    const idea =
      words.length === 0 && (issues || issueFilter) ? undefined : sentenceOf(words, 'idea')
    const session = await openProject()
    const result = await session.ask('change.create', { idea, name, template, issues, issueFilter })
    const { change, id } = result
    if (!json) {
      print(`${id} ${change}`)
      printWritten(result)
    }
    if (options.draft) return followDraft({ ...session, change }, 'specify', options)
    if (json) printJson(result)
    else
      print(
        `Fill the proposal in, or have it drafted with \`wavedeck specify ${change} --draft\`. Then run \`wavedeck clarify ${change}\`.`,
      )
  })

export function sentenceOf(words: string[], noun: string): string {
  const sentence = words.join(' ').trim()
  if (sentence) return sentence
  throw badInput({
    message: `The ${noun} is empty.`,
    remedy: 'Describe the change in a few words.',
  })
}
