import path from 'node:path'
import { findProject } from '../../../engine/find-project'
import { resolveChange } from '../../../specs/changes'
import { badInput } from '../../../system/problem'
import { counted, oneLine } from '../../../system/text'
import { withEngine } from '../engine-session'
import { printWritten } from '../file-reports'
import { assertNoteIsRead, followDraft, showDraft, type DraftOptions } from '../follow-draft'
import { EXIT, print, printJson } from '../output'

export interface SpecifyOptions extends DraftOptions {
  name?: string
  template?: string
}

export async function specify(words: string[], options: SpecifyOptions): Promise<number> {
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

export async function plan(name: string | undefined, options: DraftOptions): Promise<number> {
  assertNoteIsRead(options)
  const project = await findProject(process.cwd())
  const change = resolveChange(project, name)
  if (options.draft) return followDraft(project, change, 'plan', options)
  const result = await withEngine(project, (ask) => ask('stage.begin', { change, stage: 'plan' }))
  if (options.json) {
    printJson({ change, ...result })
    return EXIT.done
  }
  printWritten(result)
  print(
    `Fill them in, or have them drafted with \`wavedeck plan ${change} --draft\`. Then run \`wavedeck apply ${change}\`.`,
  )
  return EXIT.done
}

export async function actOnDraft(
  action: 'show' | 'approve' | 'discard',
  name: string | undefined,
  { json }: { json?: boolean },
): Promise<number> {
  const project = await findProject(process.cwd())
  const change = resolveChange(project, name)
  return withEngine(project, async (ask) => {
    if (action === 'show') return showDraft(ask, change, { json, offer: false })
    const result =
      action === 'approve'
        ? await ask('draft.approve', { change })
        : await ask('draft.discard', { change })
    if (json) printJson({ change, ...result })
    else if (result) printWritten(result)
    else print(`The draft of ${change} is discarded.`)
    return EXIT.done
  })
}

export async function importList(
  file: string,
  { name, json }: { name?: string; json?: boolean },
): Promise<number> {
  const project = await findProject(process.cwd())
  const result = await withEngine(project, (ask) =>
    ask('change.import', { name, source: { path: path.resolve(file) } }),
  )
  if (json) {
    printJson(result)
    return EXIT.done
  }
  const { change, format, tasks, items, guesses } = result
  print(
    `Read a ${format} list as ${change}: ${counted(tasks, 'task')} with ${counted(items, 'item')}.`,
  )
  printWritten(result)
  if (guesses.length > 0)
    print(
      `\nThese were guessed:\n${guesses.map((guess) => `- ${oneLine(guess, 1000)}`).join('\n')}`,
    )
  print(`\nLook it over with \`wavedeck apply ${change} --dry-run\`, or on the board.`)
  return EXIT.done
}

export async function quickDelta(words: string[], { json }: { json?: boolean }): Promise<number> {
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

function sentenceOf(words: string[], noun: string): string {
  const sentence = words.join(' ').trim()
  if (sentence) return sentence
  throw badInput({
    message: `The ${noun} is empty.`,
    remedy: 'Describe the change in a few words.',
  })
}
