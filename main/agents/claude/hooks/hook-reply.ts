import { PLAN_TOOL } from '#contract/dialog'
import { EDITING_TOOLS } from '../../../specs/config/model'
import type { AgentLaunch } from '../../adapter'
import { decisionFor, QUESTION_TOOL, questionsAsked } from '../dialog'
import type { Hook, HookOf } from './hook-payload'
import { guardLead } from './lead-guard'
import { approval, followMode } from './plan-mode'
import type { SandboxGuard } from './sandbox-guard'
import type { ClaudeSession } from '../session'
import { decideOnEdit } from './task-file-access'

interface HookContext {
  launch: AgentLaunch
  session: ClaudeSession
  guard: SandboxGuard | undefined
  abandoned: AbortSignal
}

/** An empty reply leaves the decision to the user's own rules and dialogs. */
export async function replyTo(hook: Hook | undefined, asker: HookContext): Promise<object> {
  // A lead's hook that cannot be read may be a tool call, so it is denied.
  const output = hook ? await outputFor(hook, asker) : asker.launch.lead && guardLead(hook)
  const saysSomething = Object.values(output ?? {}).some((value) => value !== undefined)
  const hookEventName = hook?.hook_event_name ?? 'PreToolUse'
  return saysSomething ? { hookSpecificOutput: { hookEventName, ...output } } : {}
}

export function approvalReply(decision: object): object {
  return { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision } }
}

/** An agent that is being ended starts no further tool. */
export function replyWhileEnding(hook: Hook | undefined): object {
  if (hook && hook.hook_event_name !== 'PreToolUse') return {}
  const decision = { permissionDecision: 'deny', permissionDecisionReason: 'The task has ended.' }
  return { hookSpecificOutput: { hookEventName: 'PreToolUse', ...decision } }
}

async function outputFor(hook: Hook, asker: HookContext): Promise<object> {
  const { advisor, taskFile, profile, lead } = asker.launch
  // A subagent has a context of its own, and the plan is the main agent's.
  const isMain = hook.agent_id === undefined
  followMode(hook, asker.launch)
  switch (hook.hook_event_name) {
    case 'PreToolUse': {
      asker.guard?.beforeTool()
      const isQuestion = hook.tool_name === QUESTION_TOOL
      const guard = () => (lead ? guardLead(hook) : decideOnEdit(hook, taskFile, profile))
      const decision = isQuestion ? await decideOnQuestion(hook, asker) : guard()
      if (!isMain) return { ...decision }
      // Plain output of a tool's hook never reaches the model. Only this field does.
      const advice = together(advisor.beforeTool?.(), isQuestion ? undefined : advisor.beforeStep())
      return { ...decision, additionalContext: advice }
    }
    case 'PermissionRequest': {
      const { guard, session, abandoned } = asker
      const decision = await guard?.narrowRequest(hook, abandoned)
      if (decision) {
        session.recordDenial(hook.id)
        return { decision }
      }
      const answer = await session.askUser(hook, abandoned)
      if (hook.tool_name === PLAN_TOOL && answer?.kind === 'allow')
        return { decision: approval(hook.tool_input, asker.launch) }
      return { decision: answer && decisionFor(answer, hook.tool_input) }
    }
    case 'PostToolUse': {
      advisor.afterTool?.()
      const refusal = await asker.guard?.afterTool(hook, asker.abandoned)
      if (refusal) return { additionalContext: refusal }
      const file = hook.tool_input.file_path
      const isEdit = isMain && EDITING_TOOLS.includes(hook.tool_name) && typeof file === 'string'
      return isEdit && file !== taskFile ? { additionalContext: advisor.afterEdit(file) } : {}
    }
    case 'PostToolUseFailure':
      return { additionalContext: await asker.guard?.afterTool(hook, asker.abandoned) }
    case 'UserPromptSubmit':
      advisor.onPrompt(hook.prompt)
      return { additionalContext: together(advisor.obey?.(hook.prompt), advisor.beforeStep()) }
    case 'PostCompact':
      advisor.onContextLost()
      return {}
    case 'SessionEnd':
      if (hook.reason === 'clear') advisor.onContextLost()
      return {}
    default:
      return {}
  }
}

async function decideOnQuestion(
  hook: HookOf<'PreToolUse'>,
  { launch, session, abandoned }: HookContext,
): Promise<object> {
  const triage = launch.advisor.triage(questionsAsked(hook.tool_input), abandoned)
  const answer = triage && (await session.whileTriaging(triage))
  // The answer is sent as a denial, so that the model knows that it did not come from the user.
  return answer ? { permissionDecision: 'deny', permissionDecisionReason: answer } : {}
}

function together(...parts: (string | undefined)[]): string | undefined {
  return parts.filter(Boolean).join('\n\n') || undefined
}
