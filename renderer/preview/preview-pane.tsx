import { Crosshair, ExternalLink, RotateCw, X } from 'lucide-react'
import { useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ElementPick } from '#contract/preview'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import { MessageBox } from '../messages/message-box'
import { getImages, setImages, type UnsentMessage } from '../messages/message-store'
import type { TaskRef } from '../projects/project'
import { keyOf } from '../ui/forms/unsaved-input-store'
import { Button, IconButton } from '../ui/button'
import { attempt, inform } from '../ui/notice-store'
import { openLink } from '../ui/open-link'
import { describeElement } from './describe-element'
import { openPreview, type Preview } from './preview-store'
import './preview.css'

export function PreviewPane({ preview: { at, url } }: { preview: Preview }) {
  const { t } = useTranslation()
  return (
    <section className="pane preview" aria-label={t('preview.title')}>
      {url === null ? (
        <p className="empty" role="status">
          {t('preview.starting')}
        </p>
      ) : (
        <Page at={at} url={url} />
      )}
    </section>
  )
}

function Page({ at, url }: { at: TaskRef; url: string }) {
  const { t } = useTranslation()
  const page = useRef<HTMLElement>(null)
  const [isPicking, setPicking] = useState(false)
  const [picked, setPicked] = useState<ElementPick | null>(null)
  const box = keyOf('preview', at.project, at.change, at.task)

  /** The screenshot goes into the box, where the user sees it before it is sent. */
  function replacePick(next: ElementPick | null) {
    const others = getImages(box).filter((image) => image !== picked?.screenshot)
    setImages(box, next ? [...others, next.screenshot] : others)
    setPicked(next)
  }

  async function pick() {
    setPicking(true)
    page.current?.focus()
    const answer = await request('preview.pick', {}).finally(() => setPicking(false))
    if (answer) replacePick(answer)
  }

  async function send({ text, images }: UnsentMessage) {
    const whole = picked ? `${text}\n\n${describeElement(picked.element)}` : text
    const isSent = await withConsent(at, () =>
      request('task.message', { ...at, text: whole, images }),
    )
    if (isSent) {
      setPicked(null)
      inform(t('review.comment.sent', { task: at.task }))
    }
    return isSent
  }

  return (
    <>
      <header>
        <code className="truncate">{isPicking ? t('preview.picking') : url}</code>
        <IconButton
          icon={RotateCw}
          label={t('preview.reload')}
          onPress={() => attempt(() => openPreview(at))}
        />
        <IconButton
          icon={ExternalLink}
          label={t('agents.openAddress')}
          onPress={() => openLink(url)}
        />
        <Button
          icon={Crosshair}
          label={t(isPicking ? 'common.cancel' : 'preview.pick')}
          onPress={() => attempt(isPicking ? () => request('preview.cancelPick', {}) : pick)}
        />
      </header>
      <webview ref={page} className="preview-page" src={url} title={t('preview.title')} />
      {picked && (
        <div className="preview-note">
          <p className="picked-element">
            <code className="truncate" title={picked.element.html}>
              {picked.element.selector}
            </code>
            <IconButton icon={X} label={t('preview.forget')} onPress={() => replacePick(null)} />
          </p>
          <MessageBox
            box={box}
            isCompact
            autoFocus
            label={t('preview.note')}
            placeholder={t('review.comment.placeholder')}
            sendLabel={t('followUp.send')}
            onSend={send}
          />
        </div>
      )}
    </>
  )
}
