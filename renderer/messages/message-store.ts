import { z } from 'zod'
import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import type { Image } from '#contract/fleet'
import { ignoringQuotaErrors } from '../ui/lenient-storage'

const textsSchema = z.record(z.string(), z.string().optional())

/** What is typed and not yet sent, by its box. It outlasts the box, a reload and the window. */
const useTexts = create<z.infer<typeof textsSchema>>()(
  persist(() => ({}), {
    name: 'unsent',
    storage: createJSONStorage(() => ignoringQuotaErrors(localStorage)),
    merge: (stored, current) => textsSchema.safeParse(stored).data ?? current,
  }),
)

/** Too large for the browser's storage, so a reload drops them. */
const useImages = create<Record<string, Image[] | undefined>>(() => ({}))

const NO_IMAGES: Image[] = []

export interface Message {
  text: string
  images: Image[]
}

export function boxId(...parts: string[]): string {
  return JSON.stringify(parts)
}

export function useMessage(box: string): Message {
  const text = useTexts((all) => all[box]) ?? ''
  const images = useImages((all) => all[box]) ?? NO_IMAGES
  return { text, images }
}

export function getImages(box: string): Image[] {
  return useImages.getState()[box] ?? NO_IMAGES
}

export function setText(box: string, text: string): void {
  useTexts.setState({ [box]: text || undefined })
}

export function setImages(box: string, images: Image[]): void {
  useImages.setState({ [box]: images })
}

/** Whatever was added while the message was on its way stays in the box. */
export function forgetSent(box: string, sent: Message): void {
  const text = useTexts.getState()[box] ?? ''
  if (text.startsWith(sent.text)) setText(box, text.slice(sent.text.length))
  const unsent = getImages(box).filter((image) => !sent.images.includes(image))
  setImages(box, unsent)
}

/** Puts text back in a box, after what is there. */
export function appendText(box: string, text: string): void {
  const present = useTexts.getState()[box]
  setText(box, present ? `${present}\n${text}` : text)
}
