import { Plus, X } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { IconButton } from '../ui/button'
import { isEnter } from '../ui/keyboard'
import { attempt } from '../ui/notice-store'
import { namesIn, type Item } from './catalogue'
import { Row } from './row'
import { SettingRow } from './setting-row'
import type { SettingsModel } from './use-settings'
import { inWindowLanguage } from './words'

/** Named entries, such as the checks. A new one reaches the file with its first value. */
export function Collection({ sheet, item }: { sheet: SettingsModel; item: Item }) {
  const { t } = useTranslation()
  const [typed, setTyped] = useState('')
  const [added, setAdded] = useState<string[]>([])
  const names = [...new Set([...namesIn(item, sheet.settings), ...added])]
  const newName = typed.trim()

  function whyNotAdd() {
    if (newName === '') return t('settings.nameNeeded')
    return names.includes(newName) ? t('settings.nameTaken') : undefined
  }

  function add() {
    if (whyNotAdd() !== undefined) return
    setAdded([...added, newName])
    setTyped('')
  }

  function remove(name: string) {
    attempt(async () => {
      await sheet.save(`${item.key}.${name}`, null)
      setAdded((before) => before.filter((each) => each !== name))
    })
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
          sheet={sheet}
          item={item}
          name={name}
          isNew={added.includes(name)}
          onRemove={() => remove(name)}
        />
      ))}
    </>
  )
}

interface EntryProps {
  sheet: SettingsModel
  item: Item
  name: string
  isNew: boolean
  onRemove: () => void
}

function Entry({ sheet, item: { fields }, name, isNew, onRemove }: EntryProps) {
  const { t } = useTranslation()
  const hasHeading = fields.length > 1

  return (
    <div className="setting-entry">
      {hasHeading && (
        <header>
          <h3>{name}</h3>
          <IconButton icon={X} label={t('settings.remove', { key: name })} onPress={onRemove} />
        </header>
      )}
      {fields.map((field, index) => (
        <SettingRow
          key={field.pattern}
          sheet={sheet}
          field={field}
          name={name}
          onRemove={hasHeading ? undefined : onRemove}
          autoFocus={isNew && index === 0}
        />
      ))}
    </div>
  )
}
