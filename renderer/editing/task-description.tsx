import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import { request } from '../bridge/client'
import { Markdown } from '../documents/markdown'
import type { TaskRef } from '../projects/project'
import { useQuery } from '../ui/use-query'
import './editing.css'

/** A description may be long, so it is asked for and not sent with every card. */
export function useDescription(at: TaskRef, { workflow }: ChangeView) {
  const plan = workflow.documents.find(({ kind }) => kind === 'tasks')
  return useQuery(() => request('task.description', at), plan?.stamp)
}

/** Key it by the task. */
export function TaskDescription({ at, change }: { at: TaskRef; change: ChangeView }) {
  const { t } = useTranslation()
  const text = useDescription(at, change).answer?.text
  if (!text) return null

  return (
    <section
      className="task-description prose"
      aria-label={t('editing.descriptionTitle')}
      tabIndex={0}
    >
      <Markdown text={text} />
    </section>
  )
}
