import type { Terminal } from '@xterm/headless'

const SHOW_CURSOR = 25
const SGR_MOUSE = 1006

/** Tracks the terminal state that the serialize addon leaves out of a snapshot. */
export class ModeTracker {
  private cursorHidden = false
  private sgrMouse = false
  private scrollRegion = ''

  constructor(private readonly xterm: Terminal) {
    // Each handler returns false, so that xterm goes on to handle the sequence too.
    const { parser } = xterm
    parser.registerCsiHandler({ prefix: '?', final: 'h' }, (modes) => this.trackModes(modes, true))
    parser.registerCsiHandler({ prefix: '?', final: 'l' }, (modes) => this.trackModes(modes, false))
    parser.registerCsiHandler({ final: 'r' }, (margins) => {
      this.scrollRegion = margins.some(Boolean) ? margins.join(';') : ''
      return false
    })
    parser.registerCsiHandler({ intermediates: '!', final: 'p' }, () => this.trackReset(false))
    parser.registerEscHandler({ final: 'c' }, () => this.trackReset(true))
    xterm.onResize(() => (this.scrollRegion = ''))
  }

  /** The sequences that bring a restored terminal to the same state. */
  serialize(): string {
    const { cursorX, cursorY } = this.xterm.buffer.active
    // Setting a region moves the cursor home.
    const region = `\x1b[${this.scrollRegion}r\x1b[${cursorY + 1};${cursorX + 1}H`
    return [
      this.scrollRegion ? region : '',
      this.sgrMouse ? `\x1b[?${SGR_MOUSE}h` : '',
      this.cursorHidden ? `\x1b[?${SHOW_CURSOR}l` : '',
    ].join('')
  }

  private trackModes(modes: (number | number[])[], on: boolean): false {
    if (modes.includes(SHOW_CURSOR)) this.cursorHidden = !on
    if (modes.includes(SGR_MOUSE)) this.sgrMouse = on
    return false
  }

  private trackReset(full: boolean): false {
    this.cursorHidden = false
    this.scrollRegion = ''
    if (full) this.sgrMouse = false
    return false
  }
}
