import { z } from 'zod'
import { entrantsSchema, suppliedTestSchema } from '../second-opinions'
import { done, note, onTask } from './addresses'

/** Best of N, and sealed tests. */
export const secondOpinionRequests = {
  /** Gives an unfinished task to several new agents. The work that it has is kept as an earlier candidate. */
  'contest.start': { params: onTask.extend({ entrants: entrantsSchema, note }), result: done },
  /** That candidate's work becomes the task's. The others stop, and go to the trash. */
  'contest.pick': { params: onTask.extend({ candidate: z.number().int() }), result: done },

  /** This task's own switch. It outranks the plan and the configuration. */
  'sealed.set': { params: onTask.extend({ enabled: z.boolean() }), result: done },
  'sealed.read': {
    params: onTask,
    result: z.array(z.object({ path: z.string(), text: z.string() })),
  },
  /** Adds the user's own tests, or replaces the files that have these paths. */
  'sealed.put': {
    params: onTask.extend({ files: z.array(suppliedTestSchema).min(1).max(200) }),
    result: done,
  },
  /** Takes out tests by their names, or whole files by their paths. */
  'sealed.drop': {
    params: onTask.extend({ tests: z.array(z.string()).min(1), why: note }),
    result: done,
  },
  /** Has the tester correct its tests. */
  'sealed.correct': { params: onTask.extend({ note: note.trim().min(1) }), result: done },
}
