import { Readable } from 'node:stream'
import { expect, onTestFinished, test, vi } from 'vitest'
import { readPrompt } from './prompt-input'

function piped(bytes) {
  const stdin = vi.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from([bytes]))
  onTestFinished(() => stdin.mockRestore())
  return readPrompt('-')
}

test('a piped prompt is read in UTF-16, and refused where it would be garbled', async () => {
  expect(await piped(Buffer.from('\ufeff修复\r\nlogin\r\n', 'utf16le'))).toBe('修复\nlogin')
  await expect(piped(Buffer.from('Fix the café', 'latin1'))).rejects.toThrow('not UTF-8')
})
