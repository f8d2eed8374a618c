import { z } from 'zod'

const label = z.string().max(500)

/** What the system does itself, by Electron's names. */
export const menuRoleSchema = z.enum([
  'about',
  'services',
  'hide',
  'hideOthers',
  'unhide',
  'quit',
  'undo',
  'redo',
  'cut',
  'copy',
  'paste',
  'selectAll',
  'zoomIn',
  'zoomOut',
  'resetZoom',
  'togglefullscreen',
  'minimize',
  'zoom',
  'close',
  'front',
])
export type MenuRole = z.infer<typeof menuRoleSchema>

const menuNameSchema = z.enum(['app', 'file', 'edit', 'view', 'go', 'run', 'window', 'help'])
export type MenuName = z.infer<typeof menuNameSchema>

const menuEntrySchema = z.union([
  z.object({ role: menuRoleSchema, label }),
  z.object({
    command: z.string(),
    label,
    /** Without modifiers. The host adds those that no terminal uses. */
    key: z
      .string()
      .regex(/^([A-Z,./[\]\\]|Enter)$/)
      .nullable(),
    isEnabled: z.boolean(),
  }),
])
export type MenuEntry = z.infer<typeof menuEntrySchema>

export const nativeMenuSchema = z.object({
  /** A line divides each of a menu's groups from the next. */
  menus: z.array(
    z.object({ name: menuNameSchema, label, groups: z.array(z.array(menuEntrySchema)) }),
  ),
})
export type NativeMenu = z.infer<typeof nativeMenuSchema>
