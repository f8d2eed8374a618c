import { inEnglish } from '#contract/messages/render'
import type { DraftStage } from '#contract/workflow'
import { badInput } from '../../system/problem'
import { oneLine } from '../../system/text'
import { describeEdit, printWritten } from './printing/file-reports'
import { interruptible } from './lifetime'
import { EXIT, print, printJson, printProblems, printToStderr } from './output'
import { HOW_TO_ANSWER } from './printing/progress'
import { canPrompt, confirm } from './prompt'
import { watchChange, type ChangeSession } from './session'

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
export async function followDraft(
  session: ChangeSession,
  stage: DraftStage,
  { note = '', json }: DraftOptions,
): Promise<void> {
  const { ask, change } = session
  let shown = ''
  await watchChange(session, ({ workflow: { draft } }) => {
    if (draft?.state !== 'running' && draft?.state !== 'waiting_input') return
    if (inEnglish(draft.reason.text) === shown) return
    shown = inEnglish(draft.reason.text)
    printToStderr(oneLine(shown, 1000))
    if (draft.state === 'waiting_input') printToStderr(HOW_TO_ANSWER)
  })
  const draft = await interruptible(
    ask('draft.start', { change, stage, note }).then(() => ask('draft.wait', { change })),
    () => ask('draft.stop', { change }),
  )
  if (draft?.state === 'finished') return showDraft(session, { json, offer: true })

  if (json) printJson({ change, draft, files: [] })
  printToStderr(draft ? oneLine(inEnglish(draft.reason.text), 1000) : 'The draft was discarded.')
  if (draft)
    printToStderr(
      `Go on with \`wavedeck ${stage} ${change} --draft\`, or run \`wavedeck draft discard ${change}\`.`,
    )
  process.exitCode = draft?.state === 'pending' ? EXIT.interrupted : EXIT.failed
}

export async function showDraft(
  { ask, change }: ChangeSession,
  { json, offer }: { json?: boolean; offer: boolean },
): Promise<void> {
  const files = await ask('draft.read', { change })
  const { problems, warnings } = await ask('draft.check', { change })
  if (json) return printJson({ change, files, problems, warnings })
  for (const { name, current, text } of files) print(describeEdit(name, current, text))
  if (files.length === 0) print('The draft changes nothing.')
  printProblems([...problems, ...warnings], 'warning')
  if (offer && canPrompt() && (await confirm('Write these files?')))
    printWritten({ ...(await ask('draft.approve', { change })), warnings: [] })
  else
    print(
      `Nothing is written yet. Run \`wavedeck draft approve ${change}\`, or \`wavedeck draft discard ${change}\`.`,
    )
}
