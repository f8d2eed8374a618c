import { z } from 'zod'
import { lookSchema, summarySchema } from '../summary'
import { done, inProject, onTask } from './addresses'

/** For a user who has been away. */
export const summaryRequests = {
  'summary.get': {
    /** By default it is since the last look that was marked. Null is since the start. */
    params: inProject.extend({ since: lookSchema.nullable().optional() }),
    result: summarySchema,
  },
  /** Takes the `until` of a summary that the user has seen. */
  'summary.mark': { params: inProject.extend({ look: lookSchema }), result: done },
  /** Asks Git which finished work is yet to be delivered, and so brings each change's `awaitsReview` up to date. */
  'review.refresh': { params: inProject, result: done },
  /** How its agent summed up its last turn, in Markdown. Empty if it said nothing. */
  'task.summary': { params: onTask, result: z.object({ text: z.string() }) },
  /** Runs `notify.command` with a test event. Refused if it fails. */
  'notify.test': { params: inProject, result: done },
}
