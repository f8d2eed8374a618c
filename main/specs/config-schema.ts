import path from 'node:path'
import { z } from 'zod'
import { flag, listOf, numberFrom, oneOf, wholeNumberFrom, word } from './yaml/values'

export const PERMISSION_MODES = [
  'default',
  'manual',
  'acceptEdits',
  'auto',
  'dontAsk',
  'plan',
  'bypassPermissions',
] as const

/** A timer set for longer than about 24 days would fire at once. */
const MAX_SECONDS = 2_000_000

/** A key that belongs in the file, though nothing here reads it. */
const unread = z.unknown().optional()

const profile = z.object({
  model: word.optional(),
  timeout: numberFrom(0, MAX_SECONDS * 1000).optional(),
  permissionMode: oneOf(PERMISSION_MODES).optional(),
  tools: listOf(z.string()).optional(),
  allow: listOf(z.string()).optional(),
  description: unread,
})
export type WrittenProfile = z.infer<typeof profile>

const COMMAND = 'a list of the program and its arguments, such as [node, agent.js]'
const customAgent = z.object({
  command: z.array(word, COMMAND).refine(([program]) => Boolean(program?.trim()), COMMAND),
})

const pathInProject = z.string().refine(staysInProject, 'a path inside the project, outside .git')

function staysInProject(entry: string): boolean {
  const normal = path.posix.normalize(entry.trim().replaceAll('\\', '/'))
  const [first = ''] = normal.toLowerCase().split('/')
  return !['', '.', '..', '~', '.git'].includes(first) && !/^[a-z]:/.test(first)
}

function dimension(weight: number, keywords: string[]) {
  return z
    .object({
      weight: numberFrom(0, 1_000_000).default(weight),
      keywords: listOf(word).default(keywords),
      name: unread,
      description: unread,
    })
    .prefault({})
}

const dimensions = z
  .object({
    functionality: dimension(30, ['功能', '实现', '需求', 'feature', 'implement']),
    code_quality: dimension(25, ['代码', '规范', '重构', 'quality', 'lint', 'refactor']),
    test_coverage: dimension(25, ['测试', '覆盖', '用例', 'test', 'coverage']),
    documentation: dimension(20, ['文档', '注释', '类型', 'doc', 'comment', 'readme']),
  })
  .prefault({})

const planningFile = (name: string) => pathInProject.default(name)

const supervisor = z
  .object({
    enabled: flag.default(false),
    model: word.optional(),
    context: oneOf(['fresh', 'fork']).default('fresh'),
    max_iterations: wholeNumberFrom(1, 100).default(20),
    timeout_seconds: numberFrom(0.1, 3600).default(600),
    planning: z
      .object({
        enabled: flag.default(true),
        auto_init: flag.default(false),
        require_complete: flag.default(false),
        files: z
          .object({
            task_plan: planningFile('task_plan.md'),
            findings: planningFile('findings.md'),
            progress: planningFile('progress.md'),
          })
          .prefault({}),
      })
      .prefault({}),
  })
  .prefault({})

const dollars = numberFrom(0, 1_000_000)
const days = wholeNumberFrom(1, 3650)

const passRule = { pass_threshold: numberFrom(0, 100).optional(), auto_retry: flag.optional() }

/** `config.yaml` as it is written. */
export const configSchema = z.object({
  version: unread,
  project_name: unread,
  language: oneOf(['en', 'zh']).optional(),
  tech_requirements_sources: listOf(pathInProject).default([
    'CLAUDE.md',
    '.claude/CLAUDE.md',
    'AGENTS.md',
  ]),
  /** What `agents.default` was called before version 1.2. */
  agent: z.string().optional(),
  agents: z
    .object({
      enabled: unread,
      default: word.optional(),
      skip_permissions: flag.default(false),
      models: z.record(z.string(), word).default({}),
      custom: z.record(z.string(), customAgent).default({}),
    })
    .prefault({}),
  subagent: z
    .object({
      max_concurrent: wholeNumberFrom(1, 100).default(5),
      schedule: oneOf(['waves', 'eager']).default('waves'),
      common: profile.prefault({}),
      profiles: z.record(z.string(), profile).default({}),
    })
    .prefault({}),
  worktree: z
    .object({
      copy: listOf(pathInProject).default([]),
      setup: z.string().optional(),
      teardown: z.string().optional(),
      run: z.string().optional(),
      submodules: flag.default(true),
      lfs: flag.default(true),
    })
    .prefault({}),
  gate: z
    .object({
      checks: z.record(z.string(), z.string()).default({}),
      max_rounds: wholeNumberFrom(1, 100).default(3),
      max_parallel: wholeNumberFrom(1, 100).default(2),
      timeout_seconds: numberFrom(0.1, MAX_SECONDS).default(600),
    })
    .prefault({}),
  supervisor,
  budget: z.object({ task_usd: dollars.optional(), change_usd: dollars.optional() }).prefault({}),
  logs: z.object({ keep_days: days.default(7) }).prefault({}),
  snapshots: z.object({ keep_days: days.default(30) }).prefault({}),
  pr: z
    .object({
      remote: word.default('origin'),
      base: word.optional(),
      draft: flag.default(false),
      auto_labels: flag.default(true),
      template: pathInProject.optional(),
    })
    .prefault({}),
  scoring: z.object({ ...passRule, dimensions }).prefault({}),
  /** Where the pass rule was before version 1.3. */
  checklist: z.object(passRule).prefault({}),
  lock: z
    .object({
      timeout_minutes: numberFrom(0.01, 30_000).default(30),
      cleanup_on_start: flag.default(true),
      use_git_commit: flag.default(false),
      remote: word.default('origin'),
    })
    .prefault({}),
})
export type WrittenConfig = z.infer<typeof configSchema>
