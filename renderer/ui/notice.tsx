import { X } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Button, IconButton } from './button'
import { dismissNotice, useNotice } from './notice-store'
import { ProblemList } from './problem-list'

export function Notice() {
  const { t } = useTranslation()
  const { problems, news, action } = useNotice()
  if (problems.length === 0 && news === undefined) return null

  return (
    <div className="notice" role={news === undefined ? 'alert' : 'status'}>
      {news !== undefined && <p className="notice-news">{news}</p>}
      <ProblemList problems={problems} />
      {action && <Button {...action} />}
      <IconButton icon={X} label={t('common.dismiss')} onPress={dismissNotice} />
    </div>
  )
}
