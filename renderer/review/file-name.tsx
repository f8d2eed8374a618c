import { SquareArrowRight, SquareDot, SquareMinus, SquarePlus } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { DiffFile } from '#contract/delivery'
import './file-name.css'

const icons = {
  added: SquarePlus,
  modified: SquareDot,
  deleted: SquareMinus,
  renamed: SquareArrowRight,
}

export function OperationIcon({ operation }: Pick<DiffFile, 'operation'>) {
  const { t } = useTranslation()
  const Icon = icons[operation]
  const label = t(`review.file.operation.${operation}`)
  return <Icon className="operation" data-operation={operation} role="img" aria-label={label} />
}

/** Where room is short, the folder gives way before the name. */
export function FileName({ path }: { path: string }) {
  const nameStart = path.lastIndexOf('/') + 1
  return (
    <span className="file-name" title={path}>
      <span className="truncate">{path.slice(0, nameStart)}</span>
      <span className="truncate">{path.slice(nameStart)}</span>
    </span>
  )
}

export function LineCounts({ added, removed }: Pick<DiffFile, 'added' | 'removed'>) {
  return (
    <span className="line-counts">
      {added > 0 && <span data-side="added">+{added}</span>}
      {removed > 0 && <span data-side="removed">−{removed}</span>}
    </span>
  )
}
