import { t } from 'i18next'
import { pathOf, request } from '../bridge/client'
import { problemsOf, RequestError } from '../bridge/request-error'
import { openDialog } from '../dialogs/dialog-store'
import { showView } from '../projects/navigation'
import { readBase64 } from '../ui/read-base64'

const LARGEST_BYTES = 5 * 1024 * 1024

/**
 * Prefers the file's path, so that the documents beside it are imported too. Browsers give only its
 * content.
 */
async function sourceOf(file: File) {
  const path = pathOf(file)
  if (path) return { path }
  if (file.size <= LARGEST_BYTES) return { fileName: file.name, base64: await readBase64(file) }

  const message = t('import.tooLarge', { name: file.name })
  throw new RequestError([{ code: 'bad_input', message, remedy: t('import.tooLargeRemedy') }])
}

export async function importFile(project: string, file: File, name?: string): Promise<void> {
  const source = await sourceOf(file)
  const { change, format, tasks, items, ...written } = await request('change.import', {
    project,
    name,
    source,
  })
  showView({ project, change }, 'board')
  openDialog({
    kind: 'written',
    title: t('import.done', { change }),
    about: t('import.summary', { format, tasks, items }),
    ...written,
  })
}

/** A failure opens a dialog, where it can be tried again under another name. */
export function startImport(project: string, file: File): void {
  importFile(project, file).catch((error: unknown) =>
    openDialog({ kind: 'importFailed', project, file, problems: problemsOf(error) }),
  )
}
