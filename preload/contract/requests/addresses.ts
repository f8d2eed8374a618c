import { z } from 'zod'

/** The parts that requests are made of. */
export const done = z.null()
export const inProject = z.object({ project: z.string() })
export const onChange = inProject.extend({ change: z.string() })
export const onTask = onChange.extend({ task: z.string() })
export const note = z.string().max(20_000)
