import { useVirtualizer } from '@tanstack/react-virtual'
import { Check, ChevronDown, ChevronRight, MessageSquare } from 'lucide-react'
import { useMemo, useRef, useState } from 'react'
import { Button as AriaButton } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { DiffFile, PlacedComment } from '#contract/delivery'
import { OperationIcon } from '../file-name'
import { treeRows } from './tree-rows'

const ROW_HEIGHT = 26
const INDENT = 12

interface Props {
  files: DiffFile[]
  comments: PlacedComment[]
  current: string | undefined
  onChoose: (path: string) => void
}

export function FileTree({ files, comments, current, onChoose }: Props) {
  const { t } = useTranslation()
  const scroller = useRef<HTMLElement>(null)
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set())
  const rows = useMemo(() => treeRows(files, folded), [files, folded])
  // eslint-disable-next-line react-hooks/incompatible-library -- the React Compiler is not in use
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  })

  function toggle(folder: string) {
    const next = new Set(folded)
    if (!next.delete(folder)) next.add(folder)
    setFolded(next)
  }

  return (
    <nav ref={scroller} className="file-tree" aria-label={t('review.files')}>
      <ul style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const row = rows[index]
          if (!row) return null
          const { path, label, depth, file } = row
          const count = comments.filter((comment) => comment.path === path).length
          const Chevron = folded.has(path) ? ChevronRight : ChevronDown
          return (
            <li key={path} style={{ top: start }} title={path}>
              <AriaButton
                className="row-button"
                style={{ paddingInlineStart: 6 + depth * INDENT }}
                data-quiet={!file || file.isViewed}
                aria-current={path === current}
                aria-expanded={file ? undefined : !folded.has(path)}
                onPress={() => (file ? onChoose(path) : toggle(path))}
              >
                {file ? <OperationIcon operation={file.operation} /> : <Chevron />}
                <span className="truncate">{label}</span>
                {count > 0 && (
                  <MessageSquare role="img" aria-label={t('review.comment.count', { count })} />
                )}
                {file?.isViewed && <Check role="img" aria-label={t('review.file.viewed')} />}
              </AriaButton>
            </li>
          )
        })}
      </ul>
    </nav>
  )
}
