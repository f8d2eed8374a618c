import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js'

/** The encoding that a file's byte order mark names. Null stands for UTF-8 without a mark. */
export type Encoding = ReturnType<typeof getBOMEncoding>

export interface DecodedText {
  text: string
  encoding: Encoding
}

export function encode(text: string, encoding: Encoding = null): Buffer {
  if (encoding === null) return Buffer.from(text)
  const bytes = Buffer.from(`\ufeff${text}`, encoding === 'utf-8' ? 'utf8' : 'utf16le')
  return encoding === 'utf-16be' ? bytes.swap16() : bytes
}

/**
 * The WHATWG `decode` algorithm: UTF-8, unless a byte order mark names UTF-16. Undefined for binary
 * data, and for bytes that saving the text again would not give back.
 */
export function decode(bytes: Buffer): DecodedText | undefined {
  const text = legacyHookDecode(bytes)
  const encoding = getBOMEncoding(bytes)
  const isIntact = !text.includes('\0') && encode(text, encoding).equals(bytes)
  return isIntact ? { text, encoding } : undefined
}
