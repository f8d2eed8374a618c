import { expect } from '../support/fixtures'
import { Deck, test } from './deck'

const SWITCHES = Number(process.env.WAVEDECK_SWITCHES) || 24

/** The app passes over a GPU that is only software, which is all that a test machine has. */
function pretendToHaveAGpu(): void {
  const { getContext } = HTMLCanvasElement.prototype
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, failIfMajorPerformanceCaveat: false })
  }
  const { getParameter } = WebGL2RenderingContext.prototype
  WebGL2RenderingContext.prototype.getParameter = function (name) {
    const value = getParameter.call(this, name)
    return typeof value === 'string' && /swiftshader/i.test(value) ? 'A graphics card' : value
  }
}

test('glyphs drawn with WebGL are the same after many switches @browser', async ({
  sandbox,
  openWindow,
  host,
}) => {
  test.skip(host !== 'browser', 'Not every Electron runtime has WebGL.')
  const ids = ['T1', 'T2', 'T3']
  // The cursor is hidden, since it blinks.
  const script = `printf '\\033[?25l%s 你好世界 🌊 终端\\n' "$WAVEDECK_TASK_ID"; hold`
  sandbox.repo.plan(ids.map((id) => ({ id, wave: 1, script })))
  const page = await openWindow([sandbox.repo.path])
  await page.addInitScript(pretendToHaveAGpu)
  await page.reload()
  const deck = new Deck(page)
  await deck.run()
  for (const id of ids) await sandbox.agent.holding(id)

  const screen = page.locator('.xterm-screen')
  const pixelsOf = async (id: string) => {
    await deck.tab(id).click()
    await expect(screen.locator('canvas:not(.xterm-link-layer)')).toHaveCount(1)
    return (await screen.screenshot()).toString('base64')
  }
  // A screen that is not drawn yet looks like any other.
  const before = new Map<string, string>()
  await expect(async () => {
    const earlier = new Map(before)
    for (const id of ids) before.set(id, await pixelsOf(id))
    expect(new Set(before.values()).size).toBe(ids.length)
    expect(before).toEqual(earlier)
  }).toPass()

  test.setTimeout(test.info().timeout + SWITCHES * 1000)
  for (let count = 0; count < SWITCHES; count++) await deck.pressShortcut('BracketRight')
  for (const id of ids)
    await expect.poll(async () => (await pixelsOf(id)) === before.get(id)).toBe(true)
})
