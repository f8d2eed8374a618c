export const locks = {
  locks: {
    take: 'Take the lock',
  },
} as const
