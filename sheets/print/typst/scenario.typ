// A scenario for the GM: its map, its areas, and the monsters in them.
#import "theme.typ": *
#import "cards.typ": spread

// One band of the map. A tall map continues on further pages.
#let band(map, areas, (start, end), unit) = block(
  width: map.width * unit, height: (end - start) * unit, clip: true, breakable: false,
  align(top + left, {
    let at(point) = (point.at(0) * unit, (point.at(1) - start) * unit)
    let (width, height) = map.box.map(side => side * unit)
    for passage in map.passages {
      place(curve(
        stroke: (paint: navy, thickness: 1.6pt, dash: if passage.secret { "dashed" }),
        curve.move(at(passage.start)), curve.line(at(passage.end)),
      ))
    }
    for area in areas.filter(area => start < area.centre.at(1) and area.centre.at(1) < end) {
      let (x, y) = at(area.centre)
      let colour = if area.safe { good } else { bad }
      place(dx: x - width / 2, dy: y - height / 2, block(
        width: width, height: height, inset: 5pt, radius: if area.safe { 10pt } else { 1pt }, stroke: 1.3pt + colour,
        fill: if look.colour { pale(area.hue) } else { white },
        align(center + horizon, stack(
          spacing: 5pt,
          fit(width - 10pt, height - 23pt, 10.5pt, display(area.name)),
          area.symbols.map(icon.with(fill: colour, size: 8pt)).join(h(3pt)),
        )),
      ))
    }
  }),
)

#let passages(texts) = texts.map(((label, words)) => grid.cell(stroke: (top: 0.3pt + rule), { eyebrow(label); [ ]; h(3pt); words }))

#let scenario(it) = {
  masthead(it.name, it.subtitle, emblem: icon("map", fill: gilt, size: 30pt), aside: [For the GM])
  if it.texts.len() > 0 { window("Scenario", symbol: "flag", ..passages(it.texts)) }
  if it.areas.len() > 0 {
    for cut in it.map.bands { align(center, band(it.map, it.areas, cut, it.map.unit * 1pt)) }
    let key = (town: "lodging", rest: "safe", warning: "dangerous", fight: "encounter", gift: "treasure")
    align(center, small({
      for (symbol, meaning) in key [#icon(symbol, size: 8pt) #meaning #h(8pt)]
      [#box(baseline: -2pt, line(length: 16pt, stroke: (paint: navy, dash: "dashed"))) secret passage]
    }))
  }
  for area in it.areas {
    whole(window(area.name, symbol: area.symbols.first(), aside: area.nature, fill: tint(area.hue), bookmark(area.name, level: 2) + small(area.exits), ..passages(area.texts), ..entries(area.rows)))
  }
  for encounter in it.encounters {
    whole(window(encounter.name, symbol: "fight", aside: encounter.balance, bookmark(encounter.name, level: 2) + small(encounter.place), ..passages(encounter.texts), ..entries(encounter.rows)))
  }
  // A monster stays in one piece, unless it says enough to fill a page.
  grid(columns: (1fr, 1fr), gutter: gap, ..it.monsters.map(card => grid.cell(breakable: json.encode(card, pretty: false).len() > 2500, spread(card))))
}
