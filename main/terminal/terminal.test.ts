import { Unicode11Addon } from '@xterm/addon-unicode11'
import { Terminal as Xterm } from '@xterm/headless'
import { expect, onTestFinished, test } from 'vitest'
import { ProcessTree } from '../system/processes/process-tree'
import { BARE_ENVIRONMENT } from '../system/testing/scratch'
import { Terminal } from './terminal'

function openTerminal() {
  const terminal = new Terminal()
  onTestFinished(async () => {
    await terminal.endProgram()
    terminal.dispose()
  })
  const run = (script, options) =>
    terminal.run(
      {
        file: 'sh',
        args: ['-c', script],
        cwd: '/',
        environment: BARE_ENVIRONMENT,
        tree: new ProcessTree(),
      },
      options,
    )
  const shows = (text) =>
    expect.poll(async () => (await terminal.lastLines(50)).join('\n'), PATIENT).toContain(text)
  return { terminal, run, shows }
}

const PATIENT = { timeout: 20_000, interval: 10 }

/** A viewer that draws into an emulator of its own, and acknowledges only when told. */
function watch(terminal) {
  const seen = { snapshots: 0, streamed: 0, offset: 0, xterm: undefined }
  const viewer = terminal.attach({
    snapshot({ cols, rows, data, offset }) {
      const xterm = new Xterm({ cols, rows, scrollback: 5000, allowProposedApi: true })
      xterm.loadAddon(new Unicode11Addon())
      xterm.unicode.activeVersion = '11'
      xterm.write(data)
      Object.assign(seen, { xterm, offset, snapshots: seen.snapshots + 1 })
    },
    data(data, offset) {
      seen.xterm.write(data)
      Object.assign(seen, { offset, streamed: seen.streamed + data.length })
    },
  })
  const picture = async () => {
    await new Promise((resolve) => seen.xterm.write('', resolve))
    const { buffer, modes, _core: core } = seen.xterm
    const { length, cursorX, cursorY } = buffer.active
    const row = (_, index) => buffer.active.getLine(index).translateToString(true)
    return {
      text: Array.from({ length }, row).join('\n').trimEnd(),
      cursor: [cursorX, cursorY],
      bracketedPaste: modes.bracketedPasteMode,
      mouse: [modes.mouseTrackingMode, core.coreMouseService.activeEncoding],
      cursorHidden: core.coreService.isCursorHidden,
      region: [core.buffer.scrollTop, core.buffer.scrollBottom],
    }
  }
  return { seen, viewer, picture }
}

test('the end of a burst before exit is never lost', async () => {
  const { terminal, run } = openTerminal()
  for (let round = 0; round < 15; round++) {
    const exit = await run(`seq 6000; echo end ${round}; exit 3`).exited
    expect(exit).toEqual({ code: 3, signal: null })
    expect(await terminal.lastLines(2)).toEqual(['6000', `end ${round}`])
  }
})

test('characters that are split between reads arrive whole', async () => {
  const { terminal, run } = openTerminal()
  await run('yes 你好🌊世界é | head -n 4000').exited
  expect(await terminal.lastLines(5000)).toEqual(Array(4000).fill('你好🌊世界é'))
})

test('a flood leaves a whole scrollback, and all of it in the log', async () => {
  const { terminal, run } = openTerminal()
  const { seen, viewer, picture } = watch(terminal)
  const numbers = Array.from({ length: 300_000 }, (_, index) => String(index + 1))
  let log = ''
  terminal.onLog((text) => (log += text))
  await run(`seq ${numbers.length}`).exited

  expect(await terminal.lastLines(5000)).toEqual(numbers.slice(-5000))
  expect(log === `${numbers.join('\r\n')}\r\n`).toBe(true)
  const caughtUp = async () => (viewer.acknowledge(seen.offset), (await picture()).text)
  await expect.poll(caughtUp, PATIENT).toBe(numbers.slice(-5029).join('\n'))
})

test('a late viewer gets the same picture and modes as one that saw everything', async () => {
  const { terminal, run, shows } = openTerminal()
  const early = watch(terminal)
  // It waits in the middle of an escape sequence.
  run(String.raw`stty -echo; seq 40
    printf '\033[?2004h\033[?1002h\033[?1006h\033[?25l\033[3;9r\033[8;1H🌊 波浪 waiting\033[3'
    read key; printf '1m red\n1\n2\n3\ndone'; read key`)
  await shows('waiting')
  const late = watch(terminal)
  terminal.input('\r')
  for (const { picture } of [early, late]) {
    await expect.poll(async () => (await picture()).text, PATIENT).toContain('done')
  }

  const picture = await late.picture()
  expect(picture).toEqual(await early.picture())
  expect(picture).toEqual(await watch(terminal).picture())
  expect(picture).toMatchObject({
    bracketedPaste: true,
    mouse: ['drag', 'SGR'],
    cursorHidden: true,
    region: [2, 8],
  })
})

test('a viewer that never acknowledges stalls nothing, and is caught up later', async () => {
  const { terminal, run } = openTerminal()
  const { seen, viewer, picture } = watch(terminal)
  await run(`yes ${'x'.repeat(98)} | head -n 40000; echo end`).exited
  expect(await terminal.lastLines(1)).toEqual(['end'])
  expect(seen.snapshots).toBe(1)
  expect(seen.streamed).toBeLessThan(2_000_000)

  // First the screen alone, and once the output has stopped, the scrollback too.
  for (const [snapshots, lines] of [
    [2, 30],
    [3, 5030],
  ]) {
    viewer.acknowledge(seen.offset)
    await expect.poll(() => seen.snapshots, PATIENT).toBe(snapshots)
    expect((await picture()).text).toMatch(/x\nend$/)
    expect(seen.xterm.buffer.active.length).toBe(lines)
  }
})

test('a quiet terminal is parsed ahead of floods that came first', async () => {
  const floods = Array.from({ length: 3 }, () => openTerminal().terminal)
  const { terminal } = openTerminal()
  const order = []
  for (const flood of floods) {
    for (let count = 0; count < 20; count++) flood.replay('x'.repeat(10_000))
    flood.onDidDraw(() => order.push('flood'))
  }
  terminal.onDidDraw(() => order.push('echo'))
  terminal.note('echo')

  await Promise.all(floods.map((flood) => flood.settled()))
  expect(order[0]).toBe('echo')
})

test("a full-screen program's last screen is kept, and its modes are undone", async () => {
  const { terminal, run, shows } = openTerminal()
  run(String.raw`echo before; trap 'printf "\033[?1049l"; exit' TERM HUP
    printf '\033[?1049h\033[?1000h\033[?25l\033[5;1Hthe last screen'; read key`)
  await shows('the last screen')
  await terminal.endProgram()
  expect(await terminal.lastLines(5)).toEqual(['before', 'the last screen'])
  const picture = await watch(terminal).picture()
  expect(picture).toMatchObject({ mouse: ['none', 'DEFAULT'], cursorHidden: false })
})

test('a resize reaches the program, and every viewer but the one that asked', async () => {
  const { terminal, run, shows } = openTerminal()
  const [asking, other] = [watch(terminal), watch(terminal)]
  run('read key; stty size')
  terminal.resize({ cols: 77, rows: 11 }, asking.viewer)
  terminal.input('\r')
  await shows('11 77')
  expect([asking.seen.snapshots, other.seen.xterm.cols]).toEqual([1, 77])
})

test('what a program drew keeps its width once it has ended, also in a later terminal', async () => {
  const { terminal, run, shows } = openTerminal()
  const row = `|${' '.repeat(138)}|`
  terminal.resize({ cols: 140, rows: 30 })
  await run(`printf '|\\033[140G|\\n'`, { redrawsScreen: true }).exited
  await shows(row)
  expect(terminal.resize({ cols: 60, rows: 10 })).toEqual({ cols: 140, rows: 10 })

  const later = openTerminal()
  later.terminal.replay(terminal.serializeScrollback())
  expect(later.terminal.resize({ cols: 60, rows: 10 })).toEqual({ cols: 140, rows: 10 })
  await later.shows(row)

  // The next program gets the size that was asked for, and its plain lines wrap to any other.
  await later.run('stty size').exited
  await later.shows('10 60')
  expect(later.terminal.resize({ cols: 80, rows: 10 })).toEqual({ cols: 80, rows: 10 })
})

test('our own notes are not quoted as what a program printed', async () => {
  const { terminal } = openTerminal()
  for (const start of [2, 3]) terminal.note(`Start ${start}`)
  expect(await terminal.lastOutput(2)).toEqual([])
  terminal.print('It broke\n')
  expect(await terminal.lastOutput(2)).toEqual(['It broke'])
})
