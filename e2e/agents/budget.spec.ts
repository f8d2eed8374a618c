import { MoveModel, scriptAgents, write } from '../support/any-agent'
import { expect, test } from '../support/fixtures'
import { OTHER_CLIS } from '../support/install-cli'

for (const cli of OTHER_CLIS) {
  test(`a budget stops ${cli} in the middle of a turn`, async ({ sandbox, fleet }) => {
    let hasEnough = false
    const model = new MoveModel(
      Array.from({ length: 500 }, (_, index) => (request) => {
        return hasEnough ? { say: 'Done.' } : write(`${index}.txt`)(request)
      }),
    )
    await scriptAgents(sandbox, [cli], model.script)
    sandbox.repo.configure({ agents: { default: cli }, budget: { task_usd: 0.001 } })
    await fleet.spawn('paid')

    const { costUsd } = await fleet.reaches('paid', 'over_task_budget')
    expect(costUsd).toBeGreaterThanOrEqual(0.001)
    expect(model.requests.length).toBeLessThan(20)

    hasEnough = true
    await fleet.run('config', '--set', 'budget.task_usd=10')
    const { usage } = await fleet.reaches('paid', 'passed')
    expect(usage.agent.outputTokens).toBe(model.requests.length * 10)
  })
}
