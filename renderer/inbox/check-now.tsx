import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import type { TaskRef } from '../projects/project'
import { Button } from '../ui/button'
import { attempt } from '../ui/notice-store'

/** For a question that needs no answer, because the work may be finished already. */
export function CheckNow({ at, task }: { at: TaskRef; task: TaskView }) {
  const { t } = useTranslation()
  if (task.reason.code !== 'question') return null
  return (
    <div className="button-row">
      <Button
        label={t('inbox.checkNow')}
        hint={t('inbox.checkNowHint')}
        onPress={() => attempt(() => withConsent(at, () => request('task.checkNow', at)))}
      />
    </div>
  )
}
