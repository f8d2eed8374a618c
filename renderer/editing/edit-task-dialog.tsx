import { useTranslation } from 'react-i18next'
import { z } from 'zod'
import { taskFieldsSchema, type TaskFields } from '#contract/plan-edit'
import type { Problem } from '#contract/problem'
import type { ChangeView } from '#contract/project'
import type { TaskView } from '#contract/task'
import { problemsOf } from '../bridge/request-error'
import { closeDialog } from '../dialogs/dialog-store'
import type { ChangeRef } from '../projects/project'
import { SealedHint } from '../second-opinions/sealed-hint'
import { Field } from '../ui/forms/field'
import { FormDialog } from '../ui/forms/form-dialog'
import { useFormState } from '../ui/forms/use-form-state'
import { AgentField } from './agent-field'
import { editPlan } from './plan-edits'
import { useDescription } from './task-description'
import { dependenciesOf, LinkFields, linksSchema, requirementsOf } from './task-fields'

const formSchema = z.object({
  /** Only the fields that the user has touched. The others follow the file. */
  edits: taskFieldsSchema.extend(linksSchema.shape).partial(),
  /** Each touched field as it was when its edit began. */
  was: taskFieldsSchema.partial(),
  description: z.object({ was: z.string(), text: z.string() }).optional(),
})
type Edits = z.infer<typeof formSchema>['edits']

function fieldsOf({ name, dependencies, profile, requirements, assignment }: TaskView): TaskFields {
  return { name, dependencies, profile, requirements, agent: assignment.asked }
}

function isDescriptionClash({ message }: Problem): boolean {
  return typeof message !== 'string' && message.key === 'edit.descriptionChanged'
}

interface Props {
  at: ChangeRef
  change: ChangeView
  task: TaskView
}

export function EditTaskDialog({ at, change, task }: Props) {
  const { t } = useTranslation()
  const [form, setForm] = useFormState(['editTask', at.project, at.change, task.id], formSchema, {
    edits: {},
    was: {},
  })
  const { edits, was, description } = form
  const written = useDescription({ ...at, task: task.id }, change).answer?.text
  const present = fieldsOf(task)
  const shown = { ...present, otherRequirement: '', ...edits }
  const { name, agent, profile } = shown

  function edit(more: Edits) {
    const touched = Object.entries(present).filter(([field]) => field in more)
    setForm({
      ...form,
      edits: { ...edits, ...more },
      was: { ...Object.fromEntries(touched), ...was },
    })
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
        description,
        was: before,
      })
    } catch (error) {
      // The refusal has shown what the field says now, so saving again replaces that on purpose.
      const clash = (['name', 'profile', 'agent'] as const).find(
        (field) => before[field] !== present[field],
      )
      if (clash) setForm({ ...form, was: { ...was, [clash]: present[clash] } })
      else if (description && written !== undefined && problemsOf(error).some(isDescriptionClash))
        setForm({ ...form, description: { ...description, was: written } })
      throw error
    }
    closeDialog()
  }

  return (
    <FormDialog
      title={t('editing.editTitle', { task: task.id })}
      size="wide"
      submitLabel={t('editing.save')}
      blocked={name.trim() === '' ? t('editing.nameNeeded') : undefined}
      onSubmit={save}
      onClose={closeDialog}
    >
      <Field label={t('editing.name')} value={name} onChange={(name) => edit({ name })} autoFocus />
      {written !== undefined && (
        <Field
          label={t('editing.descriptionTitle')}
          placeholder={t('editing.descriptionPlaceholder')}
          rows={6}
          value={description?.text ?? written}
          onChange={(text) =>
            setForm({ ...form, description: { was: description?.was ?? written, text } })
          }
        />
      )}
      <SealedHint change={change} tasks={[task]} />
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
