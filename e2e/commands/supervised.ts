import type { ModelReply, ModelRequest } from '../../main/demo/scripted-model'
import { claudeConfig, say, StepModel } from '../support/claude'
import { Client } from '../support/client'
import type { Sandbox } from '../support/sandbox'

export const A = '01-A'

export const verdict = (allow_stop: boolean, feedback: string, more = {}): ModelReply => ({
  tool: 'StructuredOutput',
  input: { allow_stop, feedback, ...more },
})
export const APPROVE = verdict(true, 'I read it all.')
export const refuse = (feedback: string, more = {}) => verdict(false, feedback, more)

export const paste = (text: string) => `\x1b[200~${text}\x1b[201~\r`

interface Setup {
  /** The steps of task A's Claude Code. Without them, the shell agent does the work. */
  agent?: ConstructorParameters<typeof StepModel>[0][string]
  /** The replies to the supervisor's requests, in order. The last one is repeated. */
  reviewer?: Setup['agent']
  supervisor?: object
  config?: object
  tasks?: Parameters<Sandbox['repo']['plan']>[0]
}

/** Plans a change with the supervisor on, and scripts the model for it and for the agent. */
export async function planSupervised(sandbox: Sandbox, setup: Setup) {
  const { agent, reviewer = [APPROVE], tasks = [{ id: A, wave: 1 }] } = setup
  const model = new StepModel({ [A]: agent })
  const reviews: ModelRequest[] = []
  await sandbox.scriptModel((request) => {
    if (!request.tools.includes('StructuredOutput')) return model.script(request)
    if (request.history.includes('"name":"StructuredOutput"')) return say('Done.')
    const step = reviewer[reviews.length] ?? reviewer.at(-1)
    reviews.push(request)
    return typeof step === 'function' ? step(request) : step
  })
  const config = { supervisor: { enabled: true, ...setup.supervisor }, ...setup.config }
  sandbox.repo.plan(tasks, agent ? claudeConfig(undefined, config) : { config })
  return { model, reviews }
}

export async function runSupervised(sandbox: Sandbox, setup: Setup) {
  const models = await planSupervised(sandbox, setup)
  const client = await Client.open(sandbox)
  await client.run()
  return { ...models, client }
}
