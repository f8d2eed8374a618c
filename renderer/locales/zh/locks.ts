export const locks = {
  locks: {
    take: '接管锁',
  },
} as const
