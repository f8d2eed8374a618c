import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { request } from '../bridge/client'
import { closeDialog } from '../dialogs/dialog-store'
import { startDraft } from '../drafts/draft-actions'
import { chosenIssuesSchema, namesOf, sharedSelection } from '../issues/chosen-issue'
import { IssueChips } from '../issues/issue-chips'
import { showView } from '../projects/navigation'
import { Field } from '../ui/forms/field'
import { FormDialog } from '../ui/forms/form-dialog'
import { attempt, warn } from '../ui/notice-store'
import { Switch } from '../ui/forms/switch'
import { useFormState, useFormText } from '../ui/forms/use-form-state'

export function NewChangeDialog({ project }: { project: string }) {
  const { t } = useTranslation()
  const [idea, setIdea] = useFormText('newChange', project)
  const [issues, setIssues] = useFormState(['newChange', project, 'issues'], chosenIssuesSchema, [])
  const [isDrafted, setDrafted] = useState(true)

  async function create() {
    const params = {
      project,
      idea: idea.trim() || undefined,
      issues: namesOf(issues),
      selection: sharedSelection(issues),
    }
    const { change, warnings } = await request('change.create', params)
    const at = { project, change }
    closeDialog()
    showView(at, 'documents')
    if (isDrafted) attempt(() => startDraft(at, 'specify'))
    warn(warnings)
  }

  return (
    <FormDialog
      title={t('newChange.title')}
      submitLabel={t('newChange.submit')}
      blocked={idea.trim() === '' && issues.length === 0 ? t('newChange.needed') : undefined}
      onSubmit={create}
      onClose={closeDialog}
    >
      <Field
        label={t('newChange.field')}
        placeholder={t('newChange.placeholder')}
        rows={3}
        value={idea}
        onChange={setIdea}
        autoFocus
      />
      <div className="issue-row">
        <IssueChips project={project} chosen={issues} onChange={setIssues} />
      </div>
      <Switch label={t('newChange.draft')} isOn={isDrafted} onChange={setDrafted} />
    </FormDialog>
  )
}
