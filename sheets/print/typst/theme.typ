// Colours, type and the pieces that every page is built from.
#let look = json("look.json")
#let shapes = json("icons.json")

#let shade(colour, saving) = if look.colour { rgb(colour) } else { saving }
#let ink = shade("#131b45", black)
#let navy = shade("#1d2f86", black)
#let muted = shade("#485382", luma(70))
#let rule = shade("#b9c3e4", luma(180))
#let wash = shade("#eef2fd", none)
#let gold = shade("#7a5200", black)
#let good = shade("#0b6638", black)
#let bad = shade("#ab1c33", black)
// Text and ornaments on a title bar.
#let bright = shade("#ffffff", black)
#let gilt = shade("#ffd977", black)

#let hsl(hue, saturation, lightness) = rgb(color.hsl(hue * 1deg, saturation, lightness))
#let tint(hue) = if look.colour and hue != none { hsl(hue, 80%, 28%) } else { navy }
#let pale(hue) = if look.colour and hue != none { hsl(hue, 85%, 94%) } else { wash }

#let gap = 6pt
#let sans = ("Figtree", "Noto Sans")
#let display = text.with(font: ("Marcellus", "Noto Sans"))
#let bold = text.with(weight: 700)
#let small = text.with(size: 7pt, fill: muted)
#let eyebrow(words, fill: muted) = bold(size: 6.5pt, fill: fill, tracking: 0.5pt, upper(words))
#let capital(word) = upper(word.first()) + word.slice(1)

#let drawing(side, body, size) = box(baseline: size / 2 - 0.35em, image(
  bytes("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 " + side + " " + side + "'>" + body + "</svg>"),
  format: "svg", width: size, height: size,
))

#let icon(name, fill: navy, size: 9pt) = drawing(
  "24",
  "<g fill='none' stroke-width='2' stroke-linecap='round' stroke-linejoin='round' stroke='"
    + rgb(fill).to-hex() + "'>" + shapes.at(name) + "</g>",
  size,
)

#let gem(hue, size: 11pt) = drawing("48", if look.colour and hue != none {
  let facets = (
    "M24 1 42 14v20L24 47 6 34V14z": 54%, "M24 1 6 14l9 5 9-7z": 84%, "m24 1 18 13-9 5-9-7z": 72%,
    "M6 14v20l9-5V19z": 66%, "m24 12 9 7-18 10V19z": 63%, "M42 14v20l-9-5V19z": 44%,
    "m6 34 18 13V36l-9-7z": 40%, "M42 34 24 47V36l9-7z": 30%,
    "m15 13 1.3 4.7L21 19l-4.7 1.3L15 25l-1.3-4.7L9 19l4.7-1.3z": 100%,
  )
  for (path, light) in facets { "<path d='" + path + "' fill='" + hsl(hue, 82%, light).to-hex() + "'/>" }
} else {
  ("<path fill='#fff' stroke='#222' stroke-linejoin='round' d='M24 1 42 14v20L24 47 6 34V14z"
    + "M24 12l9 7v10l-9 7-9-7V19zM24 1v11M42 14l-9 5M42 34l-9-5M24 47V36M6 34l9-5M6 14l9 5'/>")
}, size)

// A status, an element or a stat.
#let term(name) = {
  let colour = tint(look.hues.at(name))
  box[#icon(name, fill: colour, size: 8pt) #bold(fill: colour, capital(name))]
}

#let check(size, paint) = curve(
  stroke: (paint: paint, thickness: size / 6, cap: "round", join: "round"),
  curve.move((size * 0.2, size * 0.5)), curve.line((size * 0.42, size * 0.76)), curve.line((size * 0.84, size * 0.22)),
)

#let tick(on, size: 7pt) = box(
  width: size, height: size, baseline: 0.5pt, radius: 1.5pt, stroke: 0.6pt + ink, fill: white,
  if on { place(top + left, check(size, ink)) },
)

// Shrinks text until it fits a box of a fixed size.
#let fit(width, height, size, body) = context {
  let fits(size) = {
    let room = measure(text(size: size, body), width: width)
    room.height <= height and room.width <= width
  }
  let size = size
  while size > 3pt and not fits(size) { size *= 0.9 }
  block(width: width, text(size: size, body))
}

// The size at which a figure takes no more room than `digits` digits do.
#let squeezed(size, digits, figure) = size * calc.min(1, digits / figure.len())

#let ruled(height) = block(width: 100%, height: height, breakable: false, layout(room => curve(
  stroke: 0.4pt + rule,
  ..range(calc.floor(height / 15pt)).map(n => 12pt + n * 15pt).map(y => (curve.move((0pt, y)), curve.line((room.width, y)))).flatten(),
)))

#let frame = block.with(width: 100%, stroke: 0.8pt + navy, radius: 5pt)

#let title-bar(title, symbol: none, aside: none, fill: navy) = block(
  width: 100%, inset: (x: 6pt, y: 4.5pt), radius: (top: 5pt),
  fill: if look.colour { fill }, stroke: if not look.colour { (bottom: 0.5pt) },
  {
    if symbol != none { icon(symbol, fill: gilt); h(4pt) }
    display(size: 10.5pt, fill: bright, title)
    if aside != none { h(1fr); text(size: 7pt, fill: bright, aside) }
  },
)

// Rows under a title, which comes again on each page that they flow onto.
#let window(title, symbol: none, aside: none, fill: navy, ..rows) = frame(inset: (bottom: 2pt), grid(
  columns: 100%, inset: (_, y) => if y > 0 { (x: 6pt, y: 3.4pt) } else { 0pt },
  grid.header(title-bar(title, symbol: symbol, aside: aside, fill: fill)),
  ..rows.pos(),
))

// Keeps something on one page, unless it would fill much of one.
#let whole(body) = layout(room => block(breakable: measure(body, width: room.width).height > 250pt, body))

#let entry(row) = {
  if row.at("ticked", default: none) != none { tick(row.ticked); h(3pt) }
  bold(row.name)
  if row.tag != "" { h(4pt); bold(fill: shade("#1f55c4", black), row.tag) }
  h(3pt)
  text(size: 0.92em, " " + row.text)
  // Room to count each enemy's HP down.
  for _ in range(row.at("boxes", default: 0)) [ #box(width: 56pt, height: 12pt, baseline: 3pt, radius: 2pt, stroke: 0.5pt + rule)]
}

#let entries(rows) = rows.map(row => grid.cell(breakable: false, stroke: (top: 0.3pt + rule), entry(row)))

#let subtitle(name, hue) = grid.header(level: 2, repeat: false, grid.cell(fill: pale(hue), stroke: (x: 0.8pt + navy), {
  if hue != none { gem(hue); h(3pt) }
  display(size: 9.5pt, fill: tint(hue), name)
}))

#let bookmark(title, level: 1) = place(hide(heading(level: level, title)))

// The deep blue window at the top of a page.
#let masthead(title, subtitle, emblem: none, aside: none, height: 56pt) = block(
  width: 100%, height: height, radius: 7pt, inset: 2.2pt, stroke: 0.8pt + navy,
  fill: if look.colour { gradient.linear(rgb("#27409f"), rgb("#101a54"), angle: 90deg, space: rgb) },
  block(
    width: 100%, height: 100%, radius: 5pt, inset: (x: 8pt), stroke: 0.6pt + shade("#b9c6f2", rule),
    grid(
      columns: (auto, 1fr, auto), rows: 100%, align: horizon,
      if emblem != none { pad(right: 9pt, emblem) },
      layout(room => stack(
        spacing: 7pt,
        fit(room.width, height - 32pt, 22pt, display(fill: bright, title)),
        fit(room.width, 14pt, 9.5pt, text(fill: gilt, subtitle)),
      )),
      if aside != none { pad(left: 8pt, text(fill: bright, aside)) },
    ),
  ),
)

// Ruled lines over whatever is left of the last page.
#let room-for-notes = block(height: 1fr, width: 100%, layout(room => {
  if room.height > 40pt {
    frame(height: 100%, stack(title-bar("Pencil notes", symbol: "edit"), pad(x: 6pt, top: 4pt, ruled(room.height - 24pt))))
  }
}))
