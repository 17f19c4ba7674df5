// The whole party at a glance, for the GM.
#import "theme.typ": *
#import "sheet.typ": aids, gauge

#let member(who) = {
  let pool(value, most, colour) = stack(
    spacing: 4pt, { bold(size: 11pt, str(value)); small[ \/ #most] }, gauge(value, most, colour),
  )
  (
    grid(
      columns: (22pt, 1fr), align: horizon,
      if who.hues.len() > 0 { gem(who.hues.first(), size: 17pt) } else { icon("ally", size: 14pt) },
      layout(room => stack(spacing: 4pt, fit(room.width, 18pt, 11pt, display(who.name)), small(who.role))),
    ),
    pool(who.hp, who.max_hp, shade("#14884c", black)),
    pool(who.sp, who.max_sp, shade("#2466d6", black)),
    bold(str(who.armor)),
    if not who.ally { str(who.xp) },
    text(size: squeezed(8.5pt, 7, who.bux), who.bux),
    str(who.power),
    { text(size: 7.5pt, who.weapon); for status in who.suffers [ #term(status)] },
  )
}

#let chart(breakable: true, ..cells) = frame(clip: true, breakable: breakable, grid(
  inset: (x: 4pt, y: 4pt), stroke: (_, y) => if y > 0 { (top: 0.3pt + rule) }, ..cells,
))

#let overview(it) = {
  masthead(it.campaign, it.subtitle, emblem: icon("party", fill: gilt, size: 30pt), aside: [Party overview], height: 52pt)
  chart(
    columns: (2.1fr, 50pt, 50pt, 35pt, 26pt, 42pt, 35pt, 1.4fr),
    align: (x, _) => horizon + if x in (0, 7) { left } else { center },
    fill: (_, y) => if y == 0 { wash },
    grid.header(..("Name", "HP", "SP", "Armor", "XP", "Bux", "Power", "Weapon and statuses").map(eyebrow)),
    ..it.members.map(member).flatten().map(grid.cell.with(breakable: false)),
  )
  let stats = it.members.first().stats
  chart(
    breakable: it.members.len() > 36,
    columns: (1fr,) + (37pt,) * 12,
    align: (x, _) => horizon + if x == 0 { left } else { center },
    inset: (x, _) => (x: if x == 0 { 4pt } else { 0pt }, y: 3.4pt),
    fill: (x, _) => if x > 0 { pale(look.hues.at(stats.at(calc.quo(x - 1, 3)).name)) },
    grid.header(
      [], ..stats.map(stat => grid.cell(colspan: 3, term(stat.name))),
      eyebrow("Skills"), ..stats.map(stat => stat.skills).flatten().map(skill => text(size: 6.2pt, skill.name)),
    ),
    ..it.members.map(who => (
      layout(room => fit(room.width, 12pt, 8.5pt, who.name)),
      ..who.stats.map(stat => stat.skills).flatten().map(skill => if skill.tag == "+0" { text(fill: muted, skill.tag) } else { bold(skill.tag) }),
    )).flatten(),
  )
  if it.rows.len() > 0 { window("At this table", symbol: "party", ..entries(it.rows)) }
  // A large party leaves no room for reminders, which every sheet has too.
  block(height: 1fr, layout(room => if room.height > 130pt {
    block(height: 100%, { aids(it.statuses, none, it.outcomes, false); room-for-notes })
  }))
}
