import { z } from 'zod'
import { flag, listOf } from '../../yaml/values'
import { fields, section } from '../field'
import { pathInProject, textOrNull } from './values'

const key = section({ en: 'Worktrees', zh: '工作树' })

const setup = key('worktree.setup', z.string().optional(), {
  en: [
    'Set-up',
    'A shell command that runs in a new worktree, before its agent starts.',
    'The project’s own, if there are checks',
  ],
  zh: ['准备命令', '智能体启动前运行的 shell 命令。', '有检查时，使用项目自己的安装命令'],
})

export const worktree = fields({
  copy: key('worktree.copy', listOf(pathInProject).default([]), {
    en: [
      'Files to copy',
      'Paths to copy from your checkout into each worktree, one per line. They are never committed.',
    ],
    zh: ['要复制的文件', '来自你的工作目录，每行一个。它们绝不会被提交。'],
  }),
  setup: setup.map(textOrNull),
  detectsSetup: setup.map((written) => written === undefined),
  warm: key('worktree.warm', flag.optional(), {
    en: [
      'Clone the set-up',
      'If on, the set-up runs once and its result is copied to other worktrees. If off, it runs in each.',
      'Only its install step',
    ],
    zh: [
      '克隆准备结果',
      '开启后，把整个准备命令的结果克隆到其他工作树。关闭后，在每个工作树中运行。',
      '只克隆安装步骤',
    ],
  }),
  teardown: key('worktree.teardown', z.string().optional(), {
    en: ['Teardown', 'A shell command that runs before a worktree is removed.'],
    zh: ['收尾命令', '移除工作树前运行的 shell 命令。'],
  }).map(textOrNull),
  run: key('worktree.run', z.string().optional(), {
    en: ['Dev server', 'A shell command that serves on `$WAVEDECK_PORT`.'],
    zh: ['开发服务器', '在 `$WAVEDECK_PORT` 上提供服务的 shell 命令。'],
  }).map(textOrNull),
  submodules: key('worktree.submodules', flag.default(true), {
    en: ['Submodules', 'Checks submodules out in each worktree.'],
    zh: ['子模块', '在每个工作树中检出子模块。'],
  }),
  lfs: key('worktree.lfs', flag.default(true), {
    en: ['Git LFS', 'Fetches LFS files. If off, they stay pointers.'],
    zh: ['Git LFS', '获取 LFS 文件。关闭后只保留指针。'],
  }),
})
