import type { Locator, Page } from '@playwright/test'
import { expect, test as base } from '../support/fixtures'

/** The window as its user meets it. */
export class Deck {
  readonly board: Locator
  readonly scoring: Locator
  readonly terminals: Locator
  /** The visible lines of the visible terminal. */
  readonly screen: Locator
  readonly terminalInput: Locator
  readonly needsYou: Locator
  readonly agents: Locator
  /** The middle pane, while it shows a spawned agent. */
  readonly agent: Locator
  readonly inbox: Locator
  readonly statusBar: Locator
  readonly prompt: Locator
  readonly nextStep: Locator
  readonly dialog: Locator
  readonly alert: Locator

  constructor(readonly page: Page) {
    this.board = page.getByRole('region', { name: 'Board' })
    this.scoring = page.getByRole('complementary', { name: 'Scoring' })
    this.terminals = page.getByRole('region', { name: 'Terminals' })
    this.screen = page.locator('.xterm-rows')
    this.terminalInput = page.getByRole('textbox', { name: 'Terminal input' })
    this.needsYou = page.getByRole('region', { name: 'Needs you' })
    this.agents = page.getByRole('region', { name: 'Agents', exact: true })
    this.agent = page.getByRole('region', { name: 'Agent', exact: true })
    this.inbox = page.getByRole('main', { name: 'Inbox' })
    this.statusBar = page.locator('.status-bar')
    this.prompt = page.getByRole('textbox', { name: 'What should be done?' })
    this.nextStep = page.getByRole('region', { name: 'Next step' })
    this.dialog = page.getByRole('dialog')
    this.alert = page.getByRole('alert')
  }

  button(name: string, within: Locator | Page = this.page): Locator {
    return within.getByRole('button', { name, exact: true })
  }

  card(task: string): Locator {
    return this.page.locator(`.card[data-task="${task}"]`)
  }

  wave(name: number | 'New wave'): Locator {
    const label = typeof name === 'number' ? `Wave ${name}` : name
    return this.page.getByRole('grid', { name: label, exact: true })
  }

  tab(name: string): Locator {
    return this.terminals.getByRole('tab', { name })
  }

  section(name: string): Locator {
    return this.scoring.getByRole('region', { name, exact: true })
  }

  proof(name: string): Locator {
    return this.section('Verdict').getByRole('listitem', { name, exact: true })
  }

  item(text: string): Locator {
    return this.section('Checklist').getByRole('listitem').filter({ hasText: text })
  }

  async showInPanel(tab: 'Verdict' | 'Checks' | 'Supervisor' | 'Plan'): Promise<void> {
    await this.scoring.getByRole('tab', { name: tab }).click()
  }

  async showView(
    view: 'Board' | 'Timeline' | 'Documents' | 'Questions' | 'Requirements',
  ): Promise<void> {
    await this.board.getByRole('tab', { name: view }).click()
  }

  /** The terminal of a task that has ended is only a tab until that is pressed. */
  async showOutput(task: string): Promise<void> {
    await this.card(task).click()
    await this.tab(task).click()
  }

  async expectWave(wave: number, tasks: string[]): Promise<void> {
    await expect(this.wave(wave).locator('.card code')).toHaveText(tasks)
  }

  async expectState(task: string, state: string): Promise<void> {
    await expect(this.card(task)).toHaveAttribute('data-state', state)
  }

  async expectBlocked(button: Locator, reason: string): Promise<void> {
    await expect(button).toBeDisabled()
    // By keyboard: other tests' windows come and go under the display's pointer, which ends a hover.
    await button.press('Shift+Tab')
    await button.focus()
    await expect(this.page.getByRole('tooltip')).toContainText(reason)
  }

  async allow(): Promise<void> {
    await this.button('Allow and continue').click()
    await expect(this.dialog).toBeHidden()
  }

  /** The first run of a project, which asks for consent. */
  async run(): Promise<void> {
    await this.button('Run').click()
    await this.allow()
  }

  /** Starts an agent from the box, in a project whose commands are allowed unless `isFirst`. */
  async spawn(name: string, prompt: string, { isFirst = false } = {}): Promise<void> {
    await this.button('New agent', this.agents).click()
    await this.dialog.getByRole('textbox', { name: 'What should be done?' }).fill(prompt)
    await this.dialog.getByRole('textbox', { name: 'Name' }).fill(name)
    await this.button('Start', this.dialog).click()
    if (isFirst) await this.button('Allow and continue').click()
    await expect(this.agent.getByRole('heading', { name, exact: true })).toBeVisible()
  }

  agentRow(name: string): Locator {
    return this.agents.getByRole('listitem').filter({ hasText: name }).getByRole('button')
  }

  async expectAgent(name: string, state: string): Promise<void> {
    await expect(this.agentRow(name).locator('.state-icon')).toHaveAttribute('data-state', state)
  }

  async chooseForAgent(entry: string): Promise<void> {
    await this.agent.getByRole('button', { name: /^More actions/ }).click()
    await this.page.getByRole('menuitem', { name: entry }).click()
  }

  /** Picks an option of the one select in `within`. */
  async choose(within: Locator, option: string): Promise<void> {
    await within.locator('.select > button').click()
    await this.page.getByRole('option', { name: option, exact: true }).click()
    await expect(this.page.getByRole('listbox')).toBeHidden()
  }

  async prefer(choice: string): Promise<void> {
    await this.button('Preferences').click()
    await this.page.getByRole('menuitemradio', { name: choice }).click()
    await expect(this.page.getByRole('menu')).toBeHidden()
  }

  async openShell(): Promise<void> {
    await this.page.getByRole('button', { name: /^(Open a|New) shell$/ }).click()
    await expect(this.tab('Shell').last()).toHaveAttribute('aria-selected', 'true')
    await expect(this.terminalInput).toBeFocused()
    await expect(this.screen).toContainText(/[$#]\s*$/)
  }

  async enter(line: string): Promise<void> {
    await this.page.keyboard.type(line)
    await this.page.keyboard.press('Enter')
  }

  /** An app shortcut, in this system's form. */
  async pressShortcut(key: string): Promise<void> {
    const modifiers = process.platform === 'darwin' ? 'Meta' : 'Control+Shift'
    await this.page.keyboard.press(`${modifiers}+${key}`)
  }

  /** Takes the palette's best match. */
  async command(query: string): Promise<void> {
    const palette = this.page.getByRole('dialog', { name: 'Command palette' })
    // No shortcut works behind a dialog.
    await expect(this.page.getByRole('dialog')).toHaveCount(0)
    await this.pressShortcut('P')
    await expect(palette.getByRole('combobox')).toBeFocused()
    await this.enter(query)
    await expect(palette).toBeHidden()
  }

  /** Drags with the real pointer to just inside the top of `target`. */
  async drag(task: string, target: Locator): Promise<void> {
    const { mouse } = this.page
    // A board that has just scrolled or changed may miss the start of a drag.
    await expect(async () => {
      await mouse.up()
      await this.card(task).hover({ position: { x: 40, y: 40 } })
      const from = await this.card(task).boundingBox()
      const to = await target.boundingBox()
      await mouse.down()
      await mouse.move(from.x + 50, from.y + 45, { steps: 2 })
      await mouse.move(to.x + to.width / 2, to.y + 8, { steps: 6 })
      await expect(this.board.locator('[data-drop-target]')).toBeAttached({ timeout: 5000 })
    }).toPass({ timeout: 30_000 })
    await mouse.up()
  }

  /** Composes text with an input method, and picks the candidate with Enter. */
  async compose(spelling: string, text: string): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page)
    for (const draft of [spelling, text]) {
      const caret = { selectionStart: draft.length, selectionEnd: draft.length }
      await session.send('Input.imeSetComposition', { text: draft, ...caret })
    }
    const enter = { key: 'Enter', code: 'Enter', windowsVirtualKeyCode: 229 }
    await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', ...enter })
    await session.send('Input.insertText', { text })
    await session.send('Input.dispatchKeyEvent', { type: 'keyUp', ...enter })
    await session.detach()
  }
}

export const test = base.extend<{ openDeck: (args?: string[]) => Promise<Deck> }>({
  /** With no arguments, it opens the sandbox's repository. */
  openDeck: async ({ sandbox, openWindow }, use) => {
    await use(async (args = [sandbox.repo.path]) => {
      const deck = new Deck(await openWindow(args))
      // Text that a GPU has drawn cannot be read back from the page.
      await deck.prefer('Never use the GPU')
      return deck
    })
  },
})
