import { FolderX } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { AppView } from '#contract/app'
import { request } from '../bridge/client'
import { formatMessage } from '../locales/format'
import { Button } from '../ui/button'
import { attempt } from '../ui/notice-store'
import { WithCode } from '../ui/with-code'
import { openProject } from './navigation'

/** A project that the launch could not open again, as after its folder was moved or deleted. */
export function UnopenedBanner({ path, name, problems }: AppView['unopened'][number]) {
  const { t } = useTranslation()
  const title = t('projects.unopened.title', { name })

  async function locate() {
    const folder = await request('folder.choose', {})
    if (folder !== null) await openProject(folder, path)
  }

  return (
    <section className="banner unopened-banner" data-severity="warning" aria-label={title}>
      <FolderX />
      <p role="status">
        <strong>{title}</strong>{' '}
        <span>
          <WithCode text={problems.map(({ message }) => formatMessage(message)).join(' ')} />
        </span>{' '}
        <code>{path}</code>
      </p>
      <div className="toolbar">
        <Button
          label={t('projects.unopened.locate')}
          hint={t('projects.unopened.locateHint')}
          onPress={() => attempt(locate)}
        />
        <Button
          label={t('projects.unopened.retry')}
          onPress={() => attempt(() => openProject(path, path))}
        />
        <Button
          label={t('projects.unopened.forget')}
          hint={t('projects.unopened.forgetHint')}
          onPress={() => attempt(() => request('recent.forget', { project: path }))}
        />
      </div>
    </section>
  )
}
