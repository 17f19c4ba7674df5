// The sheet of a character or an ally, filled in or blank.
#import "theme.typ": *

#let emblem(who, size: 40pt) = {
  if who.portrait != none {
    box(radius: 4pt, clip: true, stroke: 0.8pt + gilt, image(who.portrait, width: size, alt: "Portrait"))
  } else if who.hues.len() > 0 {
    gem(who.hues.first(), size: size)
  } else {
    icon("ally", fill: gilt, size: size * 0.8)
  }
}

#let write-in(label) = box(width: 100%, height: 100%, stroke: (bottom: 0.4pt + rule), inset: (top: 2pt), eyebrow(label))

#let blank-head(who) = frame(height: 66pt, inset: 8pt, grid(
  columns: (auto, 3fr, 2fr), rows: (1fr, 1fr), column-gutter: 10pt, row-gutter: 3pt,
  grid.cell(rowspan: 2, align: horizon + center, stack(spacing: 5pt, gem(220, size: 34pt), display(fill: navy, who.name))),
  write-in("Name"), write-in("Player"),
  ..if who.ally { ("Ally of", "Description") } else { ("Class Crystals", "Level") }.map(write-in),
))

#let head(who) = grid(
  columns: (1fr, auto),
  masthead(
    who.name, who.role, height: 66pt, emblem: emblem(who, size: 50pt),
    aside: who.hues.slice(if who.portrait == none { calc.min(1, who.hues.len()) } else { 0 }).map(gem.with(size: 24pt)).join(),
  ),
  if who.qr != none {
    pad(left: 10pt, link(who.qr.url, stack(
      spacing: 5pt,
      image(who.qr.file, width: 57pt, alt: "QR code of the catch-up form"),
      box(width: 57pt, align(center, text(size: 6pt, fill: muted, "Scan to catch up"))),
    )))
  },
)

#let gauge(value, most, colour) = block(width: 100%, height: 4.5pt, radius: 2pt, stroke: 0.5pt + colour, {
  if value != none and value > 0 {
    block(width: calc.min(100%, 100% * value / most), height: 100%, radius: 2pt, fill: if look.colour { colour } else { rule })
  }
})

// A printed figure over boxes for what it becomes during play.
#let tally(name, symbol, colour, figure, under, boxes) = frame(inset: 5pt, stack(
  spacing: 4pt,
  block(height: 13pt, width: 100%, align(horizon, {
    icon(symbol, fill: colour); h(3pt); eyebrow(name, fill: colour); h(1fr); figure
  })),
  block(height: 5pt, width: 100%, under),
  grid(columns: (1fr,) * boxes, rows: (16pt, 16pt), stroke: 0.4pt + rule),
))

#let big(value) = if value != none { bold(size: squeezed(15pt, 5, str(value)), str(value)) }

#let pool(name, colour, value, most) = tally(
  name, name, colour,
  { big(value); text(fill: muted, if most == none [\/ #h(22pt) #box()] else [ \/ #most]) },
  gauge(value, most, colour), 6,
)

#let vitals(who) = {
  let hint = text.with(size: 6pt, fill: muted)
  let counters = (
    pool("hp", shade("#14884c", black), who.hp, who.max_hp),
    pool("sp", shade("#2466d6", black), who.sp, who.max_sp),
    ..if not who.ally {
      (tally("XP", "xp", gold, big(who.xp), hint[+1 on a Fail. #who.xp_per_level buy a level.], 4),)
    },
    tally("Bux", "bux", gold, big(who.bux), none, 2),
    tally("Armor", "armor", navy, big(who.armor), hint[Comes off each hit.], 2),
  )
  let widths = (6fr, 6fr) + if not who.ally { (4fr,) } + (3.8fr, 3.2fr)
  grid(columns: widths, column-gutter: gap, ..counters)
}

#let slot = box(width: 24pt, height: 13pt, baseline: 3pt, radius: 2pt, stroke: 0.5pt + muted, fill: white)

#let stat-head(stat) = {
  let colour = tint(look.hues.at(stat.name))
  icon(stat.name, fill: colour, size: 11pt); h(4pt)
  display(size: 12pt, fill: colour, capital(stat.name)); h(1fr)
  if stat.value == none { slot } else { bold(size: 13pt, fill: colour, str(stat.value)) }
}

#let stats(who) = frame(clip: true, grid(
  columns: (1fr,) * 4, inset: (x: 7pt, y: if who.blank and not who.ally { 2.5pt } else { 4.5pt }),
  stroke: (x, y) => (left: if x > 0 { 0.5pt + navy }, top: if y > 0 { 0.3pt + rule }),
  ..who.stats.map(stat => grid.cell(fill: pale(look.hues.at(stat.name)), inset: (x: 7pt, y: 5pt), stat-head(stat))),
  ..array.zip(..who.stats.map(stat => stat.skills)).flatten().map(skill => {
    text(size: 9.5pt, skill.name)
    if who.blank { if not who.ally { h(1fr); slot } } else { h(1fr); bold(size: 11pt, skill.tag) }
    if skill.text != "" { linebreak(); small(skill.text) }
  }),
))

#let statuses(rules, suffers) = grid(
  columns: (auto, auto, 1fr), inset: (left: 6pt, y: 3.4pt), align: horizon,
  stroke: (_, y) => if y > 0 { (top: 0.3pt + rule) },
  ..rules.map(status => (
    { if suffers != none { tick(status.name in suffers); h(4pt) }; term(status.name) },
    small(status.check),
    text(size: 7.5pt, capital(status.effect)),
  )).flatten(),
)

#let outcomes(rows, ally) = grid(
  columns: (auto, 1fr), inset: (left: 6pt, right: 3pt, y: 3.1pt), column-gutter: -2pt,
  stroke: (_, y) => if y > 0 { (top: 0.3pt + rule) },
  ..rows.zip((good, gold, bad)).enumerate().map(((n, ((span, name, meaning), colour))) => (
    bold(fill: colour, span),
    { bold(fill: colour, name); text(size: 7.5pt, " " + meaning + if n == 2 and not ally { " Gain 1 XP." }) },
  )).flatten(),
  grid.cell(colspan: 2, text(size: 7.5pt)[
    *20* on the die is a Breakthrough, and *1* a Catastrophe.
    *Epic:* keep the higher of two d20s. *Tragic:* the lower.
  ]),
  grid.cell(colspan: 2, text(size: 7.5pt, if ally [*At 0 HP* an ally dies.] else [
    *At 0 HP,* roll Willpower each turn to get up with d8+1 HP. A Minor Success costs a skill, a Fail 1 SP.
  ])),
)

#let aids(status-rules, suffers, outcome-rows, ally) = {
  let pane(body) = frame(height: 128pt, body)
  grid(
    columns: (1.62fr, 1fr), column-gutter: gap,
    pane(stack(
      title-bar("Statuses", symbol: "poison", aside: "Check each turn: a Success ends it, and on a Fail…"),
      statuses(status-rules, suffers),
    )),
    pane(stack(
      title-bar("Outcomes", symbol: "dice", aside: if ally { "d20 + stat" } else { "d20 + skill" }),
      outcomes(outcome-rows, ally),
    )),
  )
}

#let lists(who) = {
  let rows = who.groups.map(group => (subtitle(group.name, group.hue), ..entries(group.rows))).flatten()
  let lines(height) = if height != none { (ruled(height),) }
  let skills(spare) = window(if who.ally { "Custom skills" } else { "Skills" }, symbol: "crystal", ..rows, ..lines(spare))
  let gear(spare) = {
    let (some, most) = if spare == none { (none, none) } else { (spare * 0.35, spare * 0.65) }
    window("Weapons and armor", symbol: "weapon", aside: "Tick what is equipped", ..entries(who.arms), ..lines(some))
    window("Items", symbol: "item", ..entries(who.items), ..lines(most))
  }
  let sides = grid.with(columns: (1fr, 1fr), column-gutter: gap)
  // Short lists are ruled for the pencil, down to the same depth. Long ones save the room.
  if calc.max(rows.len(), who.arms.len() + who.items.len()) > 16 { return sides(skills(none), gear(none)) }
  layout(room => {
    let (one, other) = (skills, gear).map(side => measure(side(0pt), width: (room.width - gap) / 2).height)
    let depth = calc.max(if who.blank { 260pt } else { 220pt }, one + 15pt, other + 45pt)
    if depth > 340pt { sides(skills(none), gear(none)) } else { sides(skills(depth - one), gear(depth - other)) }
  })
}

#let sheet(who) = {
  if who.blank { blank-head(who) } else { head(who) }
  vitals(who)
  stats(who)
  aids(who.statuses, who.suffers, who.outcomes, who.ally)
  lists(who)
  for (title, words) in who.writing { window(title, symbol: "notes", words) }
  room-for-notes
}
