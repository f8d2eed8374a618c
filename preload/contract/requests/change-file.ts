import { z } from 'zod'
import { deletedEntrySchema } from '../workflow'
import { done, inProject, onChange } from './addresses'

const name = z.string().trim().min(1).max(1000)
const onEntry = inProject.extend({ id: z.string() })
const placed = z.object({ path: z.string() })

/** Renaming, deleting and adding to what `.cc-spec/` holds. */
export const changeFileRequests = {
  /** Like the next, it is refused while the change runs or has a draft. */
  'change.rename': { params: onChange.extend({ name }), result: done },
  /** Moves its folder to the trash. Its branch and its worktrees stay. */
  'change.delete': { params: onChange, result: deletedEntrySchema },
  'document.delete': { params: inProject.extend({ path: z.string() }), result: deletedEntrySchema },

  /** Newest first. */
  'deleted.list': { params: inProject, result: z.array(deletedEntrySchema) },
  /** It comes back under another name if its own has been used again. */
  'deleted.restore': { params: onEntry, result: z.object({ name: z.string() }) },
  'deleted.purge': { params: onEntry, result: done },

  /** `spec` is the capability of a living spec, or of one that the delta is to start. */
  'delta.add': { params: onChange.extend({ spec: name }), result: placed },
  /** Has the delta of the spec `from` change another. */
  'delta.move': { params: onChange.extend({ from: name, spec: name }), result: placed },
}
