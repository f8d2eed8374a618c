import { SerializeAddon } from '@xterm/addon-serialize'
import { Terminal as Xterm } from '@xterm/headless'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { withoutUnseenLines } from './jump-scroll'

const [ROWS, SCROLLBACK] = [3, 4]
const KEPT = SCROLLBACK + 2 * ROWS

async function shown(text) {
  const xterm = new Xterm({
    cols: 8,
    rows: ROWS,
    scrollback: SCROLLBACK,
    allowProposedApi: true,
    logLevel: 'off',
  })
  const serializer = new SerializeAddon()
  xterm.loadAddon(serializer)
  const said = []
  xterm.onData((reply) => said.push(reply))
  xterm.onTitleChange((title) => said.push(title))
  await new Promise((resolve) => xterm.write(text, resolve))
  return { said, picture: serializer.serialize() }
}

const plain = fc.constantFrom(
  ...['a', 'long text', '波🌊', '\t', '\b', '\r', '\n', '\x1b[K', '\x1b[2K'],
  ...['\x1b[0m', '\x1b[m', '\x1b[1m', '\x1b[22m', '\x1b[31m', '\x1b[44m', '\x1b[38;5;99m'],
)
const other = fc.constantFrom(
  ...[
    '\x1b[H',
    '\x1b[2A',
    '\x1b[2J',
    '\x1b[6n',
    '\x1b]0;title\x07',
    '\x1b(0',
    '\x1b)0\x0e',
    '\x0f',
  ],
  ...['\x1b[?1049h', '\x1b[?1049l', '\x1b[?7l', '\x1b[4h', '\x1bM', '\x1b[', '\x9b2A'],
)
const line = fc.array(plain, { maxLength: 3 }).map((parts) => `${parts.join('')}\r\n`)
const lines = fc.array(line, { maxLength: 4 * KEPT, size: 'max' }).map((all) => all.join(''))
const output = fc.array(fc.oneof(lines, other), { maxLength: 6 }).map((parts) => parts.join(''))

test('a terminal ends up the same without the lines that nobody could see', async () => {
  let shortened = 0
  const property = fc.asyncProperty(output, async (text) => {
    const shorter = withoutUnseenLines(text, KEPT)
    if (shorter.length < text.length) shortened++
    expect(await shown(shorter)).toEqual(await shown(text))
  })
  await fc.assert(property, { seed: 3, numRuns: 200 })
  expect(shortened).toBeGreaterThan(50)
})
