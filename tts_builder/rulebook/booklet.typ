// The pages of book.pdf, two to a side, so that the sheets can be stacked and folded together.
#let booklet = json("booklet.json")
#let (width, height) = booklet.sheet.map(side => side * 1mm)

#set document(title: booklet.title, date: none)
#set page(width: width, height: height, margin: 0mm)
#for side in booklet.sides {
  page(for (half, number) in side.enumerate() {
    if number != none {
      place(top + left, dx: half * width / 2, image("book.pdf", page: number, width: width / 2))
    }
  })
}
