import { Check, ChevronDown, Columns2, Maximize2, Minimize2, Rows2, Send } from 'lucide-react'
import { useState } from 'react'
import { Button as AriaButton, MenuTrigger } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { Diff } from '#contract/delivery'
import type { ChangeView } from '#contract/project'
import { request } from '../../bridge/client'
import { withConsent } from '../../consent/consent-flow'
import { PreviewButton } from '../../preview/preview-button'
import { Button, IconButton } from '../../ui/button'
import { MenuEntry, MenuPopover } from '../../ui/menu'
import { attempt } from '../../ui/notice-store'
import { Segments } from '../../ui/forms/segments'
import { LineCounts } from '../file-name'
import {
  setDiffMaximized,
  setFocus,
  useIsDiffMaximized,
  useLayout,
  type WorkRef,
} from '../review-store'
import { useUnsavedPath } from './unsaved-comments'

const ranges = ['all', 'since'] as const
export type Range = (typeof ranges)[number]

/** No task has this id, since an id holds no space. */
const WHOLE = 'whole change'

interface Props {
  work: WorkRef
  change: ChangeView
  diff: Diff | undefined
  range: Range
  onRange: (range: Range) => void
}

export function ReviewBar({ work, change, diff, range, onRange }: Props) {
  const { t } = useTranslation()
  const isMaximized = useIsDiffMaximized()
  const otherLayout = useLayout(({ layout }) => (layout === 'split' ? 'unified' : 'split'))

  return (
    <div className="review-bar">
      {(!change.spawned || work.task !== null) && <ScopeMenu work={work} change={change} />}
      {diff?.reviewedAt && (
        <Segments
          label={t('review.range')}
          choices={ranges}
          chosen={range}
          labelOf={(choice) => t(`review.ranges.${choice}`)}
          onChange={onRange}
        />
      )}
      {diff && diff.files.length > 0 && <Summary diff={diff} />}
      <div className="toolbar">
        <PreviewButton work={work} change={change} />
        <IconButton
          icon={otherLayout === 'split' ? Columns2 : Rows2}
          label={t(`review.layout.${otherLayout}`)}
          onPress={() => useLayout.setState({ layout: otherLayout })}
        />
        <IconButton
          icon={isMaximized ? Minimize2 : Maximize2}
          label={t(isMaximized ? 'review.unfill' : 'review.fill')}
          onPress={() => setDiffMaximized(!isMaximized)}
        />
      </div>
      {diff && <SendButton work={work} diff={diff} />}
    </div>
  )
}

function ScopeMenu({ work, change }: Pick<Props, 'work' | 'change'>) {
  const { t } = useTranslation()
  const begun = [
    ...change.tasks.filter(({ since, branch }) => !change.spawned && (since ?? branch) !== null),
    ...change.sideTasks.filter(({ side, branch }) => side?.candidate !== null && branch !== null),
  ]
  return (
    <MenuTrigger>
      <AriaButton className="button scope-button" aria-label={t('review.scope')}>
        <span className="truncate">{work.task ?? t('review.wholeChange')}</span>
        <ChevronDown />
      </AriaButton>
      <MenuPopover
        selectionMode="single"
        selectedKeys={[work.task ?? WHOLE]}
        onAction={(key) => setFocus(work, { task: key === WHOLE ? null : String(key) })}
      >
        <MenuEntry id={WHOLE} label={t('review.wholeChange')} />
        {begun.map(({ id, name }) => (
          <MenuEntry key={id} id={id} label={id} detail={name} />
        ))}
      </MenuPopover>
    </MenuTrigger>
  )
}

function Summary({ diff: { files, hasUncommitted } }: { diff: Diff }) {
  const { t } = useTranslation()
  const sum = (side: 'added' | 'removed') => files.reduce((total, file) => total + file[side], 0)
  const viewed = files.filter(({ isViewed }) => isViewed).length
  return (
    <div className="review-summary">
      <span>{t('review.progress', { viewed, count: files.length })}</span>
      <LineCounts added={sum('added')} removed={sum('removed')} />
      {hasUncommitted && <span className="tag">{t('review.uncommitted')}</span>}
    </div>
  )
}

function SendButton({ work, diff }: { work: WorkRef; diff: Diff }) {
  const { t } = useTranslation()
  const [isSending, setSending] = useState(false)
  const unsaved = useUnsavedPath(work, diff.files)
  const count = diff.comments.filter(({ sentAt }) => sentAt === null).length
  if (count === 0 && diff.files.length === 0) return null

  function send() {
    setSending(true)
    const params = { ...work, seen: diff.range?.head }
    attempt(() =>
      withConsent(work, () => request('review.send', params)).finally(() => setSending(false)),
    )
  }

  const waiting = unsaved === undefined ? undefined : t('review.unsavedDraft', { path: unsaved })
  const common = { blocked: isSending ? t('blocked.inProgress') : waiting, onPress: send }
  return count > 0 ? (
    <Button
      icon={Send}
      variant="primary"
      label={t('review.send', { count })}
      hint={t('review.sendHint')}
      {...common}
    />
  ) : (
    <Button icon={Check} label={t('review.finish')} hint={t('review.finishHint')} {...common} />
  )
}
