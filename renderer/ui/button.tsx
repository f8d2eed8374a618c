import type { LucideIcon } from 'lucide-react'
import { useRef, type MouseEvent, type ReactNode } from 'react'
import {
  Button as AriaButton,
  Tooltip,
  TooltipTrigger,
  type PressEvent,
} from 'react-aria-components'
import './controls.css'

const TOOLTIP_DELAY_MS = 400

interface Props {
  label: string
  icon?: LucideIcon
  variant?: 'primary' | 'plain'
  /** Why it cannot be pressed now. The button stays focusable, so that the reason can be read. */
  blocked?: string | undefined
  hint?: string
  keys?: string
  /** A key that does the same, drawn on the button itself. */
  shownKey?: string
  /** Each click of a quick series counts, as for Undo. */
  isRepeatable?: boolean
  onPress?: () => void
}

/** An action that is offered in several places, as a button or as a menu's entry. */
export interface Control extends Pick<Props, 'label' | 'blocked' | 'hint'> {
  icon: LucideIcon
  onPress: () => void
}

export function Button({ label, icon: Icon, variant = 'plain', ...props }: Props) {
  const { blocked, hint, keys, shownKey } = props
  const press = usePress(props)
  return (
    <Explained text={blocked ?? hint} keys={keys} isBlocked={blocked !== undefined}>
      <AriaButton className="button" data-variant={variant} {...press}>
        {Icon && <Icon />}
        <span>{label}</span>
        {shownKey && <kbd aria-hidden>{shownKey}</kbd>}
      </AriaButton>
    </Explained>
  )
}

interface IconProps extends Props {
  icon: LucideIcon
  /** A click leaves the focus where it is, so a field that saves when it is left does not. */
  keepsFocus?: boolean
}

export function IconButton({ label, icon: Icon, keepsFocus, ...props }: IconProps) {
  const { blocked, hint, keys } = props
  const press = usePress(props)
  return (
    <Explained text={blocked ?? hint ?? label} keys={keys} isBlocked={blocked !== undefined}>
      <AriaButton
        className="icon-button"
        aria-label={label}
        preventFocusOnPress={keepsFocus}
        {...press}
      >
        <Icon />
      </AriaButton>
    </Explained>
  )
}

/** A double click is one press. Its second half would repeat the request, or press whatever has moved under the pointer. */
function usePress({ blocked, isRepeatable, onPress }: Omit<Props, 'label'>) {
  const clicks = useRef(0)
  if (blocked !== undefined) return { 'aria-disabled': true }
  if (!onPress || isRepeatable) return { onPress }
  return {
    onMouseDown: ({ detail }: MouseEvent) => (clicks.current = detail),
    onPress({ pointerType }: PressEvent) {
      if (pointerType !== 'mouse' || clicks.current < 2) onPress()
    },
  }
}

interface ExplainedProps {
  text: string | undefined
  keys: string | undefined
  isBlocked: boolean
  children: ReactNode
}

function Explained({ text, keys, isBlocked, children }: ExplainedProps) {
  return (
    <TooltipTrigger
      isDisabled={text === undefined}
      delay={TOOLTIP_DELAY_MS}
      closeDelay={0}
      shouldCloseOnPress={!isBlocked}
    >
      {children}
      <Tooltip className="tooltip" offset={6} placement="bottom">
        {text}
        {keys && !isBlocked && <kbd>{keys}</kbd>}
      </Tooltip>
    </TooltipTrigger>
  )
}
