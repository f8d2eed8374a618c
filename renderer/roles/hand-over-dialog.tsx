import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import { closeDialog } from '../dialogs/dialog-store'
import { isSpawned, type TaskRef } from '../projects/project'
import { Field } from '../ui/forms/field'
import { FormDialog } from '../ui/forms/form-dialog'
import { Select } from '../ui/forms/select'
import { useFormText } from '../ui/forms/use-form-state'
import { agentName, agentOption } from './agent-names'
import { LeadNote } from './lead-note'
import { useAgents } from './use-agents'

export function HandOverDialog({ at, task }: { at: TaskRef; task: TaskView }) {
  const { t } = useTranslation()
  const others = useAgents(at.project).filter((name) => name !== task.agent)
  const [agent, setAgent] = useState<string>()
  const [note, setNote] = useFormText('handOver', at.project, at.change, at.task)
  const hasBegun = task.worktree !== null

  async function handOver() {
    if (agent === undefined) return
    const send = () => request('task.handOver', { ...at, agent, note }).then(closeDialog)
    // The change does not list the new agent until it has the task, so each is asked for in turn.
    await withConsent(at, () => withConsent({ project: at.project, agent }, send))
  }

  return (
    <FormDialog
      title={t('handOver.title', { task: at.task })}
      submitLabel={t('handOver.submit')}
      blocked={agent === undefined ? t('handOver.agentNeeded') : undefined}
      onSubmit={handOver}
      onClose={closeDialog}
    >
      <p className="secondary">
        {t(hasBegun ? 'handOver.about' : 'handOver.notBegun', { agent: agentName(task.agent) })}
      </p>
      <Select
        label={t('handOver.agent')}
        options={others.map(agentOption)}
        chosen={agent}
        onChange={setAgent}
        autoFocus
      />
      {isSpawned(at) && <LeadNote project={at.project} agent={agent} />}
      <Field label={t('handOver.note')} rows={4} value={note} onChange={setNote} />
    </FormDialog>
  )
}
