// Runs in the previewed page, in a world that the page's own scripts cannot reach. Its value is a
// promise of the element that the user clicks, or of null. `endPick` takes the outline away.
new Promise((resolve) => {
  globalThis.endPick?.()
  const listening = new AbortController()
  const listen = (type, listener) =>
    addEventListener(type, listener, { capture: true, signal: listening.signal })

  // The cover takes the pointer, so that a click follows no link, and a disabled button can be picked.
  const cover = document.createElement('div')
  cover.popover = 'manual'
  cover.style.cssText = 'all: initial; position: fixed; inset: 0; display: block; cursor: crosshair'
  const outline = cover.appendChild(document.createElement('div'))
  document.documentElement.append(cover)
  cover.showPopover()

  globalThis.endPick = () => {
    listening.abort()
    cover.remove()
    resolve(null)
  }

  function mark(element) {
    const { left, top, width, height } = element.getBoundingClientRect()
    outline.style.cssText = `all: initial; position: fixed; left: ${left}px; top: ${top}px;
      width: ${width}px; height: ${height}px; outline: 2px solid #e5248f; pointer-events: none`
    return element
  }

  const under = ({ clientX, clientY }) =>
    document.elementsFromPoint(clientX, clientY).find((each) => each !== cover) ?? document.body

  function selectorOf(element) {
    if (element.id) return `#${CSS.escape(element.id)}`
    const { localName, parentElement: parent } = element
    if (!parent || element === document.body) return localName
    const alike = [...parent.children].filter((each) => each.localName === localName)
    const place = alike.length > 1 ? `:nth-of-type(${alike.indexOf(element) + 1})` : ''
    return `${selectorOf(parent)} > ${localName}${place}`
  }

  function choose(element) {
    mark(element)
    const picked = {
      url: location.href.slice(0, 2000),
      selector: selectorOf(element).slice(-2000),
      html: element.outerHTML.slice(0, 2000),
    }
    // The screenshot must have the outline.
    requestAnimationFrame(() => requestAnimationFrame(() => resolve(picked)))
  }

  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup'])
    listen(type, (event) => event.stopImmediatePropagation())
  listen('pointermove', (event) => mark(under(event)))
  listen('focusin', ({ target }) => mark(target))
  listen('click', (event) => {
    event.stopImmediatePropagation()
    if (event.isTrusted) choose(under(event))
  })
  listen('keydown', (event) => {
    if (!event.isTrusted || (event.key !== 'Escape' && event.key !== 'Enter')) return
    event.preventDefault()
    event.stopImmediatePropagation()
    if (event.key === 'Escape') globalThis.endPick()
    else choose(document.activeElement ?? document.body)
  })
})
