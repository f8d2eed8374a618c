import { flag, numberFrom, word } from '../../yaml/values'
import { fields, section } from '../field'

const key = section({ en: 'Locks', zh: '锁' })

export const lock = fields({
  timeoutMinutes: key('lock.timeout_minutes', numberFrom(0.01, 30_000).default(30), {
    en: [
      'Expiry',
      'Minutes that a lock lasts unless it is renewed. This does not limit a task’s time.',
    ],
    zh: ['有效期', '锁在不续期时保持有效的分钟数。它不限制任务的时间。'],
  }),
  cleanupOnStart: key('lock.cleanup_on_start', flag.default(true), {
    en: ['Clean up on start', 'A run frees dead and expired locks first.'],
    zh: ['启动时清理', '运行前先释放失效和过期的锁。'],
  }),
  /** The remote through which clones share their locks, or null if they share none. */
  remote: fields({
    isShared: key('lock.use_git_commit', flag.default(false), {
      en: [
        'Share locks through Git',
        'Pushes locks and merged work to a remote, so that several machines can share a plan.',
      ],
      zh: ['通过 Git 共享锁', '把锁和已合并的工作推送到远程仓库，让多台机器共同执行一个计划。'],
    }),
    remote: key('lock.remote', word.default('origin'), {
      en: ['Remote', 'The Git remote that holds the shared locks.'],
      zh: ['远程仓库', '保存共享锁的 Git 远程仓库。'],
    }),
  }).map(({ isShared, remote }) => (isShared ? remote : null)),
})
