#import "theme.typ": *
#import "cards.typ": cards
#import "crystal.typ": crystal
#import "overview.typ": overview
#import "reference.typ": reference
#import "scenario.typ": scenario
#import "sheet.typ": sheet

#let data = json("data.json")
#let layouts = (
  cards: cards, crystal: crystal, overview: overview, reference: reference, scenario: scenario, sheet: sheet,
)
#let today = datetime.today().display("[day padding:none] [month repr:short] [year]")

#set document(title: data.title)
#set text(font: sans, size: 8.5pt, fill: ink, lang: "en", overhang: false)
#set par(leading: 0.5em, spacing: gap, linebreaks: "simple")
#set block(spacing: gap)
#set page(paper: if look.paper == "a4" { "a4" } else { "us-letter" }, margin: (x: 11mm, top: 11mm, bottom: 15mm))

#for name in data.attach {
  pdf.attach(name, mime-type: "application/json", description: "Import this PDF to restore the character")
}

#for part in data.parts {
  let footer = small(grid(
    columns: (1fr, auto), column-gutter: gap,
    [Terra Machina · #part.name], [Printed #today · #context bold(counter(page).display())],
  ))
  page(footer: footer, footer-descent: 6pt, {
    bookmark(part.name, level: part.depth)
    layouts.at(part.kind)(part)
  })
}
