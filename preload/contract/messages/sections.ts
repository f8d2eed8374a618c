type AllOf<Parts> = (Parts extends unknown ? (part: Parts) => void : never) extends (
  all: infer All,
) => void
  ? { [Key in keyof All]: All[Key] }
  : never

/** Joins the sections of a catalogue. Spreading this many keys would add milliseconds to every start. */
export function fromSections<Sections extends object[]>(...sections: Sections) {
  return Object.assign({}, ...sections) as AllOf<Sections[number]>
}
