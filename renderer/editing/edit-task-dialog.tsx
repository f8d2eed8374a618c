import { useTranslation } from 'react-i18next'
import { z } from 'zod'
import { taskFieldsSchema, type TaskFields } from '#contract/plan-edit'
import type { ChangeView } from '#contract/project'
import type { TaskView } from '#contract/task'
import { closeDialog } from '../dialogs/dialog-store'
import type { ChangeRef } from '../projects/project'
import { Field } from '../ui/field'
import { FormDialog } from '../ui/form-dialog'
import { useFormState } from '../ui/use-form-state'
import { AgentField } from './agent-field'
import { editPlan } from './plan-edits'
import { dependenciesOf, LinkFields, linksSchema, requirementsOf } from './task-fields'

const formSchema = z.object({
  /** Only the fields that the user has touched. The others follow the file. */
  edits: taskFieldsSchema.extend(linksSchema.shape).partial(),
  /** Each touched field as it was when its edit began. */
  was: taskFieldsSchema.partial(),
})
type Edits = z.infer<typeof formSchema>['edits']

function fieldsOf({ name, dependencies, profile, requirements, assignment }: TaskView): TaskFields {
  return { name, dependencies, profile, requirements, agent: assignment.asked }
}

interface Props {
  at: ChangeRef
  change: ChangeView
  task: TaskView
}

export function EditTaskDialog({ at, change, task }: Props) {
  const { t } = useTranslation()
  const [{ edits, was }, setForm] = useFormState(
    ['editTask', at.project, at.change, task.id],
    formSchema,
    { edits: {}, was: {} },
  )
  const present = fieldsOf(task)
  const shown = { ...present, otherRequirement: '', ...edits }
  const { name, agent, profile } = shown

  function edit(more: Edits) {
    const touched = Object.entries(present).filter(([field]) => field in more)
    setForm({ edits: { ...edits, ...more }, was: { ...Object.fromEntries(touched), ...was } })
  }

  async function save() {
    const before = { ...present, ...was }
    const ifChanged = <Value,>(value: Value, old: Value) =>
      JSON.stringify(value) === JSON.stringify(old) ? undefined : value
    try {
      await editPlan(at, {
        op: 'edit_task',
        task: task.id,
        name: ifChanged(name, before.name),
        profile: ifChanged(profile?.trim() || null, before.profile),
        agent: ifChanged(agent, before.agent),
        dependencies: ifChanged(dependenciesOf(shown, change), before.dependencies),
        requirements: ifChanged(requirementsOf(shown), before.requirements),
        was: before,
      })
    } catch (error) {
      // The refusal has shown what the field says now, so saving again replaces that on purpose.
      const clash = (['name', 'profile', 'agent'] as const).find(
        (field) => before[field] !== present[field],
      )
      if (clash) setForm({ edits, was: { ...was, [clash]: present[clash] } })
      throw error
    }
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
      <Field label={t('editing.name')} value={name} onChange={(name) => edit({ name })} autoFocus />
      <LinkFields change={change} task={task} links={shown} onChange={edit} />
      <AgentField project={at.project} agent={agent} onChange={(agent) => edit({ agent })} />
      <Field
        label={t('editing.profile')}
        placeholder={t('editing.noProfile')}
        value={profile ?? ''}
        onChange={(profile) => edit({ profile })}
      />
    </FormDialog>
  )
}
