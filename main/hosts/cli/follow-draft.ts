import { inEnglish } from '#contract/messages/render'
import type { DraftStage } from '#contract/workflow'
import { badInput } from '../../system/problem'
import { oneLine } from '../../system/text'
import { withEngine, type Ask } from './engine-session'
import { describeEdit, printWritten } from './file-reports'
import { EXIT, print, printToStderr, printJson } from './output'
import { HOW_TO_ANSWER } from './progress'
import { canPrompt, confirm } from './prompt'

export interface DraftOptions {
  draft?: boolean
  note?: string
  json?: boolean
}

/** Refuses a note that no agent would read, so that it is not silently dropped. */
export function assertNoteIsRead({ draft, note }: DraftOptions): void {
  if (draft || note === undefined) return
  throw badInput({
    message: 'A note is for an agent, and none would be started.',
    remedy: 'Add --draft, or leave the note out.',
  })
}

/** Has an agent draft a stage, and shows the result for approval. */
export function followDraft(
  project: string,
  change: string,
  stage: DraftStage,
  { note = '', json }: DraftOptions,
): Promise<number> {
  return withEngine(project, async (ask, onEvent) => {
    let shown = ''
    onEvent((event) => {
      const draft =
        event.type === 'change.updated' && event.view.name === change && event.view.workflow.draft
      if (
        !draft ||
        inEnglish(draft.reason.text) === shown ||
        !['running', 'waiting_input'].includes(draft.state)
      )
        return
      shown = inEnglish(draft.reason.text)
      printToStderr(oneLine(shown, 1000))
      if (draft.state === 'waiting_input') printToStderr(HOW_TO_ANSWER)
    })
    const stop = () => void ask('draft.stop', { change }).catch(() => undefined)
    process.on('SIGINT', stop)
    const draft = await ask('draft.start', { change, stage, note })
      .then(() => ask('draft.wait', { change }))
      .finally(() => process.off('SIGINT', stop))

    if (draft?.state === 'finished') return showDraft(ask, change, { json, offer: true })
    if (json) printJson({ change, draft, files: [] })
    printToStderr(draft ? oneLine(inEnglish(draft.reason.text), 1000) : 'The draft was discarded.')
    if (draft)
      printToStderr(
        `Go on with \`wavedeck ${stage} ${change} --draft\`, or run \`wavedeck draft discard ${change}\`.`,
      )
    return draft?.state === 'pending' ? EXIT.interrupted : EXIT.failed
  })
}

export async function showDraft(
  ask: Ask,
  change: string,
  { json, offer }: { json?: boolean; offer: boolean },
): Promise<number> {
  const files = await ask('draft.read', { change })
  if (json) {
    printJson({ change, files })
    return EXIT.done
  }
  for (const { name, current, text } of files) print(describeEdit(name, current, text))
  if (files.length === 0) print('The draft changes nothing.')
  if (offer && canPrompt() && (await confirm('Write these files?')))
    printWritten(await ask('draft.approve', { change }))
  else
    print(
      `Nothing is written yet. Run \`wavedeck draft approve ${change}\`, or \`wavedeck draft discard ${change}\`.`,
    )
  return EXIT.done
}
