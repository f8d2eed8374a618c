import { Plus, X } from 'lucide-react'
import { useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import { IconButton } from '../ui/button'
import { isEnter } from '../ui/keyboard'
import { attempt } from '../ui/notice-store'
import { useFormText } from '../ui/forms/use-form-state'
import { keyOfEntry, namesIn, type Item } from './catalogue'
import { Row } from './row'
import { SettingRow } from './setting-row'
import { addedNames, fieldKey, typedValues } from './typed-values'
import type { SettingsModel } from './use-settings'
import { inWindowLanguage } from './words'

/** Named entries, such as the checks. A new one reaches the file with its first value. */
export function Collection({ model, item }: { model: SettingsModel; item: Item }) {
  const { t } = useTranslation()
  const [typed, setTyped] = useFormText('newEntry', model.project, item.key)
  const addedKey = fieldKey(model.project, item.key)
  const added = addedNames.useEntry(addedKey) ?? []
  const written = namesIn(item, model.settings)
  const names = [...new Set([...written, ...added])]
  const newName = typed.trim()

  // Once the file has an entry, only the file says whether it is still there.
  const unwritten = added.filter((name) => !written.includes(name))
  useEffect(() => {
    if (unwritten.length < added.length) addedNames.set(addedKey, unwritten)
  })

  function whyNotAdd() {
    if (newName === '') return t('settings.nameNeeded')
    return names.includes(newName) ? t('settings.nameTaken') : undefined
  }

  function add() {
    if (whyNotAdd() !== undefined) return
    addedNames.set(addedKey, [...added, newName])
    setTyped('')
  }

  function remove(name: string) {
    // What is half typed goes with its entry, or leaving the field would save it back.
    for (const field of item.fields)
      typedValues.set(fieldKey(model.project, keyOfEntry(field, name)), undefined)
    addedNames.set(
      addedKey,
      added.filter((each) => each !== name),
    )
    attempt(() => model.save(`${item.key}.${name}`, null))
  }

  return (
    <>
      <Row
        {...inWindowLanguage(item.help)}
        code={item.key}
        action={
          <IconButton icon={Plus} label={t('settings.add')} blocked={whyNotAdd()} onPress={add} />
        }
      >
        <input
          className="field"
          aria-label={t('settings.newName', { key: item.key })}
          placeholder={t('settings.namePlaceholder')}
          spellCheck={false}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={(event) => isEnter(event.nativeEvent) && add()}
        />
      </Row>
      {names.map((name) => (
        <Entry
          key={name}
          model={model}
          item={item}
          name={name}
          isNew={unwritten.includes(name)}
          onRemove={() => remove(name)}
        />
      ))}
    </>
  )
}

interface EntryProps {
  model: SettingsModel
  item: Item
  name: string
  isNew: boolean
  onRemove: () => void
}

function Entry({ model, item: { fields }, name, isNew, onRemove }: EntryProps) {
  const { t } = useTranslation()
  const hasHeading = fields.length > 1

  return (
    <div className="setting-entry">
      {hasHeading && (
        <header>
          <h3>{name}</h3>
          <IconButton
            icon={X}
            label={t('settings.remove', { key: name })}
            keepsFocus
            onPress={onRemove}
          />
        </header>
      )}
      {fields.map((field, index) => (
        <SettingRow
          key={field.pattern}
          model={model}
          field={field}
          name={name}
          onRemove={hasHeading ? undefined : onRemove}
          autoFocus={isNew && index === 0}
        />
      ))}
    </div>
  )
}
