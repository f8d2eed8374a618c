import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Page } from '@playwright/test'
import { expect, test } from '../support/fixtures'
import type { Sandbox } from '../support/sandbox'
import { compare, percentile, report, summarize } from './measure'
import { usageOf } from './usage'
import { keyboardOf, openApp, planPrompts, startPrompts } from './window'

const LAST_LINE = 'the very last line'

/** Writes 16 MB that look like a build's log, and gives the file. */
function writeFlood({ root }: Sandbox): string {
  const lines: string[] = []
  for (let size = 0; size < 16_000_000; size += lines.at(-1).length + 1) {
    const number = lines.length
    const place = `src/module-${number % 977}/file-${number}.ts`
    lines.push(
      `\x1b[3${1 + (number % 6)}m[${number}]\x1b[0m compiled \x1b[1m${place}\x1b[0m in ${number % 89} ms, with no warnings`,
    )
  }
  const file = path.join(root, 'flood')
  fs.writeFileSync(file, `${lines.join('\n')}\n${LAST_LINE}\n`)
  return file
}

/**
 * Has `enter` run a script that prints `files` and then asks where the cursor is. A terminal can
 * answer only once it has taken in all that came before. Gives the seconds until it did.
 */
async function timePrinting({ root }: Sandbox, files: string[], enter: (line: string) => unknown) {
  const [script, times] = [path.join(root, 'print.sh'), path.join(root, 'times')]
  const steps = [
    'stty -echo; start=$EPOCHREALTIME',
    `cat ${files.join(' ')}`,
    String.raw`printf '\033[6n'; read -rd R`,
    `echo $start $EPOCHREALTIME > ${times}.new; mv ${times}.new ${times}; stty echo`,
  ]
  fs.writeFileSync(script, steps.join('\n'))
  fs.rmSync(times, { force: true })
  await enter(`bash ${script}\r`)
  await expect.poll(() => fs.existsSync(times), { intervals: [100] }).toBe(true)
  const [start, end] = fs.readFileSync(times, 'utf8').split(' ').map(Number)
  return end - start
}

test('output that nobody watches', async ({ sandbox }) => {
  const flood = writeFlood(sandbox)
  const [task] = planPrompts(sandbox, 1)
  const { app, page, deck } = await openApp(sandbox)
  await startPrompts(sandbox, deck, 1)
  await deck.openShell()
  const type = await keyboardOf(page, sandbox.repo.path, task)
  const print = (files: string[]) => timePrinting(sandbox, files, type)

  const tmux = (...args: string[]) =>
    String(execFileSync('tmux', ['-S', `${sandbox.root}/tmux`, ...args], { env: sandbox.env }))
  fs.writeFileSync(path.join(sandbox.home, '.tmux.conf'), 'set -g history-limit 5000\n')
  tmux('new-session', '-d', '-x', '120', '-y', '30', 'bash --norc')

  await compare({
    work: '16 MB of output, unwatched',
    against: 'A detached tmux pane',
    unit: 's',
    atMost: 1,
    rounds: 7,
    ours: () => print([flood]),
    baseline: () => timePrinting(sandbox, [flood], (line) => tmux('send-keys', '-l', line)),
  })
  expect(tmux('capture-pane', '-p')).toContain(LAST_LINE)
  await deck.tab(task).click()
  await expect(deck.screen).toContainText(LAST_LINE)

  const peak = () => usageOf(app.process().pid).peakMegabytes
  await print([flood])
  const before = peak()
  await print(Array(7).fill(flood))
  await report({
    work: "The engine's peak memory, after 112 MB more in the visible tab",
    ours: summarize([peak()], 'MB'),
    baseline: `Before: ${summarize([before], 'MB')}`,
    result: `${(peak() / before).toFixed(2)}x`,
    target: 'at most 1.25x',
    isMet: peak() / before <= 1.25,
  })
})

/** The seconds from now until the rows under `selector` show the last line. */
function timeUntilShown(page: Page, selector: string): Promise<number> {
  return page.evaluate(
    async ({ selector, text }) => {
      const start = performance.now()
      const rows = document.querySelector(`${selector} .xterm-rows`)
      while (!rows.textContent.includes(text)) await new Promise(requestAnimationFrame)
      return (performance.now() - start) / 1000
    },
    { selector, text: LAST_LINE },
  )
}

/** Lays a plain xterm of the same size over ours, with the whole text already in the page. */
async function addBareXterm(page: Page, text: string): Promise<void> {
  await page.evaluate(fs.readFileSync(require.resolve('@xterm/xterm'), 'utf8'))
  await page.evaluate((text) => {
    const ours = document.querySelector('.terminal-screen .xterm-rows')
    const { fontFamily, fontSize } = getComputedStyle(ours)
    const { left, top, width } = ours.getBoundingClientRect()
    const font = { fontFamily, fontSize: parseFloat(fontSize), lineHeight: 1.1 }
    const size = { rows: ours.children.length, cols: Math.round(width / (font.fontSize * 0.6)) }

    window.printBare = () => {
      const element = document.body.appendChild(document.createElement('div'))
      element.id = 'bare'
      element.style.cssText = `position: fixed; left: ${left}px; top: ${top}px`
      window.bare = new window.Terminal({ ...font, ...size, scrollback: 5000, convertEol: true })
      window.bare.open(element)
      for (let at = 0; at < text.length; at += 65_536)
        window.bare.write(text.slice(at, at + 65_536))
    }
  }, text)
}

test('output in the visible tab', async ({ sandbox }) => {
  const flood = writeFlood(sandbox)
  const [task] = planPrompts(sandbox, 1)
  const { page, deck } = await openApp(sandbox)
  await startPrompts(sandbox, deck, 1)
  await expect(deck.screen).toContainText('>')
  await addBareXterm(page, fs.readFileSync(flood, 'utf8'))
  const type = await keyboardOf(page, sandbox.repo.path, task)
  const enter = (line: string) => type(`${line}\r`)

  await compare({
    work: '16 MB of output, in the visible tab',
    against: 'xterm alone in the same window',
    unit: 's',
    atMost: 1.3,
    rounds: 5,
    async ours() {
      await enter('clear')
      await expect(deck.screen).not.toContainText(LAST_LINE)
      const shown = timeUntilShown(page, '.terminal-screen')
      await enter(`cat ${flood}`)
      return shown
    },
    async baseline() {
      await page.evaluate(() => window.printBare())
      const time = await timeUntilShown(page, '#bare')
      await page.evaluate(() => (window.bare.dispose(), document.getElementById('bare').remove()))
      return time
    },
  })
})

/** The 95th percentile of the milliseconds from a key going down to its letter being drawn. */
async function timeEchoes(page: Page): Promise<number> {
  const times: number[] = []
  for (let count = 1; count <= 40; count++) {
    await page.evaluate(
      (typed) => {
        const rows = document.querySelector('.xterm-rows')
        window.echo = new Promise((resolve) => {
          let pressed: number
          const once = { capture: true, once: true }
          addEventListener('keydown', ({ timeStamp }) => (pressed = timeStamp), once)
          const observer = new MutationObserver(() => {
            if (!rows.textContent.includes(typed)) return
            observer.disconnect()
            resolve(performance.now() - pressed)
          })
          observer.observe(rows, { childList: true, subtree: true })
        })
      },
      `> ${'x'.repeat(count)}`,
    )
    await page.keyboard.press('x')
    times.push(await page.evaluate(() => window.echo))
    // A fast typist's pace, and out of step with the frames.
    await sleep(60 + (count % 17))
  }
  await page.keyboard.press('Control+u')
  return percentile(times, 0.95)
}

test('typing beside a flood', async ({ sandbox }) => {
  const flood = writeFlood(sandbox)
  const [typed, ...others] = planPrompts(sandbox, 11)
  const { page, deck } = await openApp(sandbox)
  await startPrompts(sandbox, deck, 11)
  await deck.tab(typed).click()
  await expect(deck.terminalInput).toBeFocused()
  const keyboards = await Promise.all(others.map((id) => keyboardOf(page, sandbox.repo.path, id)))
  async function typeIntoOthers(data: string) {
    for (const type of keyboards) await type(data)
    await sleep(1000)
  }

  await compare({
    work: 'Key echo while 10 other terminals flood, p95',
    against: 'When they are idle',
    unit: 'ms',
    atMost: 2,
    under: 50,
    rounds: 3,
    async ours() {
      await typeIntoOthers(`while cat ${flood}; do :; done\r`)
      const time = await timeEchoes(page)
      await typeIntoOthers('\x03')
      return time
    },
    baseline: () => timeEchoes(page),
  })
})
