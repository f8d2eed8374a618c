import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import './controls.css'

interface Props {
  label: string
  /** Whether it starts open. */
  isOpen?: boolean
  children: ReactNode
}

export function Fold({ label, isOpen = false, children }: Props) {
  return (
    <details className="fold" open={isOpen}>
      <summary>
        <ChevronRight />
        {label}
      </summary>
      <div>{children}</div>
    </details>
  )
}
