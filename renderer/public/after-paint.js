// Starts the app in a page that came with the last screen, once that is painted.
const start = () => import(document.querySelector('script[data-main]').dataset.main)
// A hidden page paints nothing.
if (document.hidden) start()
else
  new PerformanceObserver((_, observer) => {
    observer.disconnect()
    start()
  }).observe({ type: 'paint', buffered: true })
