version: 2
cards:
  - {title: Ferry, copies: 2, text: Cross the river.}
  - {title: Toll, copies: 0, text: Cut after the playtest.}
  - title: Tide
    copies: 5
    text: |
      Move every boat.
      Then draw a card.
