import { expect, test, vi } from 'vitest'
import { menuRoleSchema } from '#contract/menu'
import { menuTemplate } from './menu-template'

const roles = menuRoleSchema.options.map((role) => ({ role, label: role }))
const inbox = { command: 'inbox', label: '收件箱', key: 'B', isEnabled: false }
const menus = [{ name: 'window', label: '窗口', groups: [[inbox], roles] }]

test('on Linux and Windows no role keeps a key of its own, and only Quit takes one', () => {
  const [{ submenu }] = menuTemplate(menus, { isMac: false, choose: vi.fn() })
  const taken = submenu.filter(
    (item) => item.label && item.registerAccelerator !== false && item.accelerator !== '',
  )
  expect(taken).toEqual([{ role: 'quit', label: 'quit', accelerator: 'Ctrl+Shift+Q' }])
  expect(submenu[0].accelerator).toBe('Ctrl+Shift+B')
})

test("on macOS commands take Cmd, and roles keep the system's keys", () => {
  const choose = vi.fn()
  const [menu] = menuTemplate(menus, { isMac: true, choose })
  const [command, separator, ...rest] = menu.submenu
  expect(menu).toMatchObject({ label: '窗口', role: 'window' })
  expect(command).toMatchObject({ label: '收件箱', accelerator: 'Cmd+B', enabled: false })
  expect(separator).toEqual({ type: 'separator' })
  expect(rest).toEqual(roles)

  command.click()
  expect(choose).toHaveBeenCalledWith('inbox')
})
