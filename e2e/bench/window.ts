import type { Page } from '@playwright/test'
import { launchDesktop } from '../support/desktop-host'
import { expect } from '../support/fixtures'
import type { Sandbox } from '../support/sandbox'
import { Deck } from '../window/deck'

/** The desktop app on the sandbox's repository, with the text of its terminals readable. */
export async function openApp(sandbox: Sandbox) {
  const { app, page } = await launchDesktop(sandbox, [sandbox.repo.path])
  const deck = new Deck(page)
  await deck.prefer('Never use the GPU')
  return { app, page, deck }
}

/** Plans agents that each become a prompt in their task's terminal. */
export function planPrompts(sandbox: Sandbox, count: number): string[] {
  const ids = Array.from({ length: count }, (_, index) => `T${100 + index}`)
  const script = `record ready; PS1='> ' exec bash --norc`
  const config = { subagent: { max_concurrent: count } }
  sandbox.repo.plan(
    ids.map((id) => ({ id, wave: 1, script })),
    { config },
  )
  return ids
}

export async function startPrompts(sandbox: Sandbox, deck: Deck, count: number): Promise<void> {
  await deck.run()
  const ready = () => sandbox.agent.events().filter(({ kind }) => kind === 'ready').length
  await expect.poll(ready).toBe(count)
}

/** Gives a way to type into a task's terminal, whether or not it is on show. */
export async function keyboardOf(page: Page, project: string, task: string) {
  // This request starts Git, so it stays out of what is timed.
  const terminal = await page.evaluate(
    async ({ project, task }) => {
      const { result } = await window.wavedeck.request('project.get', { project })
      return result.project.terminals.find((each) => each.task === task).id
    },
    { project, task },
  )
  return (data: string) =>
    page.evaluate((input) => window.wavedeck.request('terminal.input', input), {
      project,
      terminal,
      data,
    })
}
