import { t } from 'i18next'
import { Import } from 'lucide-react'
import { useEffect, useState } from 'react'
import { useApp } from '../projects/app-store'
import { dismissNotice, notify } from '../ui/notice-store'
import { startImport } from './import-file'
import './import.css'

const dragEvents = ['dragenter', 'dragover', 'dragleave', 'drop'] as const

function importDropped([file, ...others]: File[]): void {
  const project = useApp.getState().view?.active
  if (!project) return notify([{ code: 'refused', message: t('import.noProject') }])
  if (!file || others.length > 0) return notify([{ code: 'refused', message: t('import.oneFile') }])
  dismissNotice()
  startImport(project, file)
}

/**
 * Imports a file that is dropped anywhere on the window. Card drags carry no file, and are ignored.
 */
export function FileDrop() {
  const [isOver, setOver] = useState(false)

  useEffect(() => {
    function onDrag(event: DragEvent) {
      const { type, dataTransfer, relatedTarget } = event
      if (!dataTransfer?.types.includes('Files')) return
      // A message takes the images that are dropped on it.
      if (event.target instanceof Element && event.target.closest('.message-box'))
        return setOver(false)
      event.preventDefault()
      event.stopPropagation()

      // The result would replace an open dialog, and with it whatever was typed there.
      const isWelcome = document.querySelector('[role=dialog]') === null
      const hasLeft = type === 'drop' || (type === 'dragleave' && relatedTarget === null)
      dataTransfer.dropEffect = isWelcome ? 'copy' : 'none'
      setOver(isWelcome && !hasLeft)
      if (type === 'drop' && isWelcome) importDropped([...dataTransfer.files])
    }

    const listening = new AbortController()
    // Capturing, because the board's lists stop the drags that they see.
    const options = { capture: true, signal: listening.signal }
    for (const type of dragEvents) window.addEventListener(type, onDrag, options)
    return () => listening.abort()
  }, [])

  if (!isOver) return null
  return (
    <div className="file-drop">
      <Import />
      <strong>{t('import.drop')}</strong>
      <span className="secondary">{t('import.formats')}</span>
    </div>
  )
}
