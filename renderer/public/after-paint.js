// Starts the app in a page that came with the last screen, once that is painted.
const start = () => import(document.querySelector('script[data-main]').dataset.main)

new PerformanceObserver(start).observe({ type: 'paint', buffered: true })
// A hidden page paints nothing.
setTimeout(start, 300)
