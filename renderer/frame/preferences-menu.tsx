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
  const { shape } = preferencesSchema

  return (
    <MenuTrigger>
      <IconButton icon={Settings2} label={t('preferences.title')} />
      <MenuPopover popover={{ placement: 'top start' }}>
        <MenuSection selectionMode="single" selectedKeys={[preferences.theme]}>
          <Header>{t('preferences.theme')}</Header>
          {shape.theme.options.map((theme) => (
            <MenuEntry
              key={theme}
              id={theme}
              label={t(`preferences.themes.${theme}`)}
              onAction={() => save({ theme })}
            />
          ))}
        </MenuSection>
        <Separator />
        <MenuSection selectionMode="single" selectedKeys={[preferences.terminalRenderer]}>
          <Header>{t('preferences.renderer')}</Header>
          {shape.terminalRenderer.options.map((terminalRenderer) => (
            <MenuEntry
              key={terminalRenderer}
              id={terminalRenderer}
              label={t(`preferences.renderers.${terminalRenderer}`)}
              onAction={() => save({ terminalRenderer })}
            />
          ))}
        </MenuSection>
        <Separator />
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
