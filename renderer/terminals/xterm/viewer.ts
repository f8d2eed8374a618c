import { FitAddon } from '@xterm/addon-fit'
import { SearchAddon } from '@xterm/addon-search'
import type { AppEvent } from '#contract/events'
import type { Params } from '#contract/requests'
import { onEvent, request } from '../../bridge/client'
import { notifyError } from '../../ui/notice-store'
import type { Theme } from '../../ui/theme'
import { palettes } from './appearance'
import { createXterm } from './create-xterm'
import { InputQueue } from './input-queue'
import { findPlace, placeAt, type ScrollPlace } from './scroll-place'
import { sendInput } from './send-input'

export type TerminalRef = Params<'terminal.attach'>
type Snapshot = Extract<AppEvent, { type: 'terminal.snapshot' }>

/** Well below the engine's flow-control limit, so that a viewer that keeps up is never paused. */
const ACK_EVERY_CHARACTERS = 20_000
/** A program redraws on every resize, so a dragged divider reports only where it comes to rest. */
const RESIZE_DEBOUNCE_MS = 80
const MAX_SIZE = { cols: 1000, rows: 500 }
/** Abandons an escape sequence that was cut short and shows the cursor; `reset` does neither. */
const CANCEL_AND_SHOW_CURSOR = '\x18\x1b[?25h'

/** The top line of each terminal that was left scrolled up, for when its tab is shown again. */
const scrollPositions = new Map<string, ScrollPlace>()

/** For requests whose failure means only that the terminal or the connection is gone. */
const ignore = () => {}

/** Shows one of the engine's terminals in an xterm, and sends back keys, size and progress. */
export class Viewer {
  readonly xterm = createXterm()
  readonly search = new SearchAddon()
  private readonly fit = new FitAddon()
  private readonly key: string
  private acknowledged = 0
  private isDisposed = false

  constructor(
    private readonly at: TerminalRef,
    private readonly container: HTMLElement,
    onScrolledUp: (isScrolledUp: boolean) => void,
  ) {
    const { xterm } = this
    this.key = JSON.stringify(at)
    xterm.loadAddon(this.fit)
    xterm.loadAddon(this.search)
    xterm.open(container)

    const input = new InputQueue((data) => sendInput(at, data), notifyError)
    xterm.onData((data) => input.push(data))
    xterm.onScroll(() => onScrolledUp(this.isScrolledUp()))
    xterm.buffer.onBufferChange(() => onScrolledUp(this.isScrolledUp()))
  }

  /** Starts the stream. Returns a function that ends it. */
  attach(): () => void {
    const stopListening = onEvent((event) => this.receive(event))
    this.claimSize()
    const stopClaiming = this.claimSizeOnUse()
    request('terminal.attach', this.at).catch(notifyError)

    return () => {
      stopListening()
      stopClaiming()
      request('terminal.detach', this.at).catch(ignore)
    }
  }

  setTheme(theme: Theme): void {
    this.xterm.options.theme = palettes[theme]
  }

  dispose(): void {
    this.rememberScrollPosition()
    this.isDisposed = true
    this.xterm.dispose()
  }

  private receive(event: AppEvent): void {
    if (event.type !== 'terminal.snapshot' && event.type !== 'terminal.data') return
    if (event.project !== this.at.project || event.terminal !== this.at.terminal) return

    if (event.type === 'terminal.snapshot') return this.replaceScreen(event)
    const { data, offset } = event
    this.write(data, () => {
      if (offset - this.acknowledged >= ACK_EVERY_CHARACTERS) this.acknowledge(offset)
    })
  }

  private replaceScreen({ cols, rows, data, offset }: Snapshot): void {
    // The reset waits its turn behind output that is still to be parsed.
    this.write(CANCEL_AND_SHOW_CURSOR, () => {
      this.rememberScrollPosition()
      this.xterm.reset()
      this.xterm.resize(cols, rows)
    })
    this.write(data, () => {
      this.restoreScrollPosition()
      this.acknowledge(offset)
    })
  }

  private write(data: string, onParsed: () => void): void {
    if (this.isDisposed) return
    this.xterm.write(data, () => {
      if (!this.isDisposed) onParsed()
    })
  }

  private acknowledge(offset: number): void {
    this.acknowledged = offset
    request('terminal.ack', { ...this.at, offset }).catch(ignore)
  }

  /**
   * A viewer takes over the terminal's size only when the user acts in it, so two viewers never
   * fight over it.
   */
  private claimSizeOnUse(): () => void {
    const claim = () => this.claimSize()
    let timer: number | undefined
    const observer = new ResizeObserver(() => {
      clearTimeout(timer)
      timer = setTimeout(claim, RESIZE_DEBOUNCE_MS)
    })
    observer.observe(this.container)
    this.container.addEventListener('focusin', claim)

    return () => {
      clearTimeout(timer)
      observer.disconnect()
      this.container.removeEventListener('focusin', claim)
    }
  }

  private claimSize(): void {
    const proposed = this.isDisposed ? undefined : this.fit.proposeDimensions()
    if (!proposed || !Number.isFinite(proposed.cols + proposed.rows)) return

    const cols = Math.min(proposed.cols, MAX_SIZE.cols)
    const rows = Math.min(proposed.rows, MAX_SIZE.rows)
    // The xterm is resized only after the reply, since output and snapshots in flight still have
    // the old size.
    request('terminal.resize', { ...this.at, cols, rows })
      .then((size) => size && this.write('', () => this.xterm.resize(size.cols, size.rows)))
      .catch(ignore)
  }

  private isScrolledUp(): boolean {
    const { viewportY, baseY } = this.xterm.buffer.active
    return viewportY < baseY
  }

  private rememberScrollPosition(): void {
    const buffer = this.xterm.buffer.active
    if (this.isScrolledUp()) scrollPositions.set(this.key, placeAt(buffer, buffer.viewportY))
  }

  private restoreScrollPosition(): void {
    const place = scrollPositions.get(this.key)
    scrollPositions.delete(this.key)
    if (place) this.xterm.scrollToLine(findPlace(this.xterm.buffer.active, place))
  }
}
