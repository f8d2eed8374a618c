import { ArrowUp, ImagePlus, X } from 'lucide-react'
import {
  useState,
  type ClipboardEvent,
  type DragEvent,
  type KeyboardEvent,
  type ReactNode,
} from 'react'
import { FileTrigger } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { Image } from '#contract/fleet'
import type { Problem } from '#contract/problem'
import { problemsOf } from '../bridge/request-error'
import { Button, IconButton } from '../ui/button'
import { isEnter } from '../ui/keyboard'
import { ProblemAlert } from '../ui/problem-list'
import { useSubmission } from '../ui/forms/use-submission'
import { attachImages, IMAGE_TYPES } from './attach-images'
import { forgetSent, setImages, setText, useMessage, type UnsentMessage } from './message-store'
import './messages.css'

const MAX_TEXT_LENGTH = 500_000

interface Props {
  /** Names what is typed here, which is kept until it has been sent. */
  box: string
  label: string
  placeholder: string
  sendLabel: string
  /** A compact box starts as one line, with its buttons beside the text. */
  isCompact?: boolean
  autoFocus?: boolean
  /** The choices say enough without any text. */
  mayBeEmpty?: boolean
  blocked?: string | undefined
  /** Resolves with false if the user backed out. */
  onSend: (message: UnsentMessage) => Promise<boolean>
  /** Choices that go with the message. */
  children?: ReactNode
}

/** Text and images for an agent. */
export function MessageBox({ box, sendLabel, isCompact = false, onSend, ...props }: Props) {
  const { t } = useTranslation()
  const message = useMessage(box)
  const { isPending, problems, submit } = useSubmission()
  const [imageProblems, setImageProblems] = useState<Problem[]>([])

  function whyNotSend() {
    if (isPending) return t('blocked.inProgress')
    if (message.text.length > MAX_TEXT_LENGTH)
      return t('message.tooLong', { limit: MAX_TEXT_LENGTH })
    const lacksText = message.text.trim() === '' && !props.mayBeEmpty
    return props.blocked ?? (lacksText ? t('message.empty') : undefined)
  }

  function send() {
    setImageProblems([])
    submit(async () => {
      if (await onSend(message)) forgetSent(box, message)
    })
  }

  function attach(files: FileList | null) {
    setImageProblems([])
    attachImages(box, [...(files ?? [])]).catch((error) => setImageProblems(problemsOf(error)))
  }

  function onKeyDown(event: KeyboardEvent) {
    const isInText = event.target instanceof Element && event.target.matches('[data-sends]')
    if (!isInText || !isEnter(event.nativeEvent) || event.shiftKey) return
    event.preventDefault()
    if (whyNotSend() === undefined) send()
  }

  function onPaste(event: ClipboardEvent) {
    const { files, types } = event.clipboardData
    // Office programs put a picture of the text beside the text.
    if (files.length === 0 || (types.includes('text/plain') && types.includes('text/html'))) return
    event.preventDefault()
    attach(files)
  }

  function onDrag(event: DragEvent) {
    if (!event.dataTransfer.types.includes('Files')) return
    event.preventDefault()
    if (event.type === 'drop') attach(event.dataTransfer.files)
  }

  const sendButton = {
    label: sendLabel,
    hint: t('message.newLine'),
    blocked: whyNotSend(),
    onPress: send,
  }

  return (
    <div className="message">
      <div
        className="message-box"
        data-compact={isCompact}
        aria-busy={isPending}
        onKeyDown={onKeyDown}
        onDragOver={onDrag}
        onDrop={onDrag}
      >
        <Thumbnails images={message.images} onChange={(images) => setImages(box, images)} />
        <textarea
          data-sends
          aria-label={props.label}
          placeholder={props.placeholder}
          autoFocus={props.autoFocus}
          value={message.text}
          onChange={(event) => setText(box, event.target.value)}
          onPaste={onPaste}
        />
        {props.children && <div className="chips">{props.children}</div>}
        <div className="toolbar">
          <FileTrigger acceptedFileTypes={IMAGE_TYPES} allowsMultiple onSelect={attach}>
            <IconButton
              icon={ImagePlus}
              label={t('message.attach')}
              hint={t('message.attachHint')}
            />
          </FileTrigger>
          {isCompact ? (
            <IconButton icon={ArrowUp} {...sendButton} />
          ) : (
            <Button variant="primary" {...sendButton} />
          )}
        </div>
      </div>
      <ProblemAlert problems={[...imageProblems, ...problems]} />
    </div>
  )
}

function Thumbnails({ images, onChange }: { images: Image[]; onChange: (all: Image[]) => void }) {
  const { t } = useTranslation()
  if (images.length === 0) return null

  return (
    <ul className="thumbnails">
      {images.map(({ type, base64 }, index) => (
        <li key={index}>
          <img
            src={`data:${type};base64,${base64}`}
            alt={t('message.image', { number: index + 1 })}
          />
          <IconButton
            icon={X}
            label={t('message.removeImage', { number: index + 1 })}
            onPress={() => onChange(images.toSpliced(index, 1))}
          />
        </li>
      ))}
    </ul>
  )
}
