import fs from 'node:fs'
import { Coalescer } from '../system/async'
import { unlessMissing, writeFileAtomic } from '../system/files'
import { appendToLog } from '../system/logs/rotating-log'
import { SecretFilter } from '../system/logs/secrets'
import type { Terminal } from './terminal'
import { isAnyoneTyping } from './typing'

const LOG_MS = 100
/** A flood is logged in pieces of this size, during each of which the program can fill the pty again. */
const LOG_PIECE = 60_000
const SCROLLBACK_MS = 1000
/** Saving a long scrollback takes a while, and may have no more than this share of the time. */
const SCROLLBACK_SHARE = 0.01
/**
 * Saving would delay the echo of keys, so it is put off up to this many times while the user types.
 */
const MAX_DEFERRALS = 30

/**
 * Restores a terminal's saved scrollback, and from then on saves its log and its scrollback to
 * disk.
 */
export function keepRecord(terminal: Terminal, files: { log: string; scrollback: string }): void {
  const earlier = unlessMissing(() => fs.readFileSync(files.scrollback, 'utf8'))
  if (earlier) terminal.replay(earlier)

  let unlogged = ''
  const filter = new SecretFilter()
  const logging = new Coalescer(() => {
    const text = filter.push(unlogged) + (terminal.isLive ? '' : filter.end())
    if (text) ignoringFailure(() => appendToLog(files.log, text))
    unlogged = ''
  }, LOG_MS)
  terminal.onLog((text) => {
    unlogged += text
    logging.request()
    // The log must be complete by the time that the exit is reported.
    if (!terminal.isLive || unlogged.length >= LOG_PIECE) logging.flush()
  })

  let delayMs = SCROLLBACK_MS
  let deferralsLeft = MAX_DEFERRALS
  const saving: Coalescer = new Coalescer(
    () => {
      delayMs = SCROLLBACK_MS
      if (isAnyoneTyping() && deferralsLeft-- > 0) return saving.request()
      deferralsLeft = MAX_DEFERRALS
      const start = performance.now()
      const options = { durable: false, isPrivate: true }
      ignoringFailure(() =>
        writeFileAtomic(files.scrollback, terminal.serializeScrollback(), options),
      )
      delayMs = Math.max(SCROLLBACK_MS, (performance.now() - start) / SCROLLBACK_SHARE)
    },
    () => delayMs,
  )
  terminal.onDidDraw(() => saving.request())

  terminal.onDidChangeLiveness(() => {
    // The filter may still hold the last characters.
    logging.request()
    logging.flush()
  })
  terminal.onWillDispose(() => {
    deferralsLeft = 0
    for (const writer of [logging, saving]) {
      writer.flush()
      writer.dispose()
    }
  })
}

function ignoringFailure(write: () => void): void {
  try {
    write()
  } catch {
    // A failed log write, as on a full disk, must not stop the agent.
  }
}
