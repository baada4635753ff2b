# Reef in Romanian. This translation is model-made: it is not the publisher's, and no native speaker
# has read it.
name: Reef
description: >-
  Construiește un recif de corali și punctează modelele care se văd de sus. Un joc de Emerson
  Matsuuchi (Next Move Games, 2018), cu ilustrații originale și un pachet de cărți provizoriu.

about:
  title: Despre traducere
  text: >-
    Această traducere a fost făcută de un model de limbaj și nu a fost verificată de un vorbitor
    nativ. Nu este traducerea editorului, iar termenii pot fi diferiți de cei din edițiile tipărite.

icons:
  points: puncte

words:
  title: Reef
  stand_in: carte provizorie
  gain: Primești
  each_match: Puncte pentru fiecare potrivire

  deck: Pachet
  display: Ofertă
  discard: Cărți jucate

  aid_turn: Rândul tău
  aid_or: sau
  aid_take: Ia o carte
  aid_play: Joacă o carte
  aid_score: Iei {points} pentru fiecare potrivire a modelului.
  aid_end: Sfârșitul jocului
  summary_rules: Regulile din rezumat
  summary_take: >-
    Din ofertă, cu jetoanele de pe ea, sau de deasupra pachetului. Dacă ai luat din ofertă,
    completeaz-o și pune un punct nou pe prima ei carte din stânga.
  summary_gain: Adaugă în rezervă cei doi corali de pe ea.
  summary_place: Pune pe tabla ta, din rezervă, coralii din modelul ei.
  summary_end: >-
    Când se termină o culoare sau pachetul, încheiați runda. Jucați apoi cărțile rămase în mână.
    Câștigă cine are cele mai multe puncte.
  published_rules: Regulile publicate
  published_take: >-
    Din ofertă, cu jetoanele de pe ea. Sau de deasupra pachetului, punând 1 punct de-al tău pe
    cartea din ofertă cu valoarea cea mai mică. Poți ține cel mult 4 cărți.
  published_gain: Ia din stoc cei doi corali de pe ea.
  published_place: Pune-i pe tabla ta, în stive de cel mult 4.
  published_end: >-
    Când se termină o culoare sau pachetul, încheiați runda. Punctați apoi o dată fiecare carte din
    mână. Câștigă cine are cele mai multe puncte.
  aid_patterns: Modele
  aid_from_above: Văzute de sus, rotite oricum
  aid_any_height: Stive de **orice înălțime**, cu aceste culori în vârf.
  aid_exact_height: O stivă de **exact 2** corali.
  aid_least_height: O stivă de **cel puțin 3** corali.
  aid_matches: Un model aduce puncte pentru fiecare potrivire. Nicio stivă nu intră în două potriviri.

  # The cards' names
  blue_tang: Chirurg albastru
  butterflyfish: Pește-fluture
  clownfish: Pește-clovn
  crab: Crab
  dolphin: Delfin
  jellyfish: Meduză
  lionfish: Pește-leu
  manta: Diavol-de-mare
  moorish_idol: Idol maur
  nautilus: Nautil
  octopus: Caracatiță
  pufferfish: Pește-balon
  seahorse: Căluț-de-mare
  turtle: Țestoasă marină
  whale_shark: Rechin-balenă

  # The rulebook
  rulebook_title: Regulament
  rulebook_players: "Jucători: {count}"
  rulebook_contents: Cuprins
  rulebook_components: Componente
  rulebook_endless: oricâte
  rulebook_setup: Masa de joc

  # The panel
  option_rules: Reguli
  option_rules_summary: Rezumat
  option_rules_published: Publicate
  button_refill: Completează oferta
  display_is_full: Oferta este completă.
  deck_is_empty: Pachetul s-a terminat. Încheiați runda, apoi jocul ia sfârșit.
  panel_players: Jucători
  panel_seed: Cod
  panel_any_seed: aleatoriu
  panel_set_up: Pregătește
  panel_reset: Strânge
  panel_fold: Meniu
  panel_empty: Jocul poate fi pregătit.
  panel_busy: Piesele se așază...
  panel_ready: Jocul este pregătit.
  panel_leftovers: Piese rămase
  seat_white: Alb
  seat_red: Roșu
  seat_green: Verde
  seat_blue: Albastru

  # Messages
  message_first: Începe jucătorul {seat}.
  message_seed: Codul partidei este {seed}. El dezvăluie toate cărțile ascunse.
  message_confirm_setup: Strângi această partidă și pregătești una nouă?
  message_confirm_reset: Strângi această partidă de pe masă?
  message_host_only: Doar gazda sau un jucător promovat poate face asta.
  message_busy: piesele încă se mișcă
  message_not_playing: doar jucătorii acestei partide pot face asta
  message_broken: scriptul modului nu poate face asta cu masa așa cum este
  message_no_game: nu este pregătită nicio partidă
  message_not_loaded: >-
    Unele imagini sau modele 3D nu s-au încărcat, așa că piesele respective și tot ce se află pe ele
    rămân blocate.
  message_interrupted: O eroare a oprit scriptul înainte ca toate piesele să fie așezate.
  message_newer_save: >-
    Partida a fost salvată de o versiune mai nouă a acestui mod. Apasă „Strânge” înainte de a pregăti alta.
  message_setup_failed: "Jocul nu poate fi pregătit: {problem}"
  message_button_failed: "Nu s-a mutat nimic: {problem}"
  message_player_count: jocul este pentru {allowed} jucători, nu pentru {count}
  message_no_seat: "{seat} nu este un loc din acest joc sau apare de două ori"
  message_no_option: nu există opțiunea {option} cu valoarea {value}
  message_bad_seed: codul trebuie să fie un număr întreg de cel mult 15 cifre
  message_box_damaged: "{piece} lipsește din cutia de sub masă; încarcă modul din nou"
  message_at: "{where}: {problem}"
  message_too_few: ia {count} din {source}, dar au rămas doar {left}
  message_too_few_fit: ia {count} din {source}, dar au rămas doar {left} care se potrivesc
  message_too_few_spots: are nevoie de {count} locuri în {place}, dar sunt libere doar {left}
  message_no_luck: "nicio încercare nu a reușit (din {count})"
  message_no_holder: niciun jucător nu are piesa care arată cine începe
  message_need: necesită {test}
  message_on_itself: "piesa {piece} nu poate sta pe ea însăși"
  message_too_much: acest pas cere prea mult
  message_no_entry: "{holder} nu are {entry}"
  message_bad_value: "{value} nu este {wanted}"
  wanted_number: un număr
  wanted_whole: un număr întreg potrivit aici
  wanted_divisor: un număr la care se poate împărți
  wanted_list: o listă
  wanted_pieces: o piesă sau o stivă
  wanted_place: un loc pe masă
  wanted_seat: un loc de jucător din acest joc
  wanted_die: un zar
  wanted_face: up, down sau random
  wanted_endless: dintr-un stoc nelimitat

  # During play
  button_take_card: Ia
  button_play_card: Joacă
  button_score_card: Punctează
  button_finish: Am terminat
  score_points: Puncte
  cannot_pay: cartea de deasupra pachetului costă 1 punct, iar tu nu ai niciunul
  hand_is_over_full: "{{ player }} are acum {{ count(player.hand) }} cărți în mână. Regulile permit 4."
  points_taken: "Puncte primite odată cu cartea: {{ sum(riding_tokens, it.value) }}."
  point_paid: "{{ player }} pune 1 punct pe cartea {{ cheapest_card.name }}."
  card_played: "{{ player }} joacă {{ piece.name }} și primește: {{ coral_gained }}."
  coral_is_out: O culoare de pe această carte s-a terminat.
  card_scored: "{{ scored_card.name }}: {{ paid_matches | length }} × {{ scored_card.points }} = {{ points_due }}. {{ player }} are acum {{ points_held + points_due }}."
  last_round_summary: "A început ultima rundă: {{ turn_order | last }} joacă ultimul. Apoi jucați cărțile rămase în mână și apăsați „Am terminat”."
  last_round_published: "A început ultima rundă: {{ turn_order | last }} joacă ultimul. După rândul tău, apasă „Am terminat”: fiecare carte din mână se punctează o dată."
  ask_unplayed: Cărțile nejucate nu aduc puncte. Alege-le pe toate ca să le lași, sau renunță.
  still_playing: "Mai au de terminat: {{ where(seats, not it.finished) }}."
  message_wrong_piece: acest buton nu este pentru piesa aceea
  message_not_now: acest buton nu poate fi folosit acum
  message_not_yours: Butonul acela este al jucătorului {seat}.
  message_counted: "{seat}: {counter} de la {before} la {after}"
  message_out_of_range: "{counter} nu poate fi {value}"
  panel_score: Scor
  panel_final_count: Scor final
  panel_total: Total
  panel_close: Închide
  panel_leading: "În frunte: {seats}"
  panel_partial_score: Ce este marcat cu ? așteaptă scorul final.
  panel_no_score: O parte din scor nu poate fi calculată de pe această masă.
  message_confirm_count: Arăți tuturor scorul final, cu tot ce a fost secret?
  message_winner: Câștigă {seats}.
  message_tie: "Victoria se împarte: {seats}."
  panel_choose: "{seat}, alege {count}"
  panel_confirm: Confirmă
  panel_cancel: Renunță
  panel_unknown: Piesa ascunsă {number}
  panel_waiting: "Se așteaptă alegerea: {seats}."
  panel_choosing: Se așteaptă o alegere.
  message_bad_answer: Acesta nu este un răspuns la alegere.
  message_cancelled: "{seat} retrage: {button}"
  message_too_few_options: sunt doar {left} din care să alegi {count}
  counter_finished: A terminat
  counter_last_round_told: Ultima rundă anunțată

components:
  cards:
    title: Cărți
  coral:
    title: Corali
    items:
      yellow: {name: Coral galben}
      blue: {name: Coral albastru}
      orange: {name: Coral portocaliu}
      purple: {name: Coral mov}
  player_boards:
    title: Tablele jucătorilor
    items:
      starfish: {name: Tabla cu stea-de-mare}
      scallop: {name: Tabla cu scoică}
      urchin: {name: Tabla cu arici-de-mare}
      sand_dollar: {name: Tabla cu dolar-de-nisip}
  main_board:
    title: Tabla principală
    items:
      lagoon: {name: Tabla principală}
  points:
    title: Jetoane de puncte
    items:
      one: {name: 1 punct}
      three: {name: 3 puncte}
      five: {name: 5 puncte}
      ten: {name: 10 puncte}
      twenty: {name: 20 de puncte}
  player_aids:
    title: Fișe de ajutor
    items:
      summary: {name: Fișă de ajutor (regulile din rezumat)}
      published: {name: Fișă de ajutor (regulile publicate)}

notebook:
  overview: {title: Prezentare, file: rules/overview.ro.md}
  summary: {title: Regulile din rezumat, file: rules/summary.ro.md}
  published: {title: Regulile publicate, file: rules/published.ro.md}
  patterns: {title: Modele, file: rules/patterns.ro.md}
  about: {title: Despre acest mod, file: rules/about.ro.md}

sources:
  name: 59ff3b42
  description: aa9192c5
  icons.points: 819f41f0
  words.title: 59ff3b42
  words.stand_in: f5a4388e
  words.gain: 96dd91cd
  words.each_match: 0ee2c008
  words.deck: 168e4932
  words.display: 574ff9b0
  words.aid_turn: 8a4e6047
  words.aid_or: 1758356d
  words.aid_take: ca332b29
  words.aid_play: cf2de2a6
  words.aid_score: 42796125
  words.aid_end: 73e47d4a
  words.summary_rules: 0d257227
  words.summary_take: e59aaef0
  words.summary_gain: b23fffd9
  words.summary_place: ca637c0b
  words.summary_end: 67f7adee
  words.published_rules: 0646fc15
  words.published_take: e12e77d1
  words.published_gain: 02d6fa52
  words.published_place: dde8ebbd
  words.published_end: 492c6f9f
  words.aid_patterns: 4d34f7a2
  words.aid_from_above: 26ebb533
  words.aid_any_height: 0594b07d
  words.aid_exact_height: aac32c3e
  words.aid_least_height: 1b9f472f
  words.aid_matches: e6fe7919
  words.blue_tang: a1c3e39e
  words.butterflyfish: 2de62e28
  words.clownfish: a79ce0fa
  words.crab: 186a5f6d
  words.dolphin: b352a36f
  words.jellyfish: e0941ab5
  words.lionfish: d0b7301b
  words.manta: 30daa83d
  words.moorish_idol: edfb4828
  words.nautilus: c7f044fd
  words.octopus: c10a60e4
  words.pufferfish: 4152564f
  words.seahorse: a4b5eddc
  words.turtle: b62714eb
  words.whale_shark: da9b8a7c
  words.option_rules: bb11a8e3
  words.option_rules_summary: 12b71c3e
  words.option_rules_published: 483bf207
  words.button_refill: 7f32b0fe
  words.display_is_full: 88ac5be2
  words.deck_is_empty: 9b911ae5
  words.panel_players: 392feef0
  words.panel_seed: 32fe9f5b
  words.panel_any_seed: a415ab5c
  words.panel_set_up: a5041fda
  words.panel_reset: 44c57abd
  words.panel_fold: 57f5f5ef
  words.panel_empty: 3ee243fd
  words.panel_busy: c930b5b6
  words.panel_ready: 030cbf73
  words.panel_leftovers: 79dfeb52
  words.seat_white: 37619fc1
  words.seat_red: cc9db3a7
  words.seat_green: 933bf21a
  words.seat_blue: 7d44bc44
  words.message_first: 3591c67c
  words.message_seed: ec4cae70
  words.message_confirm_setup: a78bc8ea
  words.message_confirm_reset: 5d0351e2
  words.message_host_only: 8bc85610
  words.message_busy: dabe6ff4
  words.message_no_game: 3317929a
  words.message_not_loaded: d53444b1
  words.message_newer_save: e96b82f2
  words.message_setup_failed: 72169356
  words.message_button_failed: 7ff43787
  words.message_player_count: 3184bd20
  words.message_no_seat: 3dd60474
  words.message_no_option: e285655d
  words.message_bad_seed: 70c05a0d
  words.message_box_damaged: d8ff5eea
  words.message_at: 571d6339
  words.message_too_few: 289daa6f
  words.message_too_few_fit: 573465bc
  words.message_too_few_spots: 5e1ea6e2
  words.message_no_luck: be808565
  words.message_no_holder: 86e22267
  words.message_need: d60371d1
  words.message_on_itself: ff69f158
  words.message_too_much: 0f630a70
  words.message_no_entry: a0d7c68b
  words.message_bad_value: 2b2a93c8
  words.wanted_number: c37f5d4c
  words.wanted_whole: f6348054
  words.wanted_divisor: b5e8dac5
  words.wanted_list: e3206e3d
  words.wanted_pieces: 73528f8f
  words.wanted_place: 9300560c
  words.wanted_seat: 25bff4d4
  words.wanted_die: b8ffcb33
  words.wanted_face: 37fa4272
  words.wanted_endless: bcc847a7
  components.cards.title: 0f830bc2
  components.coral.title: d27ca6c0
  coral/yellow.name: 8c75fbb0
  coral/blue.name: d57e23e0
  coral/orange.name: cde0a1b1
  coral/purple.name: a28b4014
  components.player_boards.title: 539e70d7
  player_boards/starfish.name: edce55b7
  player_boards/scallop.name: cd4d7169
  player_boards/urchin.name: fd78773e
  player_boards/sand_dollar.name: 628a9676
  components.main_board.title: b5bbc0e5
  main_board/lagoon.name: b5bbc0e5
  components.points.title: 1fc03bf2
  points/one.name: 73eb91de
  points/three.name: b23f7c5e
  points/five.name: 6aee99d8
  points/ten.name: 92a5e6c4
  points/twenty.name: e36db9c7
  components.player_aids.title: 10cbf644
  player_aids/summary.name: 466926a4
  player_aids/published.name: c54263fe
  notebook.summary.title: 0d257227
  notebook.summary.text: c3181030
  notebook.published.title: 0646fc15
  notebook.published.text: 89f985f6
  notebook.patterns.title: 4d34f7a2
  notebook.patterns.text: 835f61f0
  notebook.about.title: dab0a4fb
  notebook.about.text: 30871dff
  words.discard: c4125348
  words.message_interrupted: 96c56b1e
  words.rulebook_title: 5ff71b9a
  words.rulebook_players: fdde84b6
  words.rulebook_contents: f5cbdf6b
  words.rulebook_components: 9289473e
  words.rulebook_endless: 0dbe1232
  words.rulebook_setup: d46091d2
  notebook.overview.title: 0efc2e6b
  notebook.overview.text: c7cefb7e
  words.message_not_playing: 78ccf33d
  words.message_broken: f955e90c
  words.button_take_card: 56806a1f
  words.button_play_card: 5d12bd53
  words.button_score_card: 489f4877
  words.button_finish: 4e2c3a14
  words.score_points: 4b2a6a31
  words.cannot_pay: d8d21f65
  words.hand_is_over_full: d4a93517
  words.points_taken: a8e25637
  words.point_paid: 74fbb062
  words.card_played: d40610f6
  words.coral_is_out: f6e8d5d3
  words.card_scored: a10e6084
  words.last_round_summary: 5f9a4211
  words.last_round_published: c72b1f46
  words.ask_unplayed: 45e80d77
  words.still_playing: 0f1afc8f
  words.message_wrong_piece: 89206b0e
  words.message_not_now: 38622beb
  words.message_not_yours: d58209a1
  words.message_counted: df15f07a
  words.message_out_of_range: 541769a0
  words.panel_score: 489f4877
  words.panel_final_count: 93e1d0a2
  words.panel_total: b25928c6
  words.panel_close: bbfa773e
  words.panel_leading: 894bc310
  words.panel_partial_score: 88de606c
  words.panel_no_score: 468665e4
  words.message_confirm_count: c8ba8c7a
  words.message_winner: 40028fe9
  words.message_tie: 0a1624dc
  words.panel_choose: 0ab57ca1
  words.panel_confirm: 04a21221
  words.panel_cancel: 77dfd213
  words.panel_unknown: 35d22c89
  words.panel_waiting: 9f8a509d
  words.panel_choosing: 80e94593
  words.message_bad_answer: 24f8a93a
  words.message_cancelled: d7171c91
  words.message_too_few_options: 1cb0857c
  words.counter_finished: 355bcc57
  words.counter_last_round_told: d9842846
