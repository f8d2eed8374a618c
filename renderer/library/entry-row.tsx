import { Button } from 'react-aria-components'
import { KEPT_COPY, type Document } from '#contract/workflow'
import { DocumentRow, UnsavedDot } from '../documents/document-row'
import { select } from '../projects/selection-store'

/** A living spec, or an archived change. */
export interface Entry {
  id: string
  name: string
  aside: string | null
  documents: Document[]
  /** What else the filter finds it by. */
  keywords: string[]
}

interface Props {
  project: string
  entry: Entry
  shown: Document | undefined
}

export function EntryRow({ project, entry: { name, aside, documents }, shown }: Props) {
  const isCurrent = shown !== undefined && documents.includes(shown)
  const hasCopy = documents.some((document) => KEPT_COPY.test(document.name))
  const isUnfolded = (isCurrent || hasCopy) && documents.length > 1
  const show = (document: Document | undefined) => select(project, { document: document?.path })

  return (
    <div>
      <Button
        className="row-button"
        aria-current={isCurrent && !isUnfolded}
        onPress={() => show(documents[0])}
      >
        <span className="truncate">{name}</span>
        <span className="row-end">{aside}</span>
        <UnsavedDot project={project} documents={documents} />
      </Button>
      {isUnfolded && (
        <div className="browser-nested">
          {documents.map((document) => (
            <DocumentRow
              key={document.path}
              project={project}
              document={document}
              isCurrent={document === shown}
              onPress={() => show(document)}
            />
          ))}
        </div>
      )}
    </div>
  )
}
