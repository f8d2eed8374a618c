import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { request } from '../bridge/client'
import { Markdown } from '../documents/markdown'
import type { TaskRef } from '../projects/project'
import { useQuery } from '../ui/use-query'

/** What the agent said as it finished. It is set apart, since it is a claim and the verdict is the proof. */
export function ClosingSummary({ at, task }: { at: TaskRef; task: TaskView }) {
  const { t } = useTranslation()
  const { answer } = useQuery(() => request('task.summary', at), JSON.stringify([at, task.since]))
  if (!answer?.text) return null

  return (
    <section className="closing-summary" aria-label={t('closing.title')}>
      <h3 className="section-title">{t('closing.title')}</h3>
      <div className="inbox-message agent-words" tabIndex={0}>
        <Markdown text={answer.text} />
      </div>
    </section>
  )
}
