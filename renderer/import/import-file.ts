import { t } from 'i18next'
import { pathOf, request } from '../bridge/client'
import { problemsOf, RequestError } from '../bridge/request-error'
import { closeDialog, openDialog, type Importable } from '../dialogs/dialog-store'
import { startDraft } from '../drafts/draft-actions'
import { showView } from '../projects/navigation'
import { attempt } from '../ui/notice-store'
import { readBase64 } from '../ui/read-base64'
import { refreshFound } from './found-store'

const MAX_BYTES = 5 * 1024 * 1024

/**
 * Prefers the file's path, so that the documents beside it are imported too. Browsers give only its
 * content.
 */
async function sourceOf(file: Importable) {
  if (typeof file === 'string') return { path: file }
  const path = pathOf(file)
  if (path) return { path }
  if (file.size <= MAX_BYTES) return { fileName: file.name, base64: await readBase64(file) }

  const message = t('import.tooLarge', { name: file.name })
  throw new RequestError([{ code: 'bad_input', message, remedy: t('import.tooLargeRemedy') }])
}

export function nameOf(file: Importable): string {
  return typeof file === 'string' ? file : file.name
}

interface Choices {
  name?: string | undefined
  group?: boolean
  tag?: string | undefined
}

export async function importFile(
  project: string,
  file: Importable,
  choices: Choices = {},
): Promise<void> {
  const source = await sourceOf(file)
  const { change, format, tasks, items, files, warnings, guesses } = await request(
    'change.import',
    { project, source, ...choices },
  )
  refreshFound(project)
  showView({ project, change }, 'board')
  openDialog({
    kind: 'written',
    title: t('import.done', { change }),
    about: t('import.summary', { format, tasks, items }),
    files,
    warnings,
    guesses,
  })
}

/** Makes the file a change's proposal, and has an agent draft the plan. */
export async function handToPlanner(
  project: string,
  file: Importable,
  name?: string,
): Promise<void> {
  const { change } = await request('import.asProposal', {
    project,
    name,
    source: await sourceOf(file),
  })
  refreshFound(project)
  closeDialog()
  showView({ project, change }, 'documents')
  attempt(() => startDraft({ project, change }, 'plan'))
}

/** Asks first only if there is something to choose. A failure opens a dialog, where it can be tried again. */
export function startImport(project: string, file: Importable): void {
  async function start() {
    const preview = await request('import.preview', { project, source: await sourceOf(file) })
    if (preview.groupedTasks === null && preview.tags.length < 2) return importFile(project, file)
    openDialog({ kind: 'importChoices', project, file, preview })
  }
  start().catch((error: unknown) =>
    openDialog({ kind: 'importFailed', project, file, problems: problemsOf(error) }),
  )
}
