interface Box {
  x: number
  y: number
  width: number
  height: number
}

function overlap(a: Box, b: Box): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x)
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y)
  return Math.max(0, width) * Math.max(0, height)
}

/** Moves and shrinks a window onto the screen that has most of it. Undefined if it is on none. */
export function fitOnScreen(window: Box, screens: Box[]): Box | undefined {
  const [screen] = [...screens].sort((a, b) => overlap(window, b) - overlap(window, a))
  if (!screen || overlap(window, screen) === 0) return undefined

  const width = Math.min(window.width, screen.width)
  const height = Math.min(window.height, screen.height)
  const x = Math.max(screen.x, Math.min(window.x, screen.x + screen.width - width))
  const y = Math.max(screen.y, Math.min(window.y, screen.y + screen.height - height))
  return { x, y, width, height }
}
