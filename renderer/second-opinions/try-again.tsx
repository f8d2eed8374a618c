import { Users } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { RETRY_CANDIDATES } from '#contract/second-opinions'
import type { TaskView } from '#contract/task'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import { closeDialog, openDialog } from '../dialogs/dialog-store'
import type { TaskRef } from '../projects/project'
import { whyNot } from '../tasks/task-blockers'
import { Button } from '../ui/button'
import { Field } from '../ui/forms/field'
import { FormDialog } from '../ui/forms/form-dialog'
import { useFormText } from '../ui/forms/use-form-state'
import { useQuery } from '../ui/use-query'
import { CostNote } from './cost'
import { EntrantFields, withCount } from './entrant-fields'

interface Props {
  at: TaskRef
  task: TaskView
}

export function TryAgainButton({ at, task }: Props) {
  const { t } = useTranslation()
  if (task.state !== 'failed' || task.side) return null
  return (
    <Button
      icon={Users}
      label={t('contest.tryAgain', { count: RETRY_CANDIDATES })}
      blocked={whyNot('contest', task)}
      onPress={() => openDialog({ kind: 'tryAgain', at })}
    />
  )
}

export function TryAgainDialog({ at, task }: Props) {
  const { t } = useTranslation()
  const { project } = at
  const [entrants, setEntrants] = useState(() => withCount([], RETRY_CANDIDATES))
  const [note, setNote] = useFormText('tryAgain', project, at.change, at.task)
  const { answer: choices } = useQuery(() => request('agent.choices', { project }))

  async function start() {
    const send = () => request('contest.start', { ...at, entrants, note }).then(closeDialog)
    // Another vendor's agent needs consent as a new one does, and the rest as its change does.
    const withAgents = () => withConsent({ project, bestOf: entrants }, send)
    const isNew = entrants.some(({ agent }) => agent !== null)
    await withConsent(at, isNew ? withAgents : send)
  }

  return (
    <FormDialog
      title={t('contest.tryAgainTitle', { task: task.id, count: RETRY_CANDIDATES })}
      submitLabel={t('contest.start')}
      onSubmit={start}
      onClose={closeDialog}
    >
      <p className="secondary">{t('contest.tryAgainAbout')}</p>
      {choices && (
        <EntrantFields {...{ entrants, choices }} usual={task.agent} onChange={setEntrants} />
      )}
      <Field label={t('contest.note')} rows={3} value={note} onChange={setNote} />
      <CostNote project={project} agents={entrants.length} />
    </FormDialog>
  )
}
