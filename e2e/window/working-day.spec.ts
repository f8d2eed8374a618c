import { bash, claudeConfig, promptsOf, say, StepModel, UNSANDBOXED } from '../support/claude'
import { expect } from '../support/fixtures'
import { GitHub } from '../support/forges/github'
import { test } from './deck'
import { ReviewPane } from './review-pane'

const FIRST = 'export const greet = (name: string): string => "Hi " + name'
const FIXED = 'export const greet = (name: string, word = "Hello"): string => word + name'
const write = (line: string) => bash(`echo '${line}' > greet.ts`)

test('an agent is spawned, permitted, reviewed and proposed', async ({ sandbox, openDeck }) => {
  const model = new StepModel({
    greeting: [
      bash('node --eval "console.log(6 * 7)"'),
      write(FIRST),
      say('It greets.'),
      write(FIXED),
    ],
  })
  await sandbox.scriptModel(model.script)
  sandbox.repo.configure(claudeConfig({ allow: ['Bash(echo *)'] }, UNSANDBOXED).config)
  sandbox.repo.commit()
  const gitHub = await GitHub.start(sandbox)
  const deck = await openDeck()
  const review = new ReviewPane(deck)

  await test.step('its permission request is answered from the inbox', async () => {
    await deck.spawn('greeting', 'Add a greeting', { isFirst: true })
    await deck.expectAgent('greeting', 'waiting_input')
    await deck.pressShortcut('B')
    await expect(deck.inbox).toContainText('node --eval "console.log(6 * 7)"')
    await deck.button('Allow once', deck.inbox).click()
    await deck.expectAgent('greeting', 'passed')
  })

  await test.step('a comment on its diff brings a fix', async () => {
    await deck.agentRow('greeting').click()
    await deck.agent.getByRole('tab', { name: 'Review', exact: true }).click()
    await review.marginOf('greet.ts', 'Hi').click()
    await review.pane
      .getByRole('textbox', { name: 'Comment' })
      .fill('Let the caller choose the word')
    await deck.button('Add comment').click()
    await deck.button('Send 1 comment').click()
    await review.pane.getByText('Since my last review').click()
    await expect(review.pane.locator('.diff-code')).toHaveText([FIRST, FIXED])
    await deck.expectAgent('greeting', 'passed')
    expect(promptsOf(model.last('greeting'))).toMatch(/greet\.ts, line 1[^]*choose the word/)
  })

  await test.step('its pull request has the contract and the cost, and CI shows on its row', async () => {
    expect(gitHub.branches()).toEqual(['main'])
    gitHub.report('test', 'SUCCESS')
    await deck.button('Pull request').click()
    await deck.button('Push and open').click()
    await deck.button('Close').click()
    await expect(deck.agentRow('greeting')).toContainText('#1 CI passed')

    const [{ title, body, headRefName }] = gitHub.pullRequests
    expect(title).toBe('Add a greeting')
    expect(body).toContain("+ export const greet = (name: string, word = 'Hello'): string => …;")
    expect(body).toMatch(/\$[\d.]+: [\d,]+ tokens in/)
    expect(gitHub.remote.git('diff', '--name-only', 'main', headRefName)).toBe('greet.ts')
    expect(gitHub.remote.git('show', `${headRefName}:greet.ts`)).toBe(FIXED)
  })
})
