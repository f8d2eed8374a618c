import { oneLine } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { print, printJson } from '../../output'
import { openProject } from '../../session'
import { sentenceOf } from '../plan/specify'

export default new CliCommand()
  .description('record a small change that needed no plan')
  .examples({ 'quick-delta "Fix a typo in the README"': 'record what is staged' })
  .argument('<message...>', 'what it was')
  .addOption(jsonOption)
  .action(async (words, { json }) => {
    const message = sentenceOf(words, 'message')
    const { ask } = await openProject()
    const result = await ask('quickDelta.record', { message })
    if (json) return printJson(result)
    for (const { operation, path: file, added, removed } of result.files)
      print(`${operation.padEnd(8)}  ${oneLine(file)}  +${added} -${removed}`)
    print(`Recorded in ${result.path}`)
  })
