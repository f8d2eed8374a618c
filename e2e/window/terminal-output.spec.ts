import { expect } from '../support/fixtures'
import { test, type Deck } from './deck'

/** A longer run takes its number from the environment. */
const SWITCHES = Number(process.env.WAVEDECK_SWITCHES) || 24

async function linesOnScreen({ screen }: Deck): Promise<string[]> {
  const rows = await screen.locator('> div').allTextContents()
  return rows.map((row) => row.trim()).filter(Boolean)
}

test('twelve terminals stream Chinese and emoji through switches and resizes', async ({
  sandbox,
  openDeck,
}) => {
  const ids = Array.from({ length: 12 }, (_, index) => `T${10 + index}`)
  const script = [
    `record streaming; line=0`,
    `until [ -e "$HOME/enough" ]; do`,
    `  echo "$WAVEDECK_TASK_ID $((line += 1)) 你好世界 🌊 终端"; sleep 0.2`,
    `done`,
    `echo "$WAVEDECK_TASK_ID 完"; exec sleep 600`,
  ].join('\n')
  const config = { subagent: { max_concurrent: ids.length } }
  sandbox.repo.plan(
    ids.map((id) => ({ id, wave: 1, script })),
    { config },
  )
  const deck = await openDeck()
  await deck.run()
  await expect.poll(() => sandbox.agent.events()).toHaveLength(2 * ids.length)

  test.setTimeout(test.info().timeout + SWITCHES * 1000)
  for (let count = 1; count <= SWITCHES; count++) {
    await deck.pressShortcut('BracketRight')
    if (count % 6 === 0) await deck.pressShortcut('Enter')
  }
  sandbox.repo.write(`${sandbox.home}/enough`, '')

  for (const id of ids) {
    await deck.tab(id).click()
    await expect(deck.screen).toContainText(`${id} 完`)
    const lines = (await linesOnScreen(deck)).filter((line) => /^T\d+ \d/.test(line))
    const first = Number(lines[0].split(' ')[1])
    expect(lines).toEqual(lines.map((_, row) => `${id} ${first + row} 你好世界 🌊 终端`))
  }
  await expect(deck.page.locator('.xterm')).toHaveCount(1)
})

test('a reader who scrolled up stays on that line while output goes on', async ({
  sandbox,
  openDeck,
}) => {
  const { repo, agent } = sandbox
  // More than the scrollback holds, so each new line pushes an old one out.
  const script = [
    'seq -f line-%.0f 6000; hold watched',
    'seq -f line-%.0f 6001 6200; hold hidden',
    'seq -f line-%.0f 6201 6400; stty size; hold done',
  ].join('\n')
  repo.plan([
    { id: 'TALKER', wave: 1, script },
    { id: 'OTHER', wave: 1, script: 'echo other-speaks; hold' },
  ])
  const deck = await openDeck()
  await deck.run()
  await deck.card('TALKER').click()
  await expect(deck.screen).toContainText('line-6000')
  const { width } = await deck.screen.boundingBox()

  await deck.tab('TALKER').click()
  await expect(deck.terminalInput).toBeFocused()
  for (let pages = 0; pages < 3; pages++) await deck.page.keyboard.press('Shift+PageUp')
  await expect(deck.screen).not.toContainText('line-5970')
  const read = await linesOnScreen(deck)

  agent.release('watched')
  await agent.holding('hidden')
  await deck.card('OTHER').click()
  await expect(deck.screen).toContainText('other-speaks')
  agent.release('hidden')
  await agent.holding('done')
  await deck.card('TALKER').click()
  await expect.poll(() => linesOnScreen(deck)).toEqual(read)
  expect(await deck.screen.boundingBox()).toMatchObject({ width })

  await deck.pressShortcut('F')
  await deck.page.getByRole('textbox', { name: 'Search the terminal' }).fill('line-6100')
  await expect(deck.page.getByRole('search')).toContainText('1 of 1')
  await deck.button('Jump to bottom').click()
  await expect(deck.screen).toContainText('line-6400')
})
