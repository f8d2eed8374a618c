import { z } from 'zod'
import { inEnglish } from '#contract/messages/render'
import reviewCommand from '../../resources/commands/lead/review.md?raw'
import instructions from '../../resources/prompts/lead/instructions.md?raw'
import type { LeadTools } from '../agents/adapter'
import { createSkill } from '../agents/claude/skill-file'
import type { RawHandler } from '../agents/hook-server'
import { JobQueue } from '../system/async'
import { performFileOp } from './file-op'
import type { LeadHost, LeadContext } from './lead-context'
import type { Tool } from './mcp'
import { requestSchema } from './protocol'
import { RequestStatus } from './request-status'
import { reviewForLead, reviewInputSchema } from './review-tool'

const planInputSchema = z.object({
  idea: z.string().min(1).max(20_000).describe('The goal, its limits, and when it is done'),
})
const stepInputSchema = z.object({
  change: z.string().optional().describe('By default, the newest'),
})

/** The engine's tools for a Claude that may only read. */
export class Lead implements LeadTools {
  readonly instructions = instructions
  readonly requestStatus: RequestStatus
  private readonly context: LeadContext
  /** Requests share the worktree, and each reports what it alone changed. */
  private readonly queue = new JobQueue()
  private readonly ending = new AbortController()
  private stepBase: string | undefined

  constructor(host: LeadHost) {
    this.requestStatus = new RequestStatus(host.launcher.permissions, host.processes)
    this.context = { ...host, requestStatus: this.requestStatus, conversations: new Map() }
    // Claude Code has a `/review` of its own, which a project's skill replaces and a plugin's does not.
    createSkill(host.checkout.folder, 'review', reviewCommand, { ignored: true })
  }

  /** The SDK is large, and is loaded only where there is a lead. */
  readonly serve: RawHandler = async (exchange) => {
    const { serveTools } = await import('./mcp')
    await serveTools(exchange, this.tools(), () =>
      inEnglish(this.requestStatus.status?.reason.text ?? 'Working'),
    )
  }

  async end(): Promise<void> {
    this.ending.abort()
    await this.queue.run(() => Promise.resolve())
    this.requestStatus.dispose()
  }

  private tools(): Tool[] {
    const { board, repository } = this.context
    const tools: Tool[] = [
      {
        name: 'file_op',
        description:
          'Has the executor edit files, and runs commands. Takes a FileOpsREQ and returns a FileOpsRES. It stops at the first operation that fails.',
        schema: requestSchema,
        call: async (input, signal) => {
          const before = await this.context.worktree.capture()
          const response = await performFileOp(this.context, input, before, signal)
          if (response.changedFiles?.length) this.stepBase = before
          return response
        },
      },
      {
        name: 'review',
        description: 'Has the reviewer judge the diff. Returns PASS, FIX or BLOCKED.',
        schema: reviewInputSchema,
        call: (input, signal) =>
          reviewForLead(this.context, reviewInputSchema.parse(input), this.stepBase, signal),
      },
      {
        name: 'draft_plan',
        description:
          "Starts a change, and has the designers draft its plan for the user's approval.",
        schema: planInputSchema,
        call: (input) => board.draftPlan(planInputSchema.parse(input).idea, repository.environment),
      },
      {
        name: 'run_next_step',
        description:
          "Runs the next ready task of a change's approved plan, in a worktree of its own, and waits for it.",
        schema: stepInputSchema,
        call: (input, signal) =>
          board.runNextStep(stepInputSchema.parse(input).change, repository.environment, signal),
      },
    ]
    return tools.map((tool) => ({
      ...tool,
      call: (input, signal) => this.inTurn(tool, input, signal),
    }))
  }

  private inTurn(tool: Tool, input: unknown, cancelled: AbortSignal): Promise<object> {
    const signal = AbortSignal.any([cancelled, this.ending.signal])
    return this.queue.run(async () => {
      try {
        return await tool.call(input, signal)
      } finally {
        this.requestStatus.show(undefined)
        this.context.onActivity()
      }
    }, signal)
  }
}
