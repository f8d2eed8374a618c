import { FINISH, heldStep, promptsOf, say } from '../support/claude'
import { expect, test } from '../support/fixtures'
import { A, APPROVE, paste, refuse, runSupervised, verdict } from './supervised'

const PASS_ON = verdict(true, 'Only the user can say.')

function ask(question: string) {
  const options = ['SQLite', 'Postgres'].map((label) => ({ label, description: label }))
  const questions = [{ question, header: 'Store', multiSelect: false, options }]
  return { tool: 'AskUserQuestion', input: { questions } }
}

test('a question that the task answers goes back with that answer @quick', async ({ sandbox }) => {
  const { client, model, reviews } = await runSupervised(sandbox, {
    agent: [ask('Which database?'), say('Shall I write the tests too?'), FINISH],
    reviewer: [refuse('The design names SQLite.'), refuse('Yes, the checklist says so.'), APPROVE],
  })
  const task = await client.reaches(A, 'merged')

  expect(promptsOf(reviews[0])).toMatch(/Which database\?[^]*Postgres/)
  expect(model.of(A)[1].history).toContain('The design names SQLite.')
  expect(promptsOf(model.of(A)[2])).toContain('Yes, the checklist says so.')
  expect(client.history.get(A)).not.toContain('question')
  expect(task.rounds).toHaveLength(1)
})

test('a real decision reaches the user, and no work is reviewed meanwhile', async ({ sandbox }) => {
  const { client } = await runSupervised(sandbox, {
    agent: [ask('Which database?'), say('May I drop old tags?'), say('Which colour?'), FINISH],
    reviewer: [PASS_ON, PASS_ON, refuse(''), APPROVE],
  })
  const asks = (text: string) =>
    expect.poll(async () => (await client.task(A)).reason.text).toBe(`Asks: ${text}`)

  await asks('Which database?')
  await client.sees(A, 'Postgres')
  await client.type(A, '2')
  await asks('May I drop old tags?')
  await client.type(A, paste('Keep them'))
  await asks('Which colour?')
  const { rounds, supervisor } = await client.task(A)
  expect(rounds).toEqual([])
  expect(supervisor.reviews.map(({ subject }) => subject)).toEqual(Array(3).fill('question'))

  await client.type(A, paste('Green'))
  await client.reaches(A, 'merged')
})

test('Esc during triage cancels it, for a dialog and for prose', async ({ sandbox }) => {
  const held = [heldStep(refuse('Too late.')), heldStep(refuse('Too late.'))]
  const { client, model } = await runSupervised(sandbox, {
    agent: [ask('Which database?'), say('Which colour?'), FINISH],
    reviewer: [...held.map(({ step }) => step), APPROVE],
  })
  for (const { reached, release } of held) {
    await reached
    await client.reaches(A, 'triaging')
    await client.type(A, '\x1b')
    await client.reaches(A, 'interrupted')
    release()
    await client.call('task.resume', { task: A })
  }
  const { supervisor } = await client.reaches(A, 'merged')
  expect(supervisor.reviews).toMatchObject([{ subject: 'work' }])
  expect(model.last(A).history).not.toContain('Too late.')
})

test('a fork can answer while the question is still open in the conversation', async ({
  sandbox,
}) => {
  const { client, model, reviews } = await runSupervised(sandbox, {
    agent: [ask('Which database?'), FINISH],
    reviewer: [refuse('The design names SQLite.'), APPROVE],
    supervisor: { context: 'fork' },
  })
  await client.reaches(A, 'merged')
  expect(promptsOf(reviews[0])).toContain('Which database?')
  expect(model.of(A)[1].history).toContain('The design names SQLite.')
})
