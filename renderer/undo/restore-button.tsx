import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Button } from '../ui/button'
import { attempt } from '../ui/notice-store'

/** It takes no second press while the first is under way, which would find nothing left to restore. */
export function RestoreButton({ restore }: { restore: () => Promise<unknown> }) {
  const { t } = useTranslation()
  const [isPending, setPending] = useState(false)

  function press() {
    setPending(true)
    attempt(() => restore().finally(() => setPending(false)))
  }

  return (
    <Button
      label={t('trash.restore')}
      blocked={isPending ? t('blocked.inProgress') : undefined}
      onPress={press}
    />
  )
}
