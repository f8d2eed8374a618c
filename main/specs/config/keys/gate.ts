import { z } from 'zod'
import { flag, listOf, numberFrom, wholeNumberFrom } from '../../yaml/values'
import { described, fields, section } from '../field'
import { inMilliseconds, MAX_SECONDS, pathInProject } from './values'

const key = section({ en: 'Checks', zh: '检查' })

const check = described(z.string(), {
  en: ['Command', 'The command runs on each task’s commit, and on the merged result.'],
  zh: ['命令', '在每个任务的提交上运行，也在合并结果上运行。'],
})

const checks = key('gate.checks', z.record(z.string(), check).default({}), {
  en: [
    'Checks',
    'Shell commands that must exit with 0 before work passes.',
    'The project’s own test command',
  ],
  zh: ['检查', '这些 shell 命令都以 0 退出，工作才算通过。', '项目自己的测试命令'],
})

const paths = described(listOf(z.string()), {
  en: ['Paths', 'Files, folders or patterns, one per line. One that starts with `!` is excluded.'],
  zh: ['路径', '文件、文件夹或模式，每行一个。以 `!` 开头的会被排除。'],
})

/** These are safe to keep, because each tool validates its cache against the source. */
const CACHES = [
  '**/target/{debug,release,tmp,CACHEDIR.TAG,.rustc_info.json}',
  '**/.gradle',
  '**/node_modules/{.cache,.vite,.vite-temp}',
  '**/.next/cache',
  '**/.turbo',
  '**/.{mypy_cache,ruff_cache,tox,nox}',
  '**/site-packages/**/__pycache__',
]

export const gate = fields({
  checks: checks.map((written) =>
    Object.fromEntries(Object.entries(written).filter(([, command]) => command.trim() !== '')),
  ),
  /** An empty command is the user's way to say that there are none. */
  detectsChecks: checks.map((written) => Object.keys(written).length === 0),
  paths: key('gate.paths', z.record(z.string(), paths).default({}), {
    en: [
      'Paths of checks',
      'The paths that a check concerns, by its name. It runs again only when one of them changes.',
    ],
    zh: ['检查涉及的路径', '按检查名称填写。只有这些文件有变化时，该检查才会再次运行。'],
  }),
  knownFailures: key('gate.known_failures', listOf(z.string()).default([]), {
    en: [
      'Known failures',
      'Names of tests that may fail, one per line. Any other failure still counts.',
    ],
    zh: ['已知的失败', '允许失败的测试名称，每行一个。其他失败仍然算数。'],
  }),
  keep: key('gate.keep', listOf(pathInProject).default(CACHES), {
    en: ['Caches to keep', 'Ignored paths that a clean checkout keeps from one check to the next.'],
    zh: ['保留的缓存', '干净检出在两次检查之间保留的被忽略路径。'],
  }),
  mutationMs: key('gate.mutation_seconds', numberFrom(0, MAX_SECONDS).default(120), {
    en: [
      'Time for breaking code',
      'Seconds in which a test must notice that new code is broken. 0 turns that proof off.',
    ],
    zh: ['破坏代码的时间', '测试须在这些秒数内发现新代码被破坏。设为 0 则关闭这项证明。'],
  }).map(inMilliseconds),
  sealedTests: key('gate.sealed_tests', flag.default(false), {
    en: [
      'Sealed tests',
      'A second agent writes tests that each task’s own agent cannot see. It about doubles the cost.',
    ],
    zh: ['密封测试', '由第二个智能体为每个任务编写其智能体看不到的测试。费用约为原来的两倍。'],
  }),
  maxFileBytes: key('gate.max_file_mb', numberFrom(0.001, 1_000_000).default(50), {
    en: ['Largest file', 'Work that adds a file of more megabytes than this is sent back.'],
    zh: ['文件大小上限', '单位为 MB。新增更大文件的工作会被退回。'],
  }).map((megabytes) => megabytes * 1024 * 1024),
  allowSecrets: key('gate.allow_secrets', listOf(z.string()).default([]), {
    en: [
      'Not secrets',
      'Files, patterns or variable names that the search for secrets leaves out.',
    ],
    zh: ['不是机密', '查找机密时跳过的文件、模式或变量名。'],
  }),
  maxRounds: key('gate.max_rounds', wholeNumberFrom(1, 100).default(3), {
    en: ['Rounds', 'How often a task may be checked before it counts as failed.'],
    zh: ['轮数', '任务被判为失败前最多可检查的次数。'],
  }),
  maxParallel: key('gate.max_parallel', wholeNumberFrom(1, 100).default(2), {
    en: ['Commands at once', 'How many set-up commands and checks run at once.'],
    zh: ['同时运行的命令数', '准备命令和检查合并计算。'],
  }),
  timeoutMs: key('gate.timeout_seconds', numberFrom(0.1, MAX_SECONDS).default(600), {
    en: ['Time limit', 'Seconds that one check or set-up command may take.'],
    zh: ['时间限制', '单条命令最多可用的秒数。'],
  }).map(inMilliseconds),
})
