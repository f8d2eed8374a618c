import { z } from 'zod'
import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'

export const groupingSchema = z.enum(['waves', 'attention'])
const stateSchema = z.object({ grouping: groupingSchema })

/** How every board is grouped, for the session. */
export const useGrouping = create<z.infer<typeof stateSchema>>()(
  persist(() => stateSchema.parse({ grouping: 'waves' }), {
    name: 'grouping',
    storage: createJSONStorage(() => sessionStorage),
    merge: (stored, current) => stateSchema.safeParse(stored).data ?? current,
  }),
)
