/** Agents on one subject differ only in the number at the end of a long name. */
const NUMBERED = /^(.{14,})(-\d+)$/

/** A name that is cut short before its number. */
export function TaskName({ id }: { id: string }) {
  const [, start, number] = NUMBERED.exec(id) ?? []
  if (!number) return id
  return (
    <span className="numbered-name">
      <span className="truncate">{start}</span>
      {number}
    </span>
  )
}
