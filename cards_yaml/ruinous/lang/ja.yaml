# Ruinous in Japanese. This translation is model-made: it is not the publisher's text, and no native
# speaker has read it.
name: ルイナス
description: ダイスを駒にして、崩れゆく霊都の回廊を巡る。BakaFire Partyの3～4人用ゲームの非公式MODです。アートは独自のもので、内容の一部は仮のものです。

about:
  title: 翻訳について
  text: |-
    この日本語は、言語モデルがこのMODの英語版から翻訳したものです。出版元によるテキストではなく、ネイティブスピーカーの確認も受けていません。

    「霊都」「魂のかけら」「運命マーカー」「感応マーカー」などは、公開されている紹介文の用語に合わせました。「想い」「自我カード」「回廊の楔」「霊脈」やカード名などは推定または独自の訳で、製品版の表記とは異なる場合があります。

# Japanese has no italics, needs more room between lines, and takes digits without serifs here.
styles:
  aside: {italic: false}
  rules: {font: sans, line_height: 1.3}

keywords:
  Attack: 攻撃
  Power: パワー
  Ready: 再起動
  Reverse: リバース
  Shift 1: シフト1
  Slip: すり抜け
  Start: 起点
  ley line: 霊脈
  wedge: 楔

icons:
  wish: 想い
  fate: 運命
  shard: 魂のかけら
  vp: 点

words:
  title: ルイナス
  tagline: 崩れゆく霊都で、運命に抗え。
  unofficial: 非公式MOD（仮の内容を含みます）
  vp: 点
  stand_in: 仮の内容
  stand_in_name: 名称
  stand_in_slots: スロット
  stand_in_vp: 勝利点
  stand_in_regions: エリア

  exhaust: "{exhaust} 起動"
  discard: "{discard} 破棄"
  lasting: "{lasting} 常時"
  gained: "{gained} 獲得時"
  scoring: "{scoring} ゲーム終了時"
  placement: "{placement} 配置時"
  liberation: "{liberation} 解放時"

  ego: 自我
  starting: 初期カード
  shard: 魂のかけら
  stop_here: ここに止まったとき
  wedge: 回廊の楔
  wedge_rule: "カードがないときに\n止まると解放する。"
  liberated: 解放済み
  start: 起点
  start_players: 人用
  start_rule: "通過するたびに\n{shard}1枚と{fate}1個を得る。"
  score: 最終得点
  score_rule: |-
    {fate} 運命マーカー：各1点
    {wedge} 解放した楔：各1点
    {resonance} 感応マーカー：スロットの点数
    {shard} カード：紋章の点数

  area_die: ダイス
  area_wishes: 想い
  area_markers: 感応
  area_fate: 運命
  area_box: 箱

  aid_turn: 手番の流れ
  aid_action: 行動
  aid_action_rule: 自分のカードを好きなだけ{exhaust}起動・{discard}破棄する。
  aid_move: 移動
  aid_move_rule: ダイスの目だけ時計回りに進む。{wish}1個につき1マス減らせる。入ったマスに自分よりパワーの高いダイスがあれば、{fate}を1個奪われる。
  aid_gain: 獲得
  aid_gain_rule: 一番上のカードか{wish}2個を得る。専用タイルなら効果を使い、空の楔なら解放する。
  aid_resonate: 感応
  aid_resonate_rule: "隣のエリアにマーカーを置く。\nコストは{wish}2個、3個、4個と増えていく。"
  aid_end: "{shard}か{fate}が尽きたら、そのラウンドで終了。"
  aid_icons: アイコン
  key_wish: "**想い**\n支払いとカードの保持に使う。"
  key_fate: "**運命**\n1個につき1点。"
  key_shard: "**魂のかけら**\n自分のカードを再起動する。"
  key_wedge: "**楔**\n解放すると1点。"
  key_ley_line: "**霊脈**\n自分のマーカーがあるエリア。"
  key_power: "**パワー**\nダイスの丸の数。"
  key_attack: "**攻撃**\n弱い待ち伏せに反撃して止まる。"
  key_slip: "**すり抜け**\n待ち伏せで何も奪われない。"
  key_reverse: "**リバース**\nダイスを反対側の面にする。"
  key_shift: "**シフト1**\nダイスの目を1上げるか下げる。"
  key_exhaust: "**起動**\nカードを横向きにして使う。"
  key_ready: "**再起動**\nカードを縦向きに戻す。"

  # The rulebook
  rulebook_title: ルールブック
  rulebook_players: "プレイ人数：{count}"
  rulebook_contents: 目次
  rulebook_components: 内容物
  rulebook_endless: 無制限
  rulebook_setup: 配置

  # The panel
  option_boards: ボード
  option_boards_random: ランダム
  option_boards_beginner: 入門用
  option_ego: 自我カード
  option_ego_random: ランダム
  option_ego_beginner: 入門用
  option_opening: 開始方法
  option_opening_standard: 標準
  option_opening_expert: 上級
  opening_standard: ダイスは振ってあります。手番順に、目を変えずに好きなマスへ置いてください。
  opening_expert: 手番順にダイスを好きなマスへ置き、その後もう一度手番順に、好きな面を選んでください。
  panel_players: 人数
  panel_seed: シード
  panel_any_seed: ランダム
  panel_set_up: 準備する
  panel_reset: リセット
  panel_fold: メニュー
  panel_empty: 準備を始められます。
  panel_busy: コマを並べています…
  panel_ready: 準備ができました。
  panel_leftovers: 使わないコマ
  seat_white: 白
  seat_red: 赤
  seat_green: 緑
  seat_blue: 青

  # Messages
  message_first: スタートプレイヤーは{seat}です。
  message_seed: シードは{seed}です。これを知ると、伏せられたカードがすべて分かります。
  message_confirm_setup: このゲームを片付けて、新しいゲームを準備しますか？
  message_confirm_reset: このゲームをテーブルから片付けますか？
  message_host_only: この操作ができるのは、ホストと権限のあるプレイヤーだけです。
  message_busy: コマがまだ動いています
  message_no_game: ゲームが準備されていません
  message_not_loaded: 読み込めない画像やモデルがあったため、そのコマと上に載っているものはロックされたままです。
  message_interrupted: エラーのため、すべてのコマを配置する前にスクリプトが止まりました。
  message_newer_save: このゲームは新しいバージョンのMODで保存されています。準備の前にリセットしてください。
  message_setup_failed: 準備できません：{problem}
  message_button_failed: 何も動かしていません：{problem}
  message_player_count: このゲームは{allowed}人用です（{count}人では遊べません）
  message_no_seat: "{seat}はこのゲームの席ではないか、重複しています"
  message_no_option: オプション{option}に{value}という値はありません
  message_bad_seed: シードは15桁以内の整数にしてください
  message_box_damaged: テーブルの下の箱に{piece}がありません。MODを読み込み直してください
  message_at: "{where}：{problem}"
  message_too_few: "{source}から{count}個取る必要がありますが、残りは{left}個です"
  message_too_few_fit: "{source}から{count}個取る必要がありますが、条件に合うものは残り{left}個です"
  message_too_few_spots: "{place}に{count}か所の空きが必要ですが、{left}か所しかありません"
  message_no_luck: "{count}回試しましたが、条件を満たせませんでした"
  message_no_holder: スタートプレイヤーを決めるコマを誰も持っていません
  message_need: 条件{test}を満たしていません
  message_on_itself: "{piece}をそれ自身の上には置けません"
  message_too_much: この手順は処理量が多すぎます
  message_no_entry: "{holder}に{entry}がありません"
  message_bad_value: "{value}は{wanted}ではありません"
  wanted_number: 数値
  wanted_whole: ここで使える整数
  wanted_divisor: 割る数に使える数値
  wanted_list: リスト
  wanted_pieces: コマや山
  wanted_place: 置き場
  wanted_seat: このゲームの席
  wanted_die: ダイス
  wanted_face: up、down、randomのいずれか
  wanted_endless: 無限のストックのコマ

  # During play
  area_shards: 魂のかけら
  area_wedges: 解放した楔
  area_discards: 捨て札
  first_rule: 最終ラウンドは、あなたの前のプレイヤーの手番で終わります。
  button_move: 移動
  button_move_less: 想いで移動を減らす
  button_move_freely: 効果で移動
  button_take_card: 取る
  button_take_two: 想い2個を得る
  button_liberate: 解放
  button_resonate: 感応
  button_reverse: リバース
  button_shift_up: シフト（上げる）
  button_shift_down: シフト（下げる）
  button_take_wish: 想い1個を得る
  button_pay_wish: 想い1個を払う
  button_take_fate: 運命1個を得る
  button_keep: 想いを置く
  button_exhaust: 起動／再起動
  button_discard: 破棄
  button_use_shard: すべて再起動
  button_final_count: 得点を計算
  score_fate: 運命
  score_wedges: 楔
  score_slots: 感応
  score_cards: カード
  score_effects: 終了時の効果
  ask_paid_move: 何マス進みますか？ダイスの目より1マス少なくするごとに、想いを1個払います。
  ask_free_move: ボーナスを加えて、または攻撃するマスまで、何マス進みますか？
  die_is_off_the_ring: 先にダイスをマスに置いてください
  die_is_missing: あなたのダイスがテーブルにありません
  die_cannot_shift: ダイスの目は{{ own_die.side.value }}で、これ以上シフトできません
  too_few_wishes: 手元の想いが{{ price_due }}個必要ですが、{{ spare_wishes | length }}個しかありません
  region_is_full: ダイスの隣のエリアに空きがありません
  no_markers_left: 感応マーカーが残っていません
  no_fate_left: ストックに運命マーカーがありません
  nothing_to_ready: 起動済みのカードがありません
  die_shows: "{{ own_die.name }}の目は{{ own_die.side.value }}、パワーは{{ own_die.side.power }}になりました。"
  die_moves: "{{ own_die.name }}が{{ tiles_to_go }}マス進みます。"
  die_crosses: "{{ walker }}が起点を通過しました。魂のかけら+{{ shards_paid | length }}、運命+{{ fate_paid | length }}。"
  die_ambushes: "{{ tiles_gone }}マス目で{{ lurker.name }}が待ち伏せ：パワー{{ lurker.side.power }}対{{ own_die.side.power }}。"
  marker_placed: 想いを{{ price_due }}個払いました。この手番の次のマーカーは{{ price_due + 1 }}個です。
  region_acts: このエリアの効果が発動します。今、解決してください。
  slots_to_fill: 保持するカードのスロットを埋め、残りのカードは破棄してください。
  last_round: 最終ラウンドです。{{ turn_order | last }}の手番が終わったら、得点を計算してください。
  count_by_hand: "{{ unscored.name }}のゲーム終了時の効果には、得点表に入らないものがあります。自分で計算してください。"
  message_broken: テーブルが今の状態では、スクリプトはこの操作を行えません
  message_wrong_piece: このボタンはそのコマには使えません
  message_not_now: このボタンは今は使えません
  message_not_yours: そのボタンは{seat}のものです。
  message_not_playing: この操作ができるのは、このゲームのプレイヤーだけです
  message_counted: "{seat}：{counter}を{before}から{after}に変更"
  message_out_of_range: "{counter}は{value}にできません"
  panel_score: 得点
  panel_final_count: 最終集計
  panel_total: 合計
  panel_close: 閉じる
  panel_leading: 首位：{seats}
  panel_partial_score: 「?」の項目は最終集計で表示されます。
  panel_no_score: このテーブルからは計算できない得点があります。
  message_confirm_count: 非公開の情報も含めて、最終得点を全員に表示しますか？
  message_winner: "{seats}の勝利です。"
  message_tie: 勝利を分かち合います：{seats}。
  panel_choose: "{seat}：{count}つ選んでください"
  panel_confirm: 決定
  panel_cancel: キャンセル
  panel_unknown: 非公開のコマ{number}
  panel_waiting: "{seats}の選択を待っています。"
  panel_choosing: 選択を待っています。
  message_bad_answer: その答えは選べません。
  message_cancelled: "{seat}が取り消しました：{button}"
  message_too_few_options: "{count}つ選ぶ必要がありますが、候補は{left}つしかありません"
  counter_resonances: この手番の感応
  counter_resonated_at: 感応したマス
  counter_last_round_told: 最終ラウンドの告知

components:
  boards:
    title: 中央ボード
    items:
      dream_ruins:
        name: 夢の跡地
        regions:
          - name: まどろみの中庭
            text: "{wish}1個を得る。"
          - name: 残響の広間
            text: ここにマーカーがあるプレイヤーは、それぞれ{wish}2個を得る。
          - name: 漂う露台
            text: "ここのマーカーが最多のプレイヤーは\n3点を得る。同数なら各1点。"
      starfall_observatory:
        name: 星降る天文台
        regions:
          - name: 巡る天蓋
            text: 自分のダイスをリバースする。
          - name: 星図の間
            text: ここにマーカーがあるプレイヤーは、自分の霊脈2つにつき1点を得る。
          - name: 彗星の階段
            text: "解放したプレイヤーは、コストなしで\nここにマーカー1個を置いてよい。"
      drowned_cathedral:
        name: 水底の大聖堂
        regions:
          - name: 沈んだ聖歌隊席
            text: このエリアのマーカーは、スロットがすべて埋まったときだけ得点になる。
          - name: 潮満ちる身廊
            text: 自分のカード1枚を再起動する。
          - name: 沈黙の地下墓所
            text: ここにマーカーがあるプレイヤーは、それぞれ手元の{wish}1個を失う。
      ember_forge:
        name: 残り火の鍛冶場
        regions:
          - name: 大ふいご
            text: "{fate}1個を得る。"
          - name: 鉱滓の原
            text: "{fate}1個をストックに戻す。\n持っていなければ、ここには置けない。"
          - name: 古の武器庫
            text: "ここにマーカーがあれば、このエリアに\n接するマスでパワー+1を得る。"
      elder_garden:
        name: 太古の庭園
        regions:
          - name: 苗床
            text: 解放したプレイヤーは、このエリアのマーカー1個につき{wish}1個を得る。
          - name: 灯籠の小径
            text: シフト1をしてよい。
          - name: 深き根
            text: "楔を持っていれば、ここにある自分の\nマーカー1個につき追加で2点を得る。"
      stopped_clocktower:
        name: 止まった時計塔
        regions:
          - name: 逆回りの文字盤
            text: 3つのスロットがすべて埋まらなければ、勝利点の**最も少ない**プレイヤーが勝つ。
          - name: 振り子の奈落
            text: 解放したプレイヤーは{fate}1個を得る。
          - name: 鳴らずの鐘楼
            text: ここにマーカーがないプレイヤーは、それぞれ2点を失う。

  exclusive_tiles:
    title: 専用タイル
    items:
      dreamers_well:
        name: 夢見の井戸
        text: "{wish}3個を得る。"
      brass_orrery:
        name: 真鍮の天球儀
        text: "{wish}2個を得る。\n自分のダイスを好きな面にしてよい。"
      ferry_landing:
        name: 渡し場
        text: "{wish}2個を得る。この手番は、\n好きなエリア1つで感応してよい。"
      fate_anvil:
        name: 運命の金床
        text: "{fate}1個を得る。\n{wish}1個を払い、{fate}をもう1個得てもよい。"
      moon_gate:
        name: 月の門
        text: "{wish}1個を得る。\n自分のカードをすべて再起動する。"
      tilted_scales:
        name: 傾いた天秤
        text: "{wish}1個を得る。他のプレイヤーから\n{fate}1個を奪うか、相手に1個渡す。"

  wedges:
    title: 回廊の楔
    items:
      left: {name: 回廊の楔（左）}
      right: {name: 回廊の楔（右）}

  ego:
    title: 自我カード
    items:
      gear_of_will:
        name: 意志の装具
        text: "パワー+1を得るか、\n1マス多く進む。"
      door_of_heartbeats:
        name: ときめきの扉
        text: "自分のダイスを好きなマスに\n移してよい。その後、\n好きな面にしてよい。"
      bullet_of_wrath:
        name: 怒りの弾丸
        text: "攻撃を得る。\n楔を持っていれば、\nさらにパワー+1を得る。"
      book_of_retrospect:
        name: 回顧の書
        text: "起点を通過するたびに、\n自分の霊脈1つにつき\n{wish}1個を得る。"
      feather_of_longing:
        name: 憧れの羽根
        text: "すり抜けを得る。\n最大2マス多く進む。"
      lantern_of_hope:
        name: 希望の灯火
        text: "カードの代わりに{wish}を\n得るとき、2個多く得る。"
      sword_of_courage:
        name: 勇気の剣
        text: パワー+2を得る。
      harp_of_serenity:
        name: 安らぎの竪琴
        text: "各手番で最初に置くマーカーの\nコストは{wish}1個少なくなる。"
      crown_of_pride:
        name: 誇りの王冠
        text: "解放した楔1枚につき\n1点を得る。"
      mask_of_doubt:
        name: 疑いの仮面
        text: "自分を待ち伏せするダイスは\nパワー−1となる。"
      chalice_of_sorrow:
        name: 悲しみの杯
        text: "他のプレイヤーに{fate}を\n奪われるたびに、{wish}2個を得る。"
      mirror_of_envy:
        name: 妬みの鏡
        text: "{wish}1個を得る。自分のダイスを\n他のダイス1個と同じ目にする。"
      hourglass_of_patience:
        name: 忍耐の砂時計
        text: "各手番、コストを払わずに\n移動を最大2マス減らせる。"
      bell_of_joy:
        name: 喜びの鐘
        text: "保持するカードを選ぶ前に、\n{wish}3個を得る。"
      key_of_curiosity:
        name: 好奇心の鍵
        text: "カードが2枚ある楔を選び、\nその表向きのカードを得る。"
      rose_of_devotion:
        name: 献身の薔薇
        text: "同じエリアに自分のマーカーが\n3個以上あれば、2点を得る。"
      anchor_of_regret:
        name: 後悔の錨
        text: "待ち伏せするとき、\nパワー+1を得る。"
      compass_of_resolve:
        name: 決意の羅針盤
        text: "霊脈が3つ以上あれば、\n起点を通過するたびに\n{fate}1個を得る。"
      cage_of_defiance:
        name: 反抗の檻
        text: "楔を解放するたびに、\n{fate}1個と{wish}1個を得る。"

  starting:
    title: 初期カード
    items:
      reverse:
        name: 気まぐれの硬貨
        text: リバース
        reminder: 自分のダイスを反対側の面にする。
      shift:
        name: 直感の階段
        text: シフト1
        reminder: 自分のダイスの目を1上げるか下げる。

  shards:
    title: 魂のかけら
    items:
      soul_shard:
        name: 魂のかけら
        text: 全カードを再起動
        reminder: 自分のカードのみ。保持に想いは不要。

  start:
    title: 起点カード
    items:
      start: {name: 起点カード}

  dice:
    title: プレイヤーダイス
    items:
      white: {name: 白のダイス}
      red: {name: 赤のダイス}
      green: {name: 緑のダイス}
      blue: {name: 青のダイス}

  resonance:
    title: 感応マーカー
    items:
      white: {name: 白の感応マーカー}
      red: {name: 赤の感応マーカー}
      green: {name: 緑の感応マーカー}
      blue: {name: 青の感応マーカー}

  wishes:
    title: 想いマーカー
    items:
      wish: {name: 想いマーカー}

  fate:
    title: 運命マーカー
    items:
      fate: {name: 運命マーカー}

  first_marker:
    title: スタートプレイヤーマーカー
    items:
      first_marker: {name: スタートプレイヤー}

  aids:
    title: 早見表
    items:
      aid: {name: 早見表}

notebook:
  rules: {title: ルール, file: rulebook/rules.ja.md}
  about: {title: このMODについて, file: rulebook/about.ja.md}

sources:
  name: 94f1c9a0
  description: a03326a3
  icons.wish: 5eecfd01
  icons.fate: 25f66e5f
  icons.shard: fa2cd138
  icons.vp: f2558605
  words.title: 94f1c9a0
  words.tagline: dfbbe090
  words.unofficial: 6fd6baca
  words.vp: f2558605
  words.stand_in: a55d8ed3
  words.stand_in_name: 3c6de1b7
  words.stand_in_slots: 52547ca0
  words.stand_in_vp: f2558605
  words.stand_in_regions: 7ff078f2
  words.exhaust: bc906039
  words.discard: 55564ba0
  words.lasting: c873711d
  words.gained: e1f41037
  words.scoring: f120ee28
  words.placement: 9ba0c872
  words.liberation: 61d39f07
  words.ego: 25530625
  words.starting: 85458963
  words.shard: fa2cd138
  words.stop_here: 830c7b94
  words.wedge: db008455
  words.wedge_rule: f6c26dfa
  words.liberated: fb2e47b8
  words.start: 952f3754
  words.start_players: 2912fa5e
  words.start_rule: 9a495713
  words.score: ddcd5e6f
  words.score_rule: 657a9a44
  words.area_die: d502a588
  words.area_wishes: 0f1f4434
  words.area_markers: 15727c13
  words.area_fate: 3a7f70bd
  words.area_box: 239ca576
  words.aid_turn: 8a4e6047
  words.aid_action: 97c89a4d
  words.aid_action_rule: 187b7e65
  words.aid_move: 76cdb950
  words.aid_move_rule: b5f7827a
  words.aid_gain: 96dd91cd
  words.aid_gain_rule: 048b1e51
  words.aid_resonate: 049d36c0
  words.aid_resonate_rule: 560e4f08
  words.aid_end: daeffc8e
  words.aid_icons: edb8f6c1
  words.key_wish: 3f964efc
  words.key_fate: 9a078658
  words.key_shard: 6b7f18be
  words.key_wedge: 0c2f2e99
  words.key_ley_line: 84a33a0b
  words.key_power: 01590f6f
  words.key_attack: 70f752c8
  words.key_slip: d86e5b24
  words.key_reverse: b3a4bc05
  words.key_shift: d0499eb0
  words.key_exhaust: cc1fa9c4
  words.key_ready: 2c9baabf
  words.option_boards: 3d3d9d39
  words.option_boards_random: 58d888c0
  words.option_boards_beginner: 60575a6e
  words.option_ego: 50458bf5
  words.option_ego_random: 58d888c0
  words.option_ego_beginner: 60575a6e
  words.option_opening: 56e44065
  words.option_opening_standard: 2dfa6607
  words.option_opening_expert: d7a501f8
  words.opening_standard: 9290b34a
  words.opening_expert: 32ad4f40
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
  components.boards.title: bd3e30a9
  boards/dream_ruins.name: 2d5b8432
  boards/dream_ruins.regions.1.name: 5e628206
  boards/dream_ruins.regions.1.text: 250ae6d6
  boards/dream_ruins.regions.2.name: 3fb1a0aa
  boards/dream_ruins.regions.2.text: 48ab6e06
  boards/dream_ruins.regions.3.name: e30f181b
  boards/dream_ruins.regions.3.text: 37f80713
  boards/starfall_observatory.name: 4870f4d5
  boards/starfall_observatory.regions.1.name: 834488c6
  boards/starfall_observatory.regions.1.text: a0be8273
  boards/starfall_observatory.regions.2.name: db1f90cd
  boards/starfall_observatory.regions.2.text: 21725cc1
  boards/starfall_observatory.regions.3.name: c095c3a5
  boards/starfall_observatory.regions.3.text: 58b33237
  boards/drowned_cathedral.name: ab63d457
  boards/drowned_cathedral.regions.1.name: 1fade1aa
  boards/drowned_cathedral.regions.1.text: 5dc1fa51
  boards/drowned_cathedral.regions.2.name: 114ebb74
  boards/drowned_cathedral.regions.2.text: 83d27c6e
  boards/drowned_cathedral.regions.3.name: d192579b
  boards/drowned_cathedral.regions.3.text: 74306897
  boards/ember_forge.name: d475fd7f
  boards/ember_forge.regions.1.name: 03c6e4b4
  boards/ember_forge.regions.1.text: 7b9f3168
  boards/ember_forge.regions.2.name: 09b1ec62
  boards/ember_forge.regions.2.text: 4e15ec9d
  boards/ember_forge.regions.3.name: d2fcf5f1
  boards/ember_forge.regions.3.text: 998673cd
  boards/elder_garden.name: a37dff0b
  boards/elder_garden.regions.1.name: 83a59252
  boards/elder_garden.regions.1.text: 10476977
  boards/elder_garden.regions.2.name: 54334e79
  boards/elder_garden.regions.2.text: dce0113d
  boards/elder_garden.regions.3.name: 61e71d34
  boards/elder_garden.regions.3.text: 59899c82
  boards/stopped_clocktower.name: 481c3858
  boards/stopped_clocktower.regions.1.name: 6b50381e
  boards/stopped_clocktower.regions.1.text: 3aa6458d
  boards/stopped_clocktower.regions.2.name: 70378171
  boards/stopped_clocktower.regions.2.text: 6036713a
  boards/stopped_clocktower.regions.3.name: 723ba063
  boards/stopped_clocktower.regions.3.text: faadb88c
  components.exclusive_tiles.title: 5ee0bcb3
  exclusive_tiles/dreamers_well.name: c7f97af7
  exclusive_tiles/dreamers_well.text: bc85270f
  exclusive_tiles/brass_orrery.name: e5138106
  exclusive_tiles/brass_orrery.text: f5befba6
  exclusive_tiles/ferry_landing.name: e4ff5b54
  exclusive_tiles/ferry_landing.text: f60eaec6
  exclusive_tiles/fate_anvil.name: 4ded2ba4
  exclusive_tiles/fate_anvil.text: 4f642300
  exclusive_tiles/moon_gate.name: afa4d637
  exclusive_tiles/moon_gate.text: a5b38897
  exclusive_tiles/tilted_scales.name: c2030dff
  exclusive_tiles/tilted_scales.text: 7caf2d2e
  components.wedges.title: e0a3e9db
  wedges/left.name: 7fa1f12f
  wedges/right.name: de6b61b0
  components.ego.title: 50458bf5
  ego/gear_of_will.name: 79b5d3cc
  ego/gear_of_will.text: 2b0594fe
  ego/door_of_heartbeats.name: 41b57eda
  ego/door_of_heartbeats.text: e19b27b3
  ego/bullet_of_wrath.name: 9e752fa4
  ego/bullet_of_wrath.text: 951498f5
  ego/book_of_retrospect.name: d285d694
  ego/book_of_retrospect.text: c9d24361
  ego/feather_of_longing.name: 55d28ec7
  ego/feather_of_longing.text: 50abff2c
  ego/lantern_of_hope.name: 9672f0cb
  ego/lantern_of_hope.text: 0c775ec8
  ego/sword_of_courage.name: 6409cb08
  ego/sword_of_courage.text: 3b09062b
  ego/harp_of_serenity.name: 4eed1046
  ego/harp_of_serenity.text: ef088055
  ego/crown_of_pride.name: 00acb88b
  ego/crown_of_pride.text: 9ece5e0e
  ego/mask_of_doubt.name: 490c3328
  ego/mask_of_doubt.text: 939c2b19
  ego/chalice_of_sorrow.name: bce7f837
  ego/chalice_of_sorrow.text: 298b42fe
  ego/mirror_of_envy.name: 061a9d0c
  ego/mirror_of_envy.text: c4481941
  ego/hourglass_of_patience.name: 51ee6a3c
  ego/hourglass_of_patience.text: beb12e7d
  ego/bell_of_joy.name: 7bbea115
  ego/bell_of_joy.text: dfb12d66
  ego/key_of_curiosity.name: 63de392c
  ego/key_of_curiosity.text: 3aa56b6a
  ego/rose_of_devotion.name: 50a43bae
  ego/rose_of_devotion.text: caebfa05
  ego/anchor_of_regret.name: ad16d597
  ego/anchor_of_regret.text: 9414dd86
  ego/compass_of_resolve.name: 21660487
  ego/compass_of_resolve.text: 6eb7fe75
  ego/cage_of_defiance.name: ff7ea9f0
  ego/cage_of_defiance.text: e68e8136
  components.starting.title: b7cb83c7
  starting/reverse.name: dda3e6e3
  starting/reverse.text: 4eb67229
  starting/reverse.reminder: 18fb832a
  starting/shift.name: 8b10cdc0
  starting/shift.text: 95b7d5fe
  starting/shift.reminder: 10b76b83
  components.shards.title: 2fd3a899
  shards/soul_shard.name: fa2cd138
  shards/soul_shard.text: 9290fab3
  shards/soul_shard.reminder: 293ebdd9
  components.start.title: 1007f4ae
  start/start.name: 1007f4ae
  components.dice.title: cb7686ca
  dice/white.name: 0b5ebacb
  dice/red.name: 77407127
  dice/green.name: 9c9a1bba
  dice/blue.name: a753a0fa
  components.resonance.title: 5e25d9cd
  resonance/white.name: 6cf9eb26
  resonance/red.name: 8fb9175b
  resonance/green.name: 650227b8
  resonance/blue.name: 3036e248
  components.wishes.title: 0f1f4434
  wishes/wish.name: d3fd1ebb
  components.fate.title: 48b6cfdf
  fate/fate.name: fafbdafd
  components.aids.title: 10cbf644
  aids/aid.name: 3a35476d
  keywords.Attack: 1b81f28b
  keywords.Power: 7548ab52
  keywords.Ready: 20c7c552
  keywords.Reverse: 57f99337
  keywords.Shift 1: b4df4158
  keywords.Slip: 9896c76c
  keywords.Start: 952f3754
  keywords.ley line: f4969c6a
  keywords.wedge: 6bc5ec38
  notebook.rules.title: bb11a8e3
  notebook.rules.text: 1002337c
  notebook.about.title: dab0a4fb
  notebook.about.text: 70f794d9
  words.message_interrupted: 96c56b1e
  words.rulebook_title: 5ff71b9a
  words.rulebook_players: fdde84b6
  words.rulebook_contents: f5cbdf6b
  words.rulebook_components: 9289473e
  words.rulebook_endless: 0dbe1232
  words.rulebook_setup: d46091d2
  words.area_shards: 2fd3a899
  words.area_wedges: 571a574f
  words.area_discards: c4125348
  words.first_rule: b3ed144f
  words.button_move: 76cdb950
  words.button_move_less: c985257d
  words.button_move_freely: f7deb958
  words.button_take_card: 56806a1f
  words.button_take_two: 0536424f
  words.button_liberate: 55301d31
  words.button_resonate: 049d36c0
  words.button_reverse: 57f99337
  words.button_shift_up: 2cab9518
  words.button_shift_down: 6fdaaad2
  words.button_take_wish: 08fe811b
  words.button_pay_wish: 7ebae3ab
  words.button_take_fate: beedc23f
  words.button_keep: d95d50aa
  words.button_exhaust: aaa6306e
  words.button_discard: 36fff63c
  words.button_use_shard: 22a3706a
  words.button_final_count: 7c61741f
  words.score_fate: 3a7f70bd
  words.score_wedges: 059e948e
  words.score_slots: 15727c13
  words.score_cards: 0f830bc2
  words.score_effects: eedef81a
  words.ask_paid_move: 90e052ed
  words.ask_free_move: 52ecc07f
  words.die_is_off_the_ring: 62c522fd
  words.die_is_missing: ff8131ff
  words.die_cannot_shift: e8dbf5c5
  words.too_few_wishes: a5c9d46a
  words.region_is_full: 43a48755
  words.no_markers_left: 986f3073
  words.no_fate_left: c4fbc246
  words.nothing_to_ready: 08f450b1
  words.die_shows: be2e5724
  words.die_moves: 8bc96ad2
  words.die_crosses: eec8461c
  words.die_ambushes: ec34f60b
  words.marker_placed: b7922417
  words.region_acts: 2cc9f217
  words.slots_to_fill: ac9d8b25
  words.last_round: 86064c7c
  words.count_by_hand: 0ac86df8
  words.message_broken: f955e90c
  words.message_wrong_piece: 89206b0e
  words.message_not_now: 38622beb
  words.message_not_yours: d58209a1
  words.message_not_playing: 78ccf33d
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
  words.counter_resonances: 3602ac47
  words.counter_resonated_at: b8873359
  words.counter_last_round_told: d9842846
  components.first_marker.title: deb4026f
  first_marker/first_marker.name: e7302c52
