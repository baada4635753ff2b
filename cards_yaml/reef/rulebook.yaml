rulebook:
  pages:
    overview: {title: Overview, file: rules/overview.md}
    patterns: {title: Patterns, file: rules/patterns.md}
    summary: {title: Summary rules, file: rules/summary.md}
    published: {title: Published rules, file: rules/published.md}
    about: {title: About this mod, file: rules/about.md}
  cover: cover
  color: "#0f6a80"
  at: [-450, 0]

styles:
  rulebook_heading: {font: rounded, weight: 700}

layouts:
  cover:
    size: [148, 210]
    background: "#0b3142"
    layers:
      - {image: card_back.svg, fit: cover}
      - {text: "{{ words.title }}", box: {center: [50%, 84], size: [73, 29]}, style: wordmark, size: 80pt}
      - {if: not is_box, text: "{{ words.rulebook_title }}", box: {center: [50%, 150], size: [120, 14]}, style: banner}

  pattern:
    size: [40, 31]
    layers: [{use: diagram, box: full}]

  # A player's board in the worked examples. Matches are left, top, width and height in spaces.
  example_reef:
    size: [38, 38]
    background: "#fbf3e2"
    layers:
      - with:
          moments:
            summary: {reef: "B . . . / . Y O . / . P B2 . / . . . .", matches: []}
            summary_scored: {reef: "B . . . / B Y O . / . P B2 B / . . . .", matches: [[0, 0, 1, 2], [2, 2, 2, 1]]}
            published: {reef: "B . . . / B Y O . / . P B2 B / . . . B", matches: []}
            published_scored: {reef: "B . . . / B Y Y2 . / . P B2 B / . P . B", matches: [[0, 0, 1, 2], [2, 2, 2, 1]]}
        group:
          - repeat: "(moments[moment].reef | replace('/', '')).split()"
            as: cell
            columns: 4
            step: [9, 9]
            use: space
            box: [1, 1, 9, 9]
          - repeat: moments[moment].matches
            rect: ["{{ 1 + 9 * it[0] }}", "{{ 1 + 9 * it[1] }}", "{{ 9 * it[2] }}", "{{ 9 * it[3] }}"]
            radius: 2
            fill: none
            stroke: "#0b3142"
            stroke_width: 0.7
