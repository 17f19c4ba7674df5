// Cut-out cards, nine to a page, and the figures of a monster.
#import "theme.typ": *

#let (width, height, margin) = (62mm, 83mm, 1.6mm)
#let (inner, head-height) = (width - 2 * margin - 14pt, 38pt)
#let body-height = height - 2 * margin - head-height - 32pt

#let details(card) = {
  if card.figures.len() > 0 {
    grid(
      columns: card.figures.map(_ => 1fr), align: center, inset: 4pt, fill: wash, stroke: 0.4pt + rule,
      ..card.figures.map(((name, value)) => stack(spacing: 4pt, eyebrow(name), bold(size: 13pt, str(value)))),
    )
  }
  for (label, names) in card.terms { block({ eyebrow(label); h(3pt); names.map(term).join([ ]) }) }
  for row in card.rows { block(entry(row)) }
  if card.text != "" { block(card.text) }
}

#let picture(card, size) = if card.symbol == "crystal" { gem(card.hue, size: size) } else {
  circle(
    radius: size / 2, inset: 0pt, fill: pale(card.hue), stroke: 0.6pt + tint(card.hue),
    place(center + horizon, block(icon(card.symbol, fill: tint(card.hue), size: size * 0.56))),
  )
}

#let face(card, size) = frame(height: 100%, stroke: 0.9pt + tint(card.hue), {
  block(
    width: 100%, height: head-height, inset: (x: 7pt), radius: (top: 5pt), below: 0pt,
    fill: if look.colour { tint(card.hue) }, stroke: (bottom: 0.5pt + tint(card.hue)),
    grid(
      columns: (20pt, 1fr), rows: 100%, align: horizon,
      icon(card.symbol, fill: gilt, size: 15pt),
      fit(inner - 20pt, head-height - 10pt, 13pt, display(fill: bright, card.name)),
    ),
  )
  let words = text(size: size, details(card))
  // A picture takes whatever room the words leave.
  let room = calc.min(84pt, body-height - measure(words, width: inner).height - 20pt)
  pad(7pt, {
    if room > 30pt { pad(y: 5pt, align(center, picture(card, room))) }
    words
  })
  place(bottom, block(
    width: 100%, height: 19pt, inset: (x: 7pt), radius: (bottom: 5pt), fill: pale(card.hue), stroke: (rest: 0.9pt + tint(card.hue), top: 0.3pt + rule),
    grid(
      columns: (1fr, auto), rows: 100%, column-gutter: 4pt, align: horizon,
      layout(room => fit(room.width, 14pt, 7.5pt, text(fill: muted, card.caption))),
      bold(size: 9.5pt, fill: tint(card.hue), card.tag),
    ),
  ))
})

// A card as a window, which is as long as it needs to be.
#let spread(card) = window(
  card.name, symbol: card.symbol, aside: card.tag, fill: tint(card.hue),
  { details(card); if card.caption != "" { block(small(card.caption)) } },
)

#let cards(deck) = context {
  let sized = deck.cards.map(card => (card, (10.5pt, 9pt, 8pt, 7pt, 6.2pt).find(size => (
    measure(text(size: size, details(card)), width: inner).height <= body-height
  ))))
  align(center, grid(
    columns: (width,) * 3, rows: height, inset: margin, align: left,
    stroke: (paint: luma(150), thickness: 0.3pt, dash: "dashed"),
    ..sized.filter(((_, size)) => size != none).map(pair => face(..pair)),
  ))
  for (card, size) in sized { if size == none { spread(card) } }
}
