import { Archive, BookOpen, Trash2, type LucideIcon } from 'lucide-react'
import { Button } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { showShelf } from '../projects/navigation'
import type { Selected, Shelf } from '../projects/selection'

export function LibraryLinks({ selected }: { selected: Selected }) {
  const { t } = useTranslation()
  const { library } = selected.project.view
  const links = [
    { shelf: 'specs', icon: BookOpen, label: t('library.specs'), count: library.specs },
    { shelf: 'archive', icon: Archive, label: t('library.archive'), count: library.archived },
    { shelf: 'trash', icon: Trash2, label: t('trash.title') },
  ] as const

  return (
    <section aria-label={t('library.label')}>
      <h2 className="section-title">{t('library.label')}</h2>
      <ul>
        {links.map((link) => (
          <li key={link.shelf}>
            <ShelfLink selected={selected} {...link} />
          </li>
        ))}
      </ul>
    </section>
  )
}

interface LinkProps {
  selected: Selected
  shelf: Shelf
  icon: LucideIcon
  label: string
  count?: number
}

export function ShelfLink({ selected, shelf, icon: Icon, label, count = 0 }: LinkProps) {
  return (
    <Button
      className="row-button"
      aria-current={selected.selection.shelf === shelf}
      onPress={() => showShelf(selected.project.view.path, shelf)}
    >
      <Icon />
      {label}
      {count > 0 && <span className="row-end">{count}</span>}
    </Button>
  )
}
