import { msg, type Message } from '#contract/message'

const MAX_NAME_BYTES = 120
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i

export const SAFE_NAME_RULE = msg('name.rule')

/** Why a name cannot be both a part of a Git ref and a file name on every system, or null if it can. */
export function whyUnsafe(name: string): Message | null {
  if (name === '') return msg('name.empty')
  if (/[/\\]/.test(name)) return msg('name.isPath')
  if (Buffer.byteLength(name) > MAX_NAME_BYTES)
    return msg('name.tooLong', { limit: MAX_NAME_BYTES })
  if (/\s/.test(name)) return msg('name.hasSpace')
  if (/[^\p{L}\p{M}\p{N}._+-]/u.test(name)) return msg('name.hasSymbol')
  if (!/^[\p{L}\p{N}]/u.test(name)) return msg('name.badStart')
  if (name.includes('..')) return msg('name.twoDots')
  if (/\.(lock)?$/i.test(name)) return msg('name.badEnding')
  if (WINDOWS_DEVICE.test(name)) return msg('name.windowsDevice')
  return null
}
