import fs from 'node:fs'
import { buffer } from 'node:stream/consumers'
import type { Image } from '#contract/fleet'
import { decodeFile } from '../../specs/text-file'
import { badInput } from '../../system/problem'

const MAX_IMAGE_BYTES = 5 * 1024 * 1024
const MAX_PROMPT_LENGTH = 500_000

const IMAGE_SIGNATURES: [RegExp, Image['type']][] = [
  [/^.PNG/s, 'image/png'],
  [/^\xff\xd8\xff/, 'image/jpeg'],
  [/^GIF8/, 'image/gif'],
  [/^RIFF....WEBP/s, 'image/webp'],
]

export async function readPrompt(given: string): Promise<string> {
  const text =
    given === '-' ? decodeFile('standard input', await buffer(process.stdin)).text : given
  const prompt = text.replace(/\r\n/g, '\n').trim()
  if (prompt === '')
    throw badInput({ message: 'The prompt is empty.', remedy: 'Say what should be done.' })
  if (prompt.length > MAX_PROMPT_LENGTH) {
    const remedy = 'Put the rest in a file of the repository, and name it.'
    throw badInput({ message: 'The prompt is longer than 500,000 characters.', remedy })
  }
  return prompt
}

export function readImage(file: string): Image {
  const stat = fs.statSync(file, { throwIfNoEntry: false })
  if (!stat?.isFile())
    throw badInput({ file, message: 'There is no such file.', remedy: 'Check the path.' })
  if (stat.size > MAX_IMAGE_BYTES)
    throw badInput({ file, message: 'This image is larger than 5 MB.', remedy: 'Scale it down.' })
  const bytes = fs.readFileSync(file)
  const start = bytes.toString('latin1', 0, 12)
  const type = IMAGE_SIGNATURES.find(([signature]) => signature.test(start))?.[1]
  if (type) return { type, base64: bytes.toString('base64') }
  const message = 'This is not a PNG, JPEG, GIF or WebP image.'
  throw badInput({ file, message, remedy: 'Convert it.' })
}
