import { Search } from 'lucide-react'
import { useState } from 'react'
import {
  Autocomplete,
  Dialog,
  Header,
  Input,
  Keyboard,
  Menu,
  MenuItem,
  MenuSection,
  Modal,
  ModalOverlay,
  Text,
  TextField,
} from 'react-aria-components'
import { flushSync } from 'react-dom'
import { useTranslation } from 'react-i18next'
import { request } from '../bridge/client'
import { closeDialog } from '../dialogs/dialog-store'
import { useProjects } from '../projects/project-store'
import { useQuery } from '../ui/use-query'
import { rank } from './match'
import { paletteEntries, settingEntries, type PaletteEntry } from './palette-entries'
import { getContext } from './registry'
import './commands.css'

/**
 * A plan may have thousands of tasks. Only this many are listed, but the search covers them all.
 */
const MAX_PLACES = 20

function listEntries(): PaletteEntry[] {
  const context = getContext()
  return context ? paletteEntries(context, useProjects.getState().loaded) : []
}

async function listSettings(): Promise<PaletteEntry[]> {
  const project = getContext()?.app.active
  return project ? settingEntries(project, await request('config.keys', { project })) : []
}

/** `opener` is the element that had the focus before the palette opened. */
export function Palette({ opener }: { opener: Element | null }) {
  const { t } = useTranslation()
  // Computed once, so that rows do not move while the user is choosing one.
  const [entries] = useState(listEntries)
  const [query, setQuery] = useState('')
  const { answer: settings = [] } = useQuery(listSettings)
  // They arrive late and come last, so that Enter does not depend on when.
  const found = [...rank(entries, query), ...(query.trim() ? rank(settings, query) : [])]
  const groups = groupsOf(found)

  function choose({ onAction }: PaletteEntry) {
    // The dialog closes first, so that the command runs with the same focus as it would from its
    // shortcut.
    flushSync(closeDialog)
    if (opener instanceof HTMLElement) opener.focus()
    onAction()
  }

  return (
    <ModalOverlay className="backdrop" isOpen isDismissable onOpenChange={closeDialog}>
      <Modal className="modal palette">
        <Dialog className="dialog" aria-label={t('palette.title')}>
          <Autocomplete inputValue={query} onInputChange={setQuery}>
            <TextField className="palette-query" aria-label={t('palette.query')} autoFocus>
              <Search />
              <Input
                role="combobox"
                aria-expanded
                aria-haspopup="menu"
                placeholder={t('palette.query')}
              />
            </TextField>
            <Menu
              className="menu palette-list"
              aria-label={t('palette.results')}
              autoFocus="first"
              renderEmptyState={() => <p className="palette-empty">{t('palette.noMatches')}</p>}
            >
              {groups.map(({ group, shown, total }) => (
                <MenuSection key={group} id={group}>
                  <Header>
                    {t(`palette.groups.${group}`)}
                    {total > shown.length && (
                      <span className="row-end">
                        {t('palette.some', { shown: shown.length, total })}
                      </span>
                    )}
                  </Header>
                  {shown.map((entry) => (
                    <Row key={entry.id} entry={entry} onAction={() => choose(entry)} />
                  ))}
                </MenuSection>
              ))}
            </Menu>
          </Autocomplete>
        </Dialog>
      </Modal>
    </ModalOverlay>
  )
}

/** In the order of each group's best entry, so that the first row is the best of all. */
function groupsOf(ranked: PaletteEntry[]) {
  return [...new Set(ranked.map(({ group }) => group))].map((group) => {
    const all = ranked.filter((entry) => entry.group === group)
    const shown = group === 'commands' || group === 'blocked' ? all : all.slice(0, MAX_PLACES)
    return { group, shown, total: all.length }
  })
}

function Row({ entry, onAction }: { entry: PaletteEntry; onAction: () => void }) {
  const { id, icon, label, detail, blocked, keys } = entry
  const description = blocked ?? detail
  return (
    <MenuItem
      id={id}
      className="menu-entry"
      textValue={label}
      isDisabled={blocked !== undefined}
      onAction={onAction}
    >
      <span className="menu-icon">{icon}</span>
      <Text slot="label" className="truncate">
        {label}
      </Text>
      {description && (
        <Text slot="description" className="truncate">
          {description}
        </Text>
      )}
      {keys && <Keyboard>{keys}</Keyboard>}
    </MenuItem>
  )
}
