import { Import } from 'lucide-react'
import { useEffect } from 'react'
import { Button as AriaButton } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { request } from '../bridge/client'
import { closeDialog, openDialog } from '../dialogs/dialog-store'
import { Button } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { attempt } from '../ui/notice-store'
import { refreshFound, useFound } from './found-store'
import { startImport } from './import-file'
import './import.css'

/** A row of the sidebar, while the repository has backlogs that were neither imported nor dismissed. */
export function BacklogOffer({ project }: { project: string }) {
  const { t } = useTranslation()
  const count = useFound((found) => found[project]?.length)
  useEffect(() => refreshFound(project), [project])
  if (!count) return null

  return (
    <AriaButton className="row-button" onPress={() => openDialog({ kind: 'backlogs', project })}>
      <Import />
      <span className="truncate">{t('import.offer')}</span>
      <span className="row-end">{count}</span>
    </AriaButton>
  )
}

export function BacklogsDialog({ project }: { project: string }) {
  const { t } = useTranslation()
  const backlogs = useFound((found) => found[project]) ?? []

  async function dismiss() {
    closeDialog()
    await request('import.dismiss', { project, paths: backlogs.map(({ path }) => path) })
    refreshFound(project)
  }

  const actions = (
    <>
      <Button label={t('import.dismiss')} onPress={() => attempt(dismiss)} />
      <Button label={t('common.cancel')} onPress={closeDialog} />
    </>
  )
  return (
    <Dialog title={t('import.found')} size="wide" actions={actions} onClose={closeDialog}>
      <p className="secondary">{t('import.foundAbout')}</p>
      <ul className="ruled found-backlogs">
        {backlogs.map(({ path, format, open, tasks }) => (
          <li key={path}>
            <code>{path}</code>
            <span className="row-end">{t('import.foundRow', { format, open, tasks })}</span>
            <Button label={t('import.open')} onPress={() => startImport(project, path)} />
          </li>
        ))}
      </ul>
    </Dialog>
  )
}
