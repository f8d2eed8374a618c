import { z } from 'zod'
import { imageSchema } from './fleet'

/** The page chooses all of these, so each has a limit. */
export const pickedElementSchema = z.object({
  url: z.string().max(2000),
  selector: z.string().max(2000),
  html: z.string().max(2000),
})
export type PickedElement = z.infer<typeof pickedElementSchema>

/** The screenshot is of the whole preview, with the element outlined. */
export const pickSchema = z.object({ element: pickedElementSchema, screenshot: imageSchema })
export type ElementPick = z.infer<typeof pickSchema>
