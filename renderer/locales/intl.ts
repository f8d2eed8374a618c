import i18next from 'i18next'

/** Making a formatter costs far more than using one, and a board has many cards. */
function memoized<Options, Formatter>(
  make: (language: string, options: Options) => Formatter,
): (options: Options) => Formatter {
  const made = new Map<string, Formatter>()
  return (options) => {
    const key = `${i18next.language} ${JSON.stringify(options)}`
    const formatter = made.get(key) ?? make(i18next.language, options)
    made.set(key, formatter)
    return formatter
  }
}

export const numberFormat = memoized(
  (language, options: Intl.NumberFormatOptions) => new Intl.NumberFormat(language, options),
)

export const dateFormat = memoized(
  (language, options: Intl.DateTimeFormatOptions) => new Intl.DateTimeFormat(language, options),
)
