import type { ReactNode } from 'react'
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components'
import './overlays.css'

export type DialogSize = 'narrow' | 'wide' | 'full'

interface Props {
  title: string
  size?: DialogSize
  actions?: ReactNode
  onClose: () => void
  children: ReactNode
}

/** A click outside does not close it, since that would throw away what was typed. */
export function Dialog({ title, size = 'narrow', actions, onClose, children }: Props) {
  return (
    <ModalOverlay className="backdrop" isOpen onOpenChange={onClose}>
      <Modal className="modal" data-size={size}>
        <AriaDialog className="dialog">
          <Heading slot="title">{title}</Heading>
          <div className="dialog-body">{children}</div>
          {actions && <footer>{actions}</footer>}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  )
}
