import { Archive, BookOpen, Trash2, type LucideIcon } from 'lucide-react'
import { Button } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { showPage } from '../projects/navigation'
import type { Selected, Page } from '../projects/selection'

export function LibraryLinks({ selected }: { selected: Selected }) {
  const { t } = useTranslation()
  const { library } = selected.project.view
  const links = [
    { page: 'specs', icon: BookOpen, label: t('library.specs'), count: library.specs },
    { page: 'archive', icon: Archive, label: t('library.archive'), count: library.archived },
    { page: 'trash', icon: Trash2, label: t('trash.title') },
  ] as const

  return (
    <section aria-label={t('library.label')}>
      <h2 className="section-title">{t('library.label')}</h2>
      <ul>
        {links.map((link) => (
          <li key={link.page}>
            <PageLink selected={selected} {...link} />
          </li>
        ))}
      </ul>
    </section>
  )
}

interface LinkProps {
  selected: Selected
  page: Page
  icon: LucideIcon
  label: string
  count?: number
}

export function PageLink({ selected, page, icon: Icon, label, count = 0 }: LinkProps) {
  return (
    <Button
      className="row-button"
      aria-current={selected.selection.page === page}
      onPress={() => showPage(selected.project.view.path, page)}
    >
      <Icon />
      {label}
      {count > 0 && <span className="row-end">{count}</span>}
    </Button>
  )
}
