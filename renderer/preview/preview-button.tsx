import { AppWindow } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import type { WorkRef } from '../review/review-store'
import { IconButton } from '../ui/button'
import { attempt } from '../ui/notice-store'
import {
  closePreview,
  openPreview,
  previewedTask,
  usePreview,
  whyNotPreview,
} from './preview-store'

export function PreviewButton({ work, change }: { work: WorkRef; change: ChangeView }) {
  const { t } = useTranslation()
  const at = previewedTask(work, change)
  if (usePreview(at))
    return <IconButton icon={AppWindow} label={t('preview.close')} onPress={closePreview} />

  return (
    <IconButton
      icon={AppWindow}
      label={t('preview.open')}
      blocked={whyNotPreview(at, change)}
      onPress={() => at && attempt(() => openPreview(at))}
    />
  )
}
