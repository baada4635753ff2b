name: Bug
description: Something came out wrong, in a build, on paper or in Tabletop Simulator.
labels: [bug]
body:
  - type: textarea
    id: what
    attributes:
      label: What happened, and what did you expect?
      description: Give the command and all that it printed. For a wrong card or table, add a picture.
    validations:
      required: true
  - type: textarea
    id: game
    attributes:
      label: The smallest game that shows it
      description: Paste the YAML and a few rows, or attach a ZIP. Leave out art that is not yours to share.
  - type: input
    id: version
    attributes:
      label: Version and system
      description: What `tts-builder --version` prints, your Python's version, and your system.
    validations:
      required: true
  - type: textarea
    id: selftest
    attributes:
      label: The self-test's report
      description: >-
        Needed if the fault shows inside Tabletop Simulator. Run `tts-builder selftest`, load "tts-builder self-test" in the game
        and click Start. Paste the notebook's tab "Self-test report", with the game's version and any red text in chat.
        The report names none of your folders. See docs/first-load.md.
      render: text
