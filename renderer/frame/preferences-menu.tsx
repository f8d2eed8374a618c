import { Keyboard, Settings2, Stethoscope } from 'lucide-react'
import { Header, MenuSection, MenuTrigger, Separator } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { preferencesSchema, type Preferences } from '#contract/app'
import { request } from '../bridge/client'
import { runCommand } from '../commands/registry'
import { IconButton } from '../ui/button'
import { MenuEntry, MenuPopover } from '../ui/menu'
import { attempt } from '../ui/notice-store'

function save(patch: Partial<Preferences>): void {
  attempt(() => request('preferences.set', patch))
}

export function PreferencesMenu({ preferences }: { preferences: Preferences }) {
  const { t } = useTranslation()

  return (
    <MenuTrigger>
      <IconButton icon={Settings2} label={t('preferences.title')} />
      <MenuPopover popover={{ placement: 'top start' }}>
        <Choice
          name="theme"
          preferences={preferences}
          title={t('preferences.theme')}
          labelOf={(theme) => t(`preferences.themes.${theme}`)}
        />
        <Choice
          name="language"
          preferences={preferences}
          title={t('preferences.language')}
          labelOf={(language) => t(`preferences.languages.${language}`)}
        />
        <Choice
          name="terminalRenderer"
          preferences={preferences}
          title={t('preferences.renderer')}
          labelOf={(renderer) => t(`preferences.renderers.${renderer}`)}
        />
        <MenuEntry
          label={t('doctor.open')}
          icon={Stethoscope}
          onAction={() => runCommand('doctor')}
        />
        <MenuEntry
          label={t('shortcuts.title')}
          icon={Keyboard}
          onAction={() => runCommand('shortcuts')}
        />
      </MenuPopover>
    </MenuTrigger>
  )
}

interface ChoiceProps<Name extends keyof Preferences> {
  name: Name
  preferences: Preferences
  title: string
  labelOf: (value: Preferences[Name]) => string
}

function Choice<Name extends keyof Preferences>({
  name,
  preferences,
  title,
  labelOf,
}: ChoiceProps<Name>) {
  const options = preferencesSchema.shape[name].options as Preferences[Name][]
  return (
    <>
      <MenuSection selectionMode="single" selectedKeys={[`${name}.${preferences[name]}`]}>
        <Header>{title}</Header>
        {options.map((value) => (
          <MenuEntry
            key={value}
            id={`${name}.${value}`}
            label={labelOf(value)}
            onAction={() => save({ [name]: value })}
          />
        ))}
      </MenuSection>
      <Separator />
    </>
  )
}
