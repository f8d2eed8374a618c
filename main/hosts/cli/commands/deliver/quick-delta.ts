import { findProject } from '../../../../engine/find-project'
import { oneLine } from '../../../../system/text'
import type { CliCommand } from '../../cli-command'
import { withEngine } from '../../engine-session'
import { EXIT, print, printJson } from '../../output'
import { sentenceOf } from '../plan/specify'

export function declare(command: CliCommand): void {
  command
    .summary('record a small change that needed no plan')
    .description('record a small change that needed no plan')
    .argument('<message...>', 'what it was')
    .json()
    .examples({
      'quick-delta "Fix a typo in the README"': 'record what is staged',
    })
    .runs(quickDelta)
}

async function quickDelta(words: string[], { json }: { json?: boolean }): Promise<number> {
  const message = sentenceOf(words, 'message')
  const project = await findProject(process.cwd())
  const result = await withEngine(project, (ask) => ask('quickDelta.record', { message }))
  if (json) {
    printJson(result)
    return EXIT.done
  }
  for (const { operation, path: file, added, removed } of result.files)
    print(`${operation.padEnd(8)}  ${oneLine(file)}  +${added} -${removed}`)
  print(`Recorded in ${result.path}`)
  return EXIT.done
}
