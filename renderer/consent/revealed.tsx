import { reveal, type Piece } from './reveal'
import './consent.css'

/** A command in which every character shows, spaces included. */
export function Revealed({ value }: { value: string }) {
  return reveal(value).map(drawPiece)
}

/** The same for text of many lines, whose spaces, tabs and line breaks stay what they are. */
export function RevealedText({ value }: { value: string }) {
  return reveal(value, { keepsLayout: true }).map(drawPiece)
}

function drawPiece({ kind, text }: Piece, index: number) {
  return (
    <span key={index} data-piece={kind}>
      {text}
    </span>
  )
}
