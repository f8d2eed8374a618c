import { z } from 'zod'
import { create } from 'zustand'
import type { Image } from '#contract/fleet'
import { createUnsavedInputStore } from '../ui/forms/unsaved-input-store'

/** What is typed and not yet sent, by its box. It outlasts the box, a reload and the window. */
const texts = createUnsavedInputStore('unsent', z.string())

/** Too large for the browser's storage, so a reload drops them. */
const useImages = create<Record<string, Image[] | undefined>>(() => ({}))

const NO_IMAGES: Image[] = []

export interface UnsentMessage {
  text: string
  images: Image[]
}

export function useMessage(box: string): UnsentMessage {
  const text = texts.useEntry(box) ?? ''
  const images = useImages((all) => all[box]) ?? NO_IMAGES
  return { text, images }
}

export function getImages(box: string): Image[] {
  return useImages.getState()[box] ?? NO_IMAGES
}

export function setText(box: string, text: string): void {
  texts.set(box, text || undefined)
}

export function setImages(box: string, images: Image[]): void {
  useImages.setState({ [box]: images })
}

/** Whatever was added while the message was on its way stays in the box. */
export function forgetSent(box: string, sent: UnsentMessage): void {
  const text = texts.get(box) ?? ''
  if (text.startsWith(sent.text)) setText(box, text.slice(sent.text.length))
  const unsent = getImages(box).filter((image) => !sent.images.includes(image))
  setImages(box, unsent)
}

/** Puts text back in a box, after what is there. */
export function appendText(box: string, text: string): void {
  const present = texts.get(box)
  setText(box, present ? `${present}\n${text}` : text)
}
