import { RotateCcw, TriangleAlert, X } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Problem } from '#contract/problem'
import type { SettingKey, SettingValue } from '#contract/requests/settings'
import { problemsOf } from '../bridge/request-error'
import { IconButton } from '../ui/button'
import { keyOfEntry } from './catalogue'
import { Row } from './row'
import { SettingControl } from './setting-control'
import { fieldKey, typedValues } from './typed-values'
import type { SettingsModel } from './use-settings'
import { formatValue, inWindowLanguage } from './words'

interface Props {
  model: SettingsModel
  field: SettingKey
  /** The entry of a collection that the field belongs to. */
  name?: string
  /** Given if this is the entry's only field, so that the row can remove the whole entry. */
  onRemove?: () => void
  autoFocus?: boolean
}

export function SettingRow({ model, field, name, onRemove, autoFocus }: Props) {
  const { t } = useTranslation()
  const [problems, setProblems] = useState<Problem[]>([])
  const key = name === undefined ? field.pattern : keyOfEntry(field, name)
  const { value = null, isSet = false } = model.settings.find((each) => each.key === key) ?? {}
  const { label, about, unset } = inWindowLanguage(field.help)
  const typedKey = fieldKey(model.project, key)
  const inherits = name !== undefined && !onRemove
  const skips = key === 'agents.skip_permissions'

  async function save(next: SettingValue | null, was?: SettingValue | null) {
    try {
      await model.save(key, next, was)
      setProblems([])
      return true
    } catch (error) {
      // The file and line are dropped, because the refused value was never written there.
      setProblems(problemsOf(error).map(({ code, message, remedy }) => ({ code, message, remedy })))
      return false
    }
  }

  function reset() {
    typedValues.set(typedKey, undefined)
    void save(null)
  }

  function action() {
    if (onRemove && name !== undefined)
      return (
        <IconButton
          icon={X}
          label={t('settings.remove', { key: name })}
          keepsFocus
          onPress={onRemove}
        />
      )
    if (!isSet) return null
    return (
      <IconButton
        icon={RotateCcw}
        label={t('settings.reset', { key })}
        hint={t('settings.resetHint')}
        keepsFocus
        onPress={reset}
      />
    )
  }

  const fallback = field.default === null ? unset || t('settings.none') : formatValue(field.default)
  const showsDefault = isSet && name === undefined
  return (
    <Row
      label={onRemove && name !== undefined ? name : label}
      code={key}
      about={about}
      note={showsDefault ? t('settings.default', { value: fallback }) : undefined}
      action={action()}
      problems={problems}
      warning={
        (skips || (field.kind === 'choice' && value === 'bypassPermissions')) && (
          <SkipWarning isOn={value !== false} />
        )
      }
    >
      <SettingControl
        typedKey={typedKey}
        field={field}
        label={label}
        value={value}
        placeholder={inherits ? t('settings.inherited') : unset || t('settings.none')}
        agents={model.agents}
        isInvalid={problems.length > 0}
        autoFocus={autoFocus}
        onSave={save}
        onRevert={() => setProblems([])}
      />
    </Row>
  )
}

function SkipWarning({ isOn }: { isOn: boolean }) {
  const { t } = useTranslation()
  return (
    <p className="setting-warning" data-on={isOn}>
      <TriangleAlert />
      {t('settings.skipWarning')}
    </p>
  )
}
