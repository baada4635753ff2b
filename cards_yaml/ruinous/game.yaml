# An unofficial mod of Ruinous (BakaFire Party, 2014). What public descriptions of the game do not
# give is our own invention, and each item says so under stand_in.
format: 1
name: Ruinous
description: >-
  Circle the crumbling corridor of the Spirit City with a die for a pawn. An unofficial mod of
  BakaFire Party's game for 3 or 4 players, with original art and stand-in content.
language: en
players: [3, 4]
seats: [White, Red, Green, Blue]

include:
  - words.yaml
  - typography.yaml
  - components.yaml
  - layouts/parts.yaml
  - layouts/cards.yaml
  - layouts/boards.yaml
  - layouts/pieces.yaml
  - layouts/table.yaml
  - layouts/cover.yaml
  - setup.yaml
  - play.yaml

table: {scale: 1.6, surface: table}

rulebook:
  pages:
    rules: {title: Rules, file: rulebook/rules.md}
    about: {title: About this mod, file: rulebook/about.md}
  cover: cover
  color: "#46287d"
  at: [0, 338]
