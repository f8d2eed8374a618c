import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import type { TaskView } from '#contract/task'
import { closeDialog } from '../dialogs/dialog-store'
import type { ChangeRef } from '../projects/project'
import { Field } from '../ui/field'
import { FormDialog } from '../ui/form-dialog'
import { AgentField } from './agent-field'
import { editPlan } from './plan-edits'
import { LinkFields, linksOf, requirementsOf } from './task-fields'

/** Only what the user changed is sent, so that an edit made elsewhere to another field stays. */
function ifChanged<Value>(value: Value, before: Value): Value | undefined {
  return JSON.stringify(value) === JSON.stringify(before) ? undefined : value
}

interface Props {
  at: ChangeRef
  change: ChangeView
  task: TaskView
}

export function EditTaskDialog({ at, change, task }: Props) {
  const { t } = useTranslation()
  const [before] = useState(task)
  const [name, setName] = useState(task.name)
  const [profile, setProfile] = useState(task.profile ?? '')
  const [agent, setAgent] = useState(task.assignment.asked)
  const [links, setLinks] = useState(linksOf(task))

  async function save() {
    await editPlan(at, {
      op: 'edit_task',
      task: task.id,
      name: ifChanged(name, before.name),
      profile: ifChanged(profile.trim() || null, before.profile),
      agent: ifChanged(agent, before.assignment.asked),
      dependencies: ifChanged(links.dependencies, before.dependencies),
      requirements: ifChanged(requirementsOf(links), before.requirements),
    })
    closeDialog()
  }

  return (
    <FormDialog
      title={t('editing.editTitle', { task: task.id })}
      submitLabel={t('editing.save')}
      blocked={name.trim() === '' ? t('editing.nameNeeded') : undefined}
      onSubmit={save}
      onClose={closeDialog}
    >
      <Field label={t('editing.name')} value={name} onChange={setName} autoFocus />
      <LinkFields change={change} task={task} links={links} onChange={setLinks} />
      <AgentField project={at.project} agent={agent} onChange={setAgent} />
      <Field
        label={t('editing.profile')}
        placeholder={t('editing.noProfile')}
        value={profile}
        onChange={setProfile}
      />
    </FormDialog>
  )
}
