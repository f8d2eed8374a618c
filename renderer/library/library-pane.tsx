import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Document, Library } from '#contract/workflow'
import { request } from '../bridge/client'
import { DocumentView } from '../documents/document-view'
import type { LibraryPage, Selected } from '../projects/selection'
import { Empty } from '../ui/empty'
import { Field } from '../ui/forms/field'
import { ProblemList } from '../ui/problem-list'
import { useQuery } from '../ui/use-query'
import { EntryRow, type Entry } from './entry-row'

function entriesOf({ specs, archive }: Library, page: LibraryPage): Entry[] {
  if (page === 'archive') {
    return archive.map(({ id, name, date, documents }) => ({
      id,
      name,
      aside: date,
      documents,
      keywords: [],
    }))
  }
  return specs.map(({ id, document, copies, requirements }) => ({
    id,
    name: document.name,
    aside: String(requirements.length),
    documents: [document, ...copies],
    keywords: requirements,
  }))
}

interface Props {
  selected: Selected
  page: LibraryPage
}

/** The living specs, or the archive. */
export function LibraryPane({ selected, page }: Props) {
  const { t } = useTranslation()
  const { path: project, library } = selected.project.view
  const { answer, problems } = useQuery(() => request('library.list', { project }), library.stamp)
  const entries = answer && entriesOf(answer, page)

  return (
    <main className="pane" aria-label={t(`library.${page}`)}>
      <header className="pane-header change-header">
        <h1>{t(`library.${page}`)}</h1>
      </header>
      <ProblemList problems={problems} />
      {entries?.length === 0 && (
        <Empty title={t(`library.emptyTitle.${page}`)} about={t(`library.empty.${page}`)} />
      )}
      {entries && entries.length > 0 && (
        <Browser key={page} selected={selected} page={page} entries={entries} />
      )}
    </main>
  )
}

function Browser({ selected, page, entries }: Props & { entries: Entry[] }) {
  const { t } = useTranslation()
  const [filter, setFilter] = useState('')
  const { selection } = selected
  const project = selected.project.view.path
  const matching = entries.filter(({ id, name, keywords }) =>
    [id, name, ...keywords].some((text) => text.toLowerCase().includes(filter.toLowerCase())),
  )
  const documents: Document[] = matching.flatMap((entry) => entry.documents)
  const shown = documents.find(({ path }) => path === selection.document) ?? documents[0]

  return (
    <div className="browser">
      <nav className="browser-list library-list" aria-label={t(`library.${page}`)}>
        <Field
          label={t('library.filter')}
          placeholder={t('library.filter')}
          isLabelHidden
          value={filter}
          onChange={setFilter}
        />
        {matching.length === 0 && <p className="sidebar-empty">{t('library.noMatches')}</p>}
        {matching.map((entry) => (
          <EntryRow key={entry.id} project={project} entry={entry} shown={shown} />
        ))}
      </nav>
      {shown && (
        <DocumentView
          key={shown.path}
          project={project}
          document={shown}
          isEditing={selection.editing === shown.path}
          isReadOnly={page === 'archive'}
        />
      )}
    </div>
  )
}
