import fs from 'node:fs'
import path from 'node:path'
import { unlessMissing } from '../system/files'
import { hideSecrets } from '../system/logs/secrets'
import { plainText } from '../system/text'

export function logFile(logFolder: string, runId: string): string {
  return path.join(logFolder, `${runId}.log`)
}

/** The end of a check's output, from a line start and without colours. Undefined if the log is gone. */
export function readLogEnd(
  file: string,
  maxBytes: number,
): { text: string; truncated: boolean } | undefined {
  const descriptor = unlessMissing(() => fs.openSync(file, 'r'))
  if (descriptor === undefined) return undefined
  try {
    const { size } = fs.fstatSync(descriptor)
    const bytes = Buffer.alloc(Math.min(size, maxBytes))
    fs.readSync(descriptor, bytes, 0, bytes.length, size - bytes.length)
    const truncated = size > maxBytes
    const text = bytes.toString('utf8')
    const firstLineEnd = text.trimEnd().indexOf('\n')
    const lines = plainText(truncated ? text.slice(firstLineEnd + 1) : text)
    return { text: hideSecrets(lines), truncated }
  } finally {
    fs.closeSync(descriptor)
  }
}

/** The end of one run's output, or nothing if its log is gone. */
export function outputTail(logFolder: string, runId: string, maxBytes: number): string {
  return readLogEnd(logFile(logFolder, runId), maxBytes)?.text ?? ''
}
