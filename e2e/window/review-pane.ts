import type { Locator } from '@playwright/test'
import type { Deck } from './deck'

/** The diff, as its reader meets it. */
export class ReviewPane {
  readonly pane: Locator

  constructor(deck: Deck) {
    this.pane = deck.page.getByRole('region', { name: 'Review', exact: true })
  }

  file(path: string): Locator {
    return this.pane.getByRole('article', { name: path, exact: true })
  }

  /** The line number beside some text, where a comment begins. */
  marginOf(path: string, text: string): Locator {
    return this.file(path).locator('.diff-line', { hasText: text }).locator('.diff-gutter').last()
  }
}
