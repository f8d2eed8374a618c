import { useTranslation } from 'react-i18next'
import { z } from 'zod'
import type { ChangeView } from '#contract/project'
import type { TaskView } from '#contract/task'
import { ChoiceList } from '../ui/forms/choice-list'
import { Field } from '../ui/forms/field'

export const linksSchema = z.object({
  dependencies: z.array(z.string()),
  requirements: z.array(z.string()),
  otherRequirement: z.string(),
})

/** What a task needs and what it serves, as both adding and editing ask for them. */
export type Links = z.infer<typeof linksSchema>

/** Without the tasks that have been deleted since they were ticked. */
export function dependenciesOf({ dependencies }: Links, { tasks }: ChangeView): string[] {
  const present = new Set(tasks.map(({ id }) => id))
  return dependencies.filter((id) => present.has(id))
}

export function requirementsOf({ requirements, otherRequirement }: Links): string[] {
  return [...new Set([...requirements, otherRequirement.trim()])].filter(Boolean)
}

interface Props {
  change: ChangeView
  task?: TaskView
  links: Links
  onChange: (edit: Partial<Links>) => void
}

export function LinkFields({ change, task, links, onChange }: Props) {
  const { t } = useTranslation()
  const others = change.tasks.filter(({ id }) => id !== task?.id)
  // The task's own names are listed too, so that unticking one that only it gives does not remove its row.
  const known = change.workflow.requirements.map(({ name }) => name)
  const names = [...new Set([...known, ...(task?.requirements ?? []), ...links.requirements])]
  return (
    <>
      <ChoiceList
        label={t('editing.dependencies')}
        choices={others.map(({ id, name }) => ({ id, label: id, detail: name }))}
        chosen={links.dependencies}
        onChange={(dependencies) => onChange({ dependencies })}
      />
      <ChoiceList
        label={t('requirements.title')}
        choices={names.map((name) => ({ id: name, label: name }))}
        chosen={links.requirements}
        onChange={(requirements) => onChange({ requirements })}
      />
      <Field
        label={t(names.length > 0 ? 'editing.otherRequirement' : 'editing.requirement')}
        value={links.otherRequirement}
        onChange={(otherRequirement) => onChange({ otherRequirement })}
      />
    </>
  )
}
