import {
  ClipboardCheck,
  FileDiff,
  FileText,
  FileWarning,
  ListChecks,
  Map,
  type LucideIcon,
} from 'lucide-react'
import { Button } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { KEPT_COPY, type Document } from '#contract/workflow'
import { useHasEdits } from './edit-store'

const icons: Partial<Record<Document['kind'], LucideIcon>> = {
  plan: Map,
  tasks: ListChecks,
  delta: FileDiff,
  report: ClipboardCheck,
}

export function capabilityOf(name: string): string | undefined {
  return /^specs\/(.+)\/spec\.md$/i.exec(name)?.[1]
}

/** A delta spec goes by its folder, since every one of them is called `spec.md`. */
export function shortName(name: string): string {
  const capability = capabilityOf(name)
  return capability === undefined ? name : `specs/${capability}`
}

interface Props {
  project: string
  document: Document
  isCurrent: boolean
  onPress: () => void
}

export function DocumentRow({ project, document, isCurrent, onPress }: Props) {
  const Icon = KEPT_COPY.test(document.name) ? FileWarning : (icons[document.kind] ?? FileText)
  return (
    <Button className="row-button" aria-current={isCurrent} onPress={onPress}>
      <Icon />
      <span className="truncate" title={document.name}>
        {shortName(document.name)}
      </span>
      <UnsavedDot project={project} documents={[document]} />
    </Button>
  )
}

export function UnsavedDot({ project, documents }: { project: string; documents: Document[] }) {
  const { t } = useTranslation()
  if (!useHasEdits(project, documents)) return null
  const label = t('documents.unsaved')
  return <span className="unsaved-dot" role="img" aria-label={label} title={label} />
}
