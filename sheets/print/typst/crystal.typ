// A Class Crystal: its tree, drawn inside a gem, beside what each skill does.
#import "theme.typ": *

#let tree(it, unit) = {
  let cut = it.gem
  let at(point) = (point.at(0) * unit, point.at(1) * unit)
  let shape(points, ..style) = place(polygon(..style, ..points.map(at)))
  let deep = tint(it.hue)
  let facet(light, middle, range) = if look.colour { hsl(it.hue, 78%, middle + light * range) }

  for each in cut.facets {
    shape(each.points, fill: facet(each.light, 64%, 22%), stroke: (paint: shade("#ffffff", rule), thickness: 0.4pt, join: "round"))
  }
  for each in cut.glints { shape(each.points, fill: facet(each.light, 95%, 2.5%), stroke: none) }
  shape(cut.face, stroke: 0.5pt + deep)
  shape(cut.outline, stroke: 1pt + deep)

  for edge in cut.edges {
    let (first, ..rest) = edge.points.map(at)
    place(curve(stroke: (paint: deep, thickness: 2 * unit, join: "round"), curve.move(first), ..rest.map(curve.line)))
  }
  for node in cut.nodes {
    let (x, y, radius) = (node.x * unit, node.y * unit, node.radius * unit)
    let disc(radius, ..style) = place(dx: x - radius, dy: y - radius, circle(radius: radius, ..style))
    disc(radius, fill: white, stroke: 2 * unit + if node.kind == "mastery" { shade("#b8860b", black) } else { deep })
    if node.kind != "skill" { disc(radius - 4 * unit, stroke: 0.7 * unit + deep) }
    if node.slug in it.known {
      if look.colour { disc(radius - 4 * unit, fill: deep, stroke: none) }
      place(dx: x - 9 * unit, dy: y - 9 * unit, check(18 * unit, bright))
    }
    let width = 130 * unit
    let (side, shift) = (start: (left, 0), middle: (center, 0.5), end: (right, 1)).at(node.anchor)
    let (label-x, baseline) = at(node.label)
    if it.blank {
      place(dx: label-x - shift * 76 * unit, dy: baseline + 3 * unit, line(length: 76 * unit, stroke: 0.4pt + deep))
    } else {
      for (n, words) in node.lines.enumerate() {
        place(dx: label-x - shift * width, dy: baseline + (15 * n - 10) * unit, box(
          width: width, align(side, fit(width, 14 * unit, 13 * unit, bold(words))),
        ))
      }
    }
  }
}

#let crystal(it) = {
  masthead(it.name, it.subtitle, emblem: gem(it.hue, size: 42pt), aside: [Class Crystal])
  let unit = calc.min(305pt / it.gem.width, 640pt / it.gem.height)
  grid(
    columns: (315pt, 1fr), column-gutter: gap,
    pad(y: gap, align(center, block(
      width: it.gem.width * unit, height: it.gem.height * unit, breakable: false, align(top + left, tree(it, unit)),
    ))),
    {
      let lines(count) = if it.blank { (ruled(count * 15pt),) }
      set text(size: 9pt)
      show grid.cell: each => if it.blank and each.y > 0 { pad(y: 3pt, each) } else { each }
      if it.facts.len() > 0 { window("Class", symbol: "weapon", fill: tint(it.hue), ..entries(it.facts)) }
      window("Skills", symbol: "crystal", aside: "Tick what you know", fill: tint(it.hue), ..entries(it.rows), ..lines(24))
      small[Each level can buy one skill that is joined to a known one. The mastery comes after all the others.]
    },
  )
  room-for-notes
}
