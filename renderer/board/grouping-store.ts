import { z } from 'zod'
import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import { layoutStorage } from '../ui/layout-storage'

export const groupingSchema = z.enum(['waves', 'attention'])
const stateSchema = z.object({ grouping: groupingSchema })

/** How every board is grouped. */
export const useGrouping = create<z.infer<typeof stateSchema>>()(
  persist(() => stateSchema.parse({ grouping: 'waves' }), {
    name: 'grouping',
    version: 1,
    storage: createJSONStorage(() => layoutStorage),
    merge: (stored, current) => stateSchema.safeParse(stored).data ?? current,
  }),
)
