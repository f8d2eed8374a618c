import path from 'node:path'
import { WAVE_NUMBER, type Screen } from '#contract/last-screen'
import { listChanges } from '../../../specs/changes'
import type { Task } from '../../../specs/plan/model'
import { parsePlan } from '../../../specs/plan/parse'
import { planFile } from '../../../specs/paths'
import { readTextFile } from '../../../specs/text-file'

/** No window shows more at once. */
const MAX_WAVES = 16
const MAX_CARDS = 20

/**
 * The waves and tasks of the board that a project opens on, read from its plan, in the board's own styles. It shows
 * no status, since only the engine can say what is done. Undefined if there is no such board.
 */
export function drawOutline(root: string, last: Screen): string | undefined {
  const changes = listChanges(root)
  const chosen = root === last.project ? last.change : undefined
  const change = chosen && changes.includes(chosen) ? chosen : changes[0]
  if (chosen === null || change === undefined || !last.box) return undefined
  const file = planFile(root, change)
  const text = readTextFile(root, file)?.text
  if (text === undefined) return undefined

  const { tasks } = parsePlan(text, file)
  const numbers = [...new Set(tasks.map(({ wave }) => wave))].sort((a, b) => a - b)
  const waves = numbers.slice(0, MAX_WAVES).map((number) => {
    const members = tasks.filter(({ wave }) => wave === number)
    return drawWave(number, members, last.words)
  })
  const { left, top, width, height } = last.box
  return `<div class="app plan-outline" inert style="--left: ${left}px; --top: ${top}px; --width: ${width}px; --height: ${height}px">
    <nav class="sidebar"><div class="pane-header"><strong class="truncate">${escaped(path.basename(root))}</strong></div></nav>
    <header class="pane-header"><h1 class="truncate">${escaped(change)}</h1></header>
    <div class="board"><div class="board-columns">${waves.join('')}<div class="wave" data-empty="true"></div></div></div>
  </div>`
}

function drawWave(number: number, tasks: Task[], words: Screen['words']): string {
  const cards = tasks.slice(0, MAX_CARDS).map(
    ({ id, name }) => `<div class="card">
      <div class="card-top"><code class="truncate">${escaped(id)}</code></div>
      <p class="card-title two-lines">${escaped(name)}</p>
      <p class="card-reason two-lines">${escaped(words.unknownState)}</p>
      <div class="card-facts">&nbsp;</div>
    </div>`,
  )
  const title = escaped(words.wave.replace(WAVE_NUMBER, String(number)))
  return `<div class="wave">
    <header><h2>${title}</h2><span class="wave-count">${tasks.length}</span></header>
    <div class="wave-cards">${cards.join('')}</div>
  </div>`
}

function escaped(text: string): string {
  return text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)
}
