import { describe, expect, test } from 'vitest'
import { english } from '../../system/testing/english'
import { problemsFrom, scratchProject } from '../testing/fixtures'
import { DEFAULT_CONFIG, profileFor, readConfig } from '.'

const FILE = '.cc-spec/config.yaml'

function read(text) {
  const project = scratchProject()
  project.write(FILE, text)
  return readConfig(project.root)
}

test('a project with no configuration has the defaults', () => {
  expect(readConfig(scratchProject().root)).toEqual(DEFAULT_CONFIG)
  expect(DEFAULT_CONFIG).toMatchObject({
    agent: { name: 'claude', command: null },
    maxConcurrent: 5,
    schedule: 'waves',
    common: { model: null, timeoutMs: null, permissionMode: 'acceptEdits', tools: null, allow: [] },
    gate: { checks: {}, maxRounds: 3, maxParallel: 2, timeoutMs: 600_000 },
    scoring: { threshold: 80, autoRetry: false },
    lock: { timeoutMinutes: 30, cleanupOnStart: true, remote: null },
  })
})

test.each([
  '',
  '# Nothing yet\n',
  '---\nversion: 1.3\n---\n',
  'subagent:\n  max_concurrent:\n  common: ~\ngate: null\nworktree: { run: "", copy: [null] }',
  'kb: { size: 3 }\nsupervisor: { enabled: false }\nlock: { use_git_commit: false }',
])('%j gives the defaults', (text) => {
  expect(read(text)).toEqual(DEFAULT_CONFIG)
})

test('reads every key', () => {
  const config = read(`\ufeffagents:\r
  default: mine\r
  custom: { mine: { command: [sleep, 1] } }
subagent: { max_concurrent: "2", schedule: Eager }
worktree: { copy: [.env, config/local], setup: npm ci, teardown: make down, run: npm start, lfs: no }
budget: { task_usd: 2.5, change_usd: 0 }
logs: { keep_days: 2 }
snapshots: { keep_days: 90 }
commit: { template: 'SHOP-1 {{summary}}' }
pr: { remote: fork, push_remote: mine, base: develop, draft: true, auto_labels: false, template: docs/pr.md }
gate: { checks: { test: npm test, off: "" }, max_rounds: 1, max_parallel: 4, timeout_seconds: 1.5 }
scoring:
  pass_threshold: 72.5
  auto_retry: yes
  dimensions: { documentation: { weight: 0.5 }, code_quality: { keywords: [tidy] } }
lock: { timeout_minutes: 5, cleanup_on_start: false, use_git_commit: true, remote: team }
supervisor:
  enabled: true
  model: opus
  context: fork
  max_iterations: 4
  timeout_seconds: 30
  planning: { auto_init: true, require_complete: true, files: { task_plan: docs/plan.md } }
language: ZH
tech_requirements_sources: [docs/rules.md]
notify:
  command: ./tell-me
`)
  const { dimensions } = DEFAULT_CONFIG.scoring
  expect(config).toEqual({
    language: 'zh',
    requirementSources: ['docs/rules.md'],
    notify: { command: './tell-me' },
    agent: { name: 'mine', command: ['sleep', '1'] },
    customAgents: { mine: { command: ['sleep', '1'] } },
    supervisor: {
      enabled: true,
      model: 'opus',
      context: 'fork',
      maxIterations: 4,
      timeoutMs: 30_000,
    },
    planning: {
      enabled: true,
      autoInit: true,
      requireComplete: true,
      files: { taskPlan: 'docs/plan.md', findings: 'findings.md', progress: 'progress.md' },
    },
    models: {},
    roles: null,
    sandbox: true,
    maxConcurrent: 2,
    schedule: 'eager',
    common: DEFAULT_CONFIG.common,
    profiles: {},
    worktree: {
      copy: ['.env', 'config/local'],
      setup: 'npm ci',
      detectsSetup: false,
      teardown: 'make down',
      run: 'npm start',
      include: [],
      submodules: true,
      lfs: false,
    },
    budget: { taskUsd: 2.5, changeUsd: null },
    keepDays: { logs: 2, snapshots: 90 },
    commit: { template: 'SHOP-1 {{summary}}' },
    pr: {
      remote: 'fork',
      pushRemote: 'mine',
      base: 'develop',
      draft: true,
      autoLabels: false,
      template: 'docs/pr.md',
    },
    gate: {
      ...DEFAULT_CONFIG.gate,
      detectsChecks: false,
      checks: { test: 'npm test' },
      maxRounds: 1,
      maxParallel: 4,
      timeoutMs: 1500,
    },
    scoring: {
      threshold: 72.5,
      autoRetry: true,
      dimensions: {
        ...dimensions,
        documentation: { ...dimensions.documentation, weight: 0.5 },
        code_quality: { weight: 25, keywords: ['tidy'] },
      },
    },
    lock: { timeoutMinutes: 5, cleanupOnStart: false, remote: 'team' },
    warnings: [],
  })
})

test('skipping permissions overrides the common mode, and not a profile that names its own', () => {
  const { common, profiles } = read(`agents: { skip_permissions: true }
subagent: { common: { permissionMode: acceptEdits }, profiles: { quick: { model: haiku }, look: { permissionMode: plan } } }`)
  expect(
    [common, profiles.quick, profiles.look].map(({ permissionMode }) => permissionMode),
  ).toEqual(['bypassPermissions', 'bypassPermissions', 'plan'])
})

test('reads the keys of older versions, and prefers the new ones', () => {
  const old =
    'version: 1.3\nagent: mine\nagents: { custom: { mine: { command: [a] } } }\nchecklist: { pass_threshold: 70 }\n'
  expect(read(old)).toMatchObject({ agent: { name: 'mine' }, scoring: { threshold: 70 } })
  expect(read(`${old}scoring: { pass_threshold: 80 }`).scoring.threshold).toBe(80)
})

test('a profile inherits what it does not set, and keeps a value that equals a default', () => {
  const config = read(`subagent:
  common:
    model: opus
    timeout: 300000
    permissionMode: plan
    tools: Read, Bash(a, b)
    allow: ["Bash(npm test *)"]
  profiles:
    quick: &quick { model: "sonnet[1m]", permissionMode: acceptEdits }
    free: { <<: *quick, timeout: 0, tools: [], allow: [] }
`)
  const quick = {
    model: 'sonnet[1m]',
    timeoutMs: 300_000,
    permissionMode: 'acceptEdits',
    tools: ['Read', 'Bash(a, b)'],
    allow: ['Bash(npm test *)'],
  }
  expect(profileFor(config, 'Quick')).toEqual(quick)
  expect(profileFor(config, 'free')).toEqual({ ...quick, timeoutMs: null, tools: null, allow: [] })
  for (const name of [null, 'unknown', 'constructor'])
    expect(profileFor(config, name)).toBe(config.common)
})

test.each([
  ['agents:\n  default: windsurf', 2, /cannot run the agent "windsurf"/],
  ['subagent:\n  max_concurent: 2', 2, /Did you mean "max_concurrent"/],
  [
    'subagent:\n  profiles:\n    a:\n      permission_mode: plan',
    4,
    /Did you mean "permissionMode"/,
  ],
  ['Gate: {}', 1, /Did you mean "gate"/],
  ['gate:\n  timeout: 5', 2, /Did you mean "timeout_seconds"/],
  ['gate:\nchecks: { a: b }', 2, /Indent it under "gate"/],
  ['subagent:\n  common:\n    timeout: 300', 3, /write 300000/],
])('%j is a warning', (text, line, words) => {
  const { warnings, agent } = read(text)
  expect(warnings).toMatchObject([{ file: FILE, line }])
  expect(`${english(warnings[0].message)} ${english(warnings[0].remedy)}`).toMatch(words)
  expect(agent).toEqual({ name: 'claude', command: null })
})

describe('refuses', () => {
  const levels = (line) => Array.from({ length: 12 }, (_, n) => line(n + 1, `*a${n}`)).join('\n')
  const listBomb = `a0: &a0 [x]\n${levels((n, alias) => `a${n}: &a${n} [${Array(9).fill(alias)}]`)}`
  const mergeBomb = `a0: &a0 {x: 1}\n${levels((n, alias) => `a${n}: &a${n} {<<: [${Array(9).fill(alias)}]}`)}`

  test.each([
    [
      'a wrong type',
      'subagent:\n  max_concurrent: many\n',
      2,
      /subagent\.max_concurrent must be a whole number .* "many"/,
    ],
    ['a fraction', 'gate: { max_rounds: 1.5 }', 1, /whole number/],
    ['a number out of range', 'scoring:\n  pass_threshold: 101', 2, /from 0 to 100/],
    ['an unknown word', 'subagent:\n  schedule: fast', 2, /one of waves, eager/],
    [
      'a command in one string',
      'agents:\n  custom:\n    a:\n      command: node a.js',
      4,
      /list of the program/,
    ],
    ['a missing command', 'agents:\n  custom:\n    a: {}', 3, /a\.command .* missing/],
    ['a boolean for a command', 'gate:\n  checks:\n    a: true', 3, /in quotes/],
    ['a full-width colon', 'subagent:\n  max_concurrent：2', 1, /ASCII colon/],
    ['a list for a file', '- a', 1, /The file must be/],
    ['an open bracket', 'gate: [unclosed\n', 1, /not valid YAML/],
    ['tabs', 'gate:\n\tmax_rounds: 1', 2, /Indent with spaces/],
    ['a Markdown fence', '```yaml\ngate: {}\n```', 1, /code fence/],
    ['a non-breaking space', 'version:\u00a01\ngate: {}', 1, /non-breaking/],
    ['a repeated key', 'gate: {}\ngate: {}', 2, /already set on line 1/],
    ['a second document', 'a: 1\n---\ngate: {}', 2, /second YAML document/],
    ['an unquoted star', 'worktree:\n  copy: [*.env]', 2, /in quotes/],
    ['an alias bomb', listBomb, 5, /too much data/],
    ['a merge bomb', mergeBomb, 5, /too much data/],
    ['an alias of itself', 'a: &a [*a]', 1, /too much data/],
    ['absurd nesting', `a: ${'['.repeat(1_000_000)}`, 1, /nested deeper/],
    [
      'weights that are all 0',
      'scoring:\n  dimensions: { functionality: &z { weight: 0 }, code_quality: *z, test_coverage: *z, documentation: *z }',
      2,
      /Every weight/,
    ],
  ])('%s', (_, text, line, words) => {
    const problems = problemsFrom(() => read(text))
    expect(problems).toMatchObject([{ code: 'bad_input', file: FILE, line }])
    expect(`${problems[0].message} ${problems[0].remedy}`).toMatch(words)
  })

  test.each(['../x', 'a/../../x', '/etc/x', '..\\x', 'C:\\x', '~/x', '.', '.git/config'])(
    'to copy %s',
    (entry) => {
      expect(
        problemsFrom(() => read(`worktree:\n  copy:\n    - ok\n    - '${entry}'`)),
      ).toMatchObject([
        { line: 4, message: expect.stringContaining('worktree.copy[1] must be a path inside') },
      ])
    },
  )

  test('all wrong values at once', () => {
    const problems = problemsFrom(() => read('lock: 1\ngate: 2\nsubagent: 3'))
    expect(problems.map(({ line }) => line)).toEqual([1, 2, 3])
  })
})
