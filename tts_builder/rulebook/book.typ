// The rulebook. All that it shows comes from book.json as data, and is never evaluated.
#let book = json("book.json")
#let accent = rgb(book.color)
#let wash = accent.lighten(92%)
#let hairline = 0.5pt + accent.lighten(60%)
#let (page-width, page-height) = book.page.map(side => side * 1mm)
#let margin = book.margin * 1mm
#let size = book.size * 1mm

#let letters(run) = {
  set text(
    font: run.font,
    fill: rgb(run.color),
    size: run.scale * 1em,
    baseline: -run.rise * 1em,
    features: run.features,
  )
  set text(stroke: run.embolden * size + rgb(run.color)) if run.embolden > 0
  let body = if "slant" in run {
    for word in run.words {
      if word.trim() == "" { word } else { box(skew(ax: -calc.atan(run.slant), word)) }
    }
  } else { run.text }
  if run.underline { body = underline(body) }
  if run.strike { body = strike(body) }
  body
}

// An icon is centred on the capitals, and does not push the lines apart.
#let icon(run) = {
  let height = calc.max(0.7, run.height - 0.6) * 1em
  box(width: (run.width + 0.14) * 1em, height: height, baseline: height / 2 - 0.35em, place(
    center + horizon,
    image(run.file, width: run.width * 1em, height: run.height * 1em, fit: "stretch"),
  ))
}

#let words(runs) = for run in runs {
  let body = if "break" in run { linebreak() } else if "file" in run { icon(run) } else {
    letters(run)
  }
  let marked = underline(stroke: hairline, offset: 0.18em, body)
  if "url" in run { link(run.url, marked) } else if "anchor" in run {
    context {
      let targets = query(metadata.where(value: run.anchor))
      if targets == () { body } else { link(targets.first().location(), marked) }
    }
  } else { body }
}

#let plate(one, scale: 1) = image(
  one.file,
  width: one.width * scale * 1mm,
  height: one.height * scale * 1mm,
  fit: "stretch",
)

#let captioned(one, scale: 1) = block(width: one.width * scale * 1mm, breakable: false, {
  plate(one, scale: scale)
  if one.caption != () {
    set text(size: 0.82em)
    set par(leading: 0.5em, justify: false)
    block(above: 0.8em, width: 100%, align(center, words(one.caption)))
  }
})

// Pictures side by side. They shrink a little to share one row, and else take more rows.
#let gallery(figures) = layout(room => {
  let gap = 3mm
  let total = figures.map(one => one.width * 1mm).sum()
  let fit = (room.width - gap * (figures.len() - 1)) / total
  let widest = calc.max(..figures.map(one => one.width * 1mm))
  let scale = calc.min(1, if fit > 0.7 { fit } else { room.width / widest })
  let (rows, used) = (((),), -gap)
  for one in figures {
    used += one.width * scale * 1mm + gap
    if used > room.width + 0.01mm and rows.last() != () {
      rows.push(())
      used = one.width * scale * 1mm
    }
    rows.last().push(captioned(one, scale: scale))
  }
  for row in rows {
    block(width: 100%, spacing: gap, align(center, grid(columns: row.len(), gutter: gap, ..row)))
  }
})

// Pieces that overlap as far as they must to fit.
#let fan(pieces, width) = if pieces != () {
  let widest = calc.max(..pieces.map(one => one.width)) * 1mm
  let step = calc.min(widest + 1mm, (width - widest) / calc.max(pieces.len() - 1, 1))
  let tallest = calc.max(..pieces.map(one => one.height)) * 1mm
  box(width: widest + step * (pieces.len() - 1), height: tallest, {
    for (number, one) in pieces.enumerate().rev() { place(horizon + left, dx: number * step, plate(one)) }
  })
}

#let inventory(components) = layout(room => {
  let columns = calc.max(1, calc.floor(room.width / 38mm))
  set par(leading: 0.5em, justify: false)
  for row in components.chunks(columns) {
    block(breakable: false, spacing: 1.3em, grid(
      columns: (1fr,) * columns,
      column-gutter: 3mm,
      row-gutter: 0.8em,
      align: (_, y) => center + if y == 0 { bottom } else { top },
      ..row.enumerate().map(((x, one)) => grid.cell(x: x, y: 0, fan(one.pieces, room.width / columns - 4mm))),
      ..row.enumerate().map(((x, one)) => grid.cell(x: x, y: 1, {
        text(size: 0.92em, words(one.title) + h(0.45em) + box(words(one.count)))
        if one.items != () {
          block(above: 0.6em, text(size: 0.74em, one.items.map(words).join(linebreak())))
        }
      })),
    ))
  }
})

#let passage(one, is-nested: false) = {
  let within(holder) = for child in holder.children { passage(child, is-nested: true) }
  if one.kind == "heading" {
    heading(level: one.number, outlined: not is-nested, words(one.runs))
    metadata(one.anchor)
  } else if one.kind in ("paragraph", "cell") {
    let figures = one.figures.filter(figure => "file" in figure)
    for figure in one.figures.filter(figure => "components" in figure) {
      inventory(figure.components)
    }
    let width = figures.map(figure => figure.width * 1mm + 3mm).sum(default: 0mm)
    if figures == () {
      if one.kind == "cell" { words(one.runs) } else {
        block(sticky: one.sticky and not is-nested, width: 100%, par(words(one.runs)))
      }
    } else if one.kind == "cell" {
      stack(spacing: 0.6em, stack(dir: ltr, spacing: 1.5mm, ..figures.map(captioned)), ..if one.runs != () { (words(one.runs),) })
    } else if one.runs != () and width < (page-width - 2 * margin) * 0.55 {
      block(breakable: false, grid(
        columns: (auto,) * figures.len() + (1fr,),
        gutter: 3.5mm,
        align: horizon,
        ..figures.map(captioned),
        words(one.runs),
      ))
    } else {
      block(spacing: 1.3em, gallery(figures))
      if one.runs != () { par(words(one.runs)) }
    }
  } else if one.kind == "list" {
    let entries = one.children.map(within)
    if one.number == none { list(..entries) } else { enum(start: one.number, ..entries) }
  } else if one.kind == "quote" {
    let inside = block.with(width: 100%, fill: wash, inset: 0.9em, stroke: (left: 2pt + accent))
    // A short note stays on one page.
    layout(room => {
      let height = measure(inside(within(one)), width: room.width).height
      inside(breakable: height > page-height / 4, within(one))
    })
  } else if one.kind == "code" {
    block(width: 100%, fill: wash, inset: 0.8em, text(size: 0.85em, words(one.runs)))
  } else if one.kind == "table" {
    let (head, ..rows) = one.rows
    let sides = (left: left, center: center, right: right)
    let body = table(
      columns: head.len(),
      align: head.map(cell => sides.at(cell.align, default: start) + horizon),
      ..if head.any(cell => cell.runs + cell.figures != ()) {
        (table.header(..head.map(cell => table.cell(fill: wash, passage(cell)))),)
      },
      ..rows.flatten().map(passage),
    )
    layout(room => block(breakable: measure(body, width: room.width).height > page-height * 0.4, body))
  } else {
    line(length: 100%, stroke: hairline)
  }
}

#set document(title: book.title, description: book.subject, date: none)
#set page(width: page-width, height: page-height, margin: (x: margin, top: margin, bottom: 1.2 * margin))
#set text(
  font: book.marks,
  fallback: false,
  size: size,
  lang: book.language,
  region: book.region,
  top-edge: 0.7em,
  hyphenate: false,
)
#set par(
  leading: (book.line_height - 0.7) * 1em,
  spacing: book.line_height * 1em,
  justify: book.language in ("ja", "zh"),
)
#set list(marker: ([•], [–]).map(text.with(fill: accent)), spacing: book.line_height * 0.72em)
#set enum(numbering: number => text(fill: accent)[#number.], spacing: book.line_height * 0.72em)
#set table(stroke: (x: none, y: hairline), inset: (x: 0.55em, y: 0.6em))
#set table.cell(breakable: false)
#show table: set par(justify: false, leading: (book.line_height - 0.8) * 1em)
#show table: set text(size: 0.94em)
#show heading: it => {
  set par(justify: false)
  set text(size: size * (1.55, 1.15, 1).at(calc.min(it.level, 3) - 1))
  if it.level > 1 { block(above: 1.55em, below: 0.85em, sticky: true, it.body) } else {
    let rule = (bottom: 0.9pt + accent)
    block(width: 100%, above: 1.5em, below: 0.8em, inset: (bottom: 0.35em), stroke: rule, sticky: true, it.body)
  }
}
#show outline.entry: set block(above: 0.75em)
#set outline.entry(fill: text(fill: accent.lighten(50%), repeat(gap: 0.25em)[.]))

#let cover = book.cover
#if "picture" in cover {
  page(margin: 0mm, image(cover.picture, width: 100%, height: 100%, fit: "cover"))
} else {
  page(fill: gradient.linear(accent.darken(45%), accent, angle: 90deg), {
    set align(center)
    set par(justify: false)
    v(1fr)
    block(text(size: 3.6em, par(leading: 0.35em, words(cover.name))))
    block(above: 2em, text(size: 1.4em, words(cover.kind)))
    v(1fr)
    let count = cover.pieces.len()
    block(width: 100%, height: page-height * 0.36, for (number, one) in cover.pieces.enumerate().rev() {
      let lean = ((0,), (-0.6, 0.6), (0, -1, 1)).at(count - 1).at(number)
      place(center + horizon, dx: lean * page-width * 0.21, dy: calc.abs(lean) * 4mm, rotate(lean * 11deg, plate(one)))
    })
    v(1fr)
    block(width: 85%, text(size: 1.08em, words(cover.description)))
    block(words(cover.players))
    v(0.5fr)
  })
}

#set page(footer: context {
  set text(size: 0.8em, fill: accent)
  words(book.name)
  h(1fr)
  counter(page).display("1")
})

#heading(outlined: false, words(book.contents))
#context {
  let count = query(heading.where(level: 1).or(heading.where(level: 2))).len()
  outline(title: none, depth: if count > 30 { 1 } else { 2 }, indent: 1.2em)
}
#v(1em)
#for one in book.blocks { passage(one) }

#if book.credits != () {
  v(1.5em)
  line(length: 30%, stroke: hairline)
  for credit in book.credits { par(text(size: 0.78em, words(credit))) }
}
