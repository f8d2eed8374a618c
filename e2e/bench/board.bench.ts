import type { Page } from '@playwright/test'
import { expect, test } from '../support/fixtures'
import type { Deck } from '../window/deck'
import { compare, percentile } from './measure'
import { inSandbox } from './plans'
import { openApp } from './window'

const idOf = (wave: number, row: number) => `W${wave}-${row}`

/** Each task needs the first of the wave before. */
function grid(waves: number, rows: number) {
  return Array.from({ length: waves * rows }, (_, index) => {
    const wave = Math.floor(index / rows)
    const dependencies = wave > 0 ? [idOf(wave - 1, 0)] : []
    return { id: idOf(wave, index % rows), wave, dependencies }
  })
}

function onBoard<T>(tasks: ReturnType<typeof grid>, use: (deck: Deck) => Promise<T>): Promise<T> {
  return inSandbox(0, async (sandbox) => {
    sandbox.repo.plan(tasks)
    const { deck } = await openApp(sandbox)
    await expect(deck.card(idOf(0, 0))).toBeVisible()
    return use(deck)
  })
}

/** The 95th percentile of the milliseconds between frames, while `work` goes on. */
async function frameTime(page: Page, work: () => Promise<void>): Promise<number> {
  await page.evaluate(() => {
    window.frameStarts = []
    const note = () => {
      window.frameStarts.push(performance.now())
      window.nextFrame = requestAnimationFrame(note)
    }
    note()
  })
  await work()
  const starts = await page.evaluate(() => {
    cancelAnimationFrame(window.nextFrame)
    return window.frameStarts
  })
  const gaps = starts.slice(1).map((start, index) => start - starts[index])
  return percentile(gaps, 0.95)
}

/** Down, right, up and left, by 20 pixels a frame for a second each. A short board turns at its ends. */
function scroll({ page }: Deck): Promise<void> {
  return page.locator('.board').evaluate(async (board) => {
    for (const [axis, start] of [
      ['scrollTop', 20],
      ['scrollLeft', 20],
      ['scrollTop', -20],
      ['scrollLeft', -20],
    ]) {
      for (let frame = 0, step = start; frame < 60; frame++) {
        const before = board[axis]
        board[axis] += step
        if (board[axis] === before) step = -step
        await new Promise(requestAnimationFrame)
      }
    }
    board.scrollTo(0, 0)
  })
}

/** Carries a card to and fro over three waves, drops it in the next, and takes that back. */
async function drag(deck: Deck): Promise<void> {
  const { mouse, keyboard } = deck.page
  const task = idOf(1, 1)
  const { x, y, width } = await deck.card(task).boundingBox()
  await mouse.move(x + 40, y + 40)
  await mouse.down()
  for (const columns of [1, -1, 1, -1, 1])
    await mouse.move(x + 60 + columns * width * 1.1, y + 30 + columns * 60, { steps: 20 })
  await mouse.up()
  const cardIn = (wave: number) =>
    deck.page.locator(`[aria-label="Wave ${wave}"] [data-task="${task}"]`)
  await cardIn(2).waitFor()
  await keyboard.press('ControlOrMeta+z')
  await cardIn(1).waitFor()
}

test('a large board', () =>
  onBoard(grid(4, 5), (small) =>
    onBoard(grid(20, 50), async (large) => {
      for (const [name, gesture] of Object.entries({ Scroll: scroll, Drag: drag })) {
        const measure = (deck: Deck) => () => frameTime(deck.page, () => gesture(deck))
        await compare({
          work: `${name} with 1,000 tasks, p95 frame time`,
          against: 'With 20',
          unit: 'ms',
          atMost: 2,
          rounds: 3,
          ours: measure(large),
          baseline: measure(small),
        })
      }
    }),
  ))
