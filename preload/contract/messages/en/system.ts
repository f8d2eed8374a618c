export const system = {
  'disk.full': 'The disk is full.',
  'disk.full.remedy': 'Free some space. No work is lost.',
  'disk.notAllowed': 'Wavedeck is not allowed to use this.',
  'disk.notAllowed.remedy': 'Give your user access to it, and to its folder.',
  'disk.readOnly': 'This is on a read-only disk.',
  'disk.readOnly.remedy': 'Make it writable. No work is lost.',
} as const
