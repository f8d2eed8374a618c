export const system = {
  'disk.full': '磁盘已满。',
  'disk.full.remedy': '请腾出一些空间。工作不会丢失。',
  'disk.notAllowed': 'Wavedeck 无权使用它。',
  'disk.notAllowed.remedy': '请让你的用户可以访问它及其所在文件夹。',
  'disk.readOnly': '它位于只读磁盘上。',
  'disk.readOnly.remedy': '请使其可写。工作不会丢失。',
} as const
