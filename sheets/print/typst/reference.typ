// The rules on one page.
#import "theme.typ": *
#import "sheet.typ": statuses

#let reference(it) = {
  set text(size: 9pt)
  let topic(slug) = {
    let found = it.topics.at(slug)
    let extra = if slug == "statuses" {
      (grid.cell(inset: (right: 4pt), stroke: (top: 0.3pt + rule), statuses(it.statuses, none)),)
    } else if slug == "damage" {
      (grid.cell(stroke: (top: 0.3pt + rule), text(size: 7.2pt, it.opposites.map(pair => box(pair.map(term).join(" / "))).join([ #h(6pt)]))),)
    }
    window(found.title, symbol: found.symbol, ..entries(found.rows), ..extra)
  }
  masthead(it.name, "Terra Machina in one page", emblem: icon("book", fill: gilt, size: 26pt), height: 50pt)
  grid(columns: (1fr, 1fr), column-gutter: gap, ..it.columns.map(column => column.map(topic).join()))
}
