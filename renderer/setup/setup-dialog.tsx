import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { z } from 'zod'
import type { Result } from '#contract/requests'
import { setupSchema } from '#contract/requests/workflow'
import { request } from '../bridge/client'
import { closeDialog, openDialog } from '../dialogs/dialog-store'
import { useProjects } from '../projects/project-store'
import { Button } from '../ui/button'
import { ChoiceList } from '../ui/forms/choice-list'
import { Dialog } from '../ui/dialog'
import { Field } from '../ui/forms/field'
import { FormDialog } from '../ui/forms/form-dialog'
import { ProblemAlert } from '../ui/problem-list'
import { Segments } from '../ui/forms/segments'
import { Switch } from '../ui/forms/switch'
import { useFormState } from '../ui/forms/use-form-state'
import { useQuery } from '../ui/use-query'
import { WithCode } from '../ui/with-code'
import { CheckFields } from './check-fields'
import { CheckTrial } from './check-trial'

const languages = ['auto', 'en', 'zh'] as const

const formSchema = setupSchema.extend({
  checks: z.array(z.object({ name: z.string(), command: z.string() })),
  /** The proposal that the edits began from. */
  was: setupSchema,
})

export function SetupDialog({ project }: { project: string }) {
  const { t } = useTranslation()
  const { answer, problems } = useQuery(() => request('init.propose', { project }))
  if (answer) return <SetupForm project={project} proposed={answer} />
  if (problems.length === 0) return null

  const close = <Button label={t('common.close')} onPress={closeDialog} />
  return (
    <Dialog title={t('setup.title')} actions={close} onClose={closeDialog}>
      <ProblemAlert problems={problems} />
    </Dialog>
  )
}

function SetupForm({ project, proposed }: { project: string; proposed: Result<'init.propose'> }) {
  const { t } = useTranslation()
  const isInitialized = useProjects((state) => state.loaded[project]?.view.isInitialized)
  const [form, setForm] = useFormState(['setup', project], formSchema, {
    ...proposed,
    checks: Object.entries(proposed.checks).map(([name, command]) => ({ name, command })),
    was: proposed,
  })
  const edit = (more: Partial<typeof form>) => setForm({ ...form, ...more })
  const { checks, tools, language, was } = form
  const setup = form.setup ?? ''
  const [force, setForce] = useState(false)

  const filled = checks
    .map(({ name, command }) => [name.trim(), command.trim()] as const)
    .filter(([name, command]) => name || command)
  const commands = Object.fromEntries(filled)
  const areChecksWhole =
    filled.every(([name, command]) => name && command) &&
    Object.keys(commands).length === filled.length
  const incomplete = areChecksWhole ? undefined : t('setup.incomplete')

  async function apply() {
    const written = await request('init.apply', {
      project,
      checks: commands,
      setup: setup.trim() || null,
      tools,
      language,
      was,
      force,
    })
    openDialog({ kind: 'written', title: t('setup.done'), ...written })
  }

  return (
    <FormDialog
      title={t('setup.title')}
      size="wide"
      submitLabel={t('setup.submit')}
      blocked={incomplete}
      onSubmit={apply}
      onClose={closeDialog}
    >
      <p className="secondary">
        <WithCode text={t('setup.about')} />
      </p>
      <CheckFields checks={checks} onChange={(checks) => edit({ checks })} />
      <Field
        label={t('setup.command')}
        isCode
        placeholder={t('setup.commandNone')}
        value={setup}
        onChange={(setup) => edit({ setup })}
      />
      <CheckTrial
        params={{ project, checks: commands, setup: setup.trim() || null }}
        blocked={filled.length === 0 ? t('setup.nothingToTry') : incomplete}
      />
      <ChoiceList
        label={t('setup.tools')}
        hasColumns
        choices={proposed.knownTools.map(({ id, name }) => ({ id, label: name }))}
        chosen={tools}
        onChange={(tools) => edit({ tools })}
      />
      <div className="labelled setup-language">
        <span className="group-label">{t('setup.language')}</span>
        <Segments
          label={t('setup.language')}
          choices={languages}
          chosen={language ?? 'auto'}
          labelOf={(each) => t(`setup.languages.${each}`)}
          onChange={(chosen) => edit({ language: chosen === 'auto' ? null : chosen })}
        />
      </div>
      {isInitialized && <Switch label={t('setup.force')} isOn={force} onChange={setForce} />}
    </FormDialog>
  )
}
