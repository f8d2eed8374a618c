import { X } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Button, IconButton } from './button'
import { dismissNotice, useNotice } from './notice-store'
import { ProblemList } from './problem-list'

export function Notice() {
  const { t } = useTranslation()
  const { problems, wayOut } = useNotice()
  if (problems.length === 0) return null

  return (
    <div className="notice" role="alert">
      <ProblemList problems={problems} />
      {wayOut && <Button {...wayOut} />}
      <IconButton icon={X} label={t('common.dismiss')} onPress={dismissNotice} />
    </div>
  )
}
