import { Label, Radio, RadioGroup } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { request } from '../bridge/client'
import type { TaskRef } from '../projects/project'
import { useProjects } from '../projects/project-store'
import { attempt } from '../ui/notice-store'
import { Switch } from '../ui/forms/switch'

export function ProjectSwitch({ project }: { project: string }) {
  const { t } = useTranslation()
  const isOn = useProjects((state) => state.loaded[project]?.view.supervisor ?? false)
  const set = (enabled: boolean) => attempt(() => request('supervisor.set', { project, enabled }))
  return <Switch label={t('supervisor.forProject')} isOn={isOn} onChange={set} />
}

const choices = [
  { name: 'follow', enabled: null },
  { name: 'on', enabled: true },
  { name: 'off', enabled: false },
] as const

export function TaskSwitch({ at, setting }: { at: TaskRef; setting: boolean | null }) {
  const { t } = useTranslation()
  const chosen = choices.find(({ enabled }) => enabled === setting)

  function choose(value: string) {
    const enabled = choices.find(({ name }) => name === value)?.enabled ?? null
    attempt(() => request('supervisor.setForTask', { ...at, enabled }))
  }

  return (
    <RadioGroup
      className="task-switch"
      orientation="horizontal"
      value={chosen?.name ?? null}
      onChange={choose}
    >
      <Label>{t('supervisor.forTask')}</Label>
      <div className="segments">
        {choices.map(({ name }) => (
          <Radio key={name} value={name}>
            {t(`supervisor.setting.${name}`)}
          </Radio>
        ))}
      </div>
    </RadioGroup>
  )
}
