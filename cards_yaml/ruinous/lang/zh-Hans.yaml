# Ruinous in Simplified Chinese. This translation is model-made: it is not the publisher's text, and
# no native speaker has read it.
name: Ruinous
description: 以骰子为棋子，绕行于灵都即将崩塌的回廊。这是BakaFire Party（蠢火）3至4人游戏的非官方模组，美术为原创，部分内容为暂代。

about:
  title: 关于翻译
  text: |-
    本中文版由语言模型根据本模组的英文版翻译而成，并非出版方的文本，也未经母语者校对。

    主要术语参考了一篇公开的中文规则介绍，其余名称为自行翻译，可能与正式版本不同。

# Chinese has no italics, needs more room between lines, and takes digits without serifs here.
styles:
  aside: {italic: false}
  rules: {font: sans, line_height: 1.3}

keywords:
  Attack: 攻击
  Power: 力量
  Ready: 竖置
  Reverse: 反转
  Shift 1: 转移1
  Slip: 逃脱
  Start: 起点
  ley line: 灵脉
  wedge: 回廊之楔

icons:
  wish: 心愿
  fate: 命运
  shard: 魂之残片
  vp: 分

words:
  title: Ruinous
  tagline: 灵都将倾，向命运抗争。
  unofficial: 非官方模组，含暂代内容
  vp: 分
  stand_in: 暂代内容
  stand_in_name: 名称
  stand_in_slots: 槽位
  stand_in_vp: 分值
  stand_in_regions: 地区

  exhaust: "{exhaust} 横置"
  discard: "{discard} 弃置"
  lasting: "{lasting} 持续"
  gained: "{gained} 获得时"
  scoring: "{scoring} 游戏结束时"
  placement: "{placement} 配置时"
  liberation: "{liberation} 解放时"

  ego: 自我
  starting: 初期卡牌
  shard: 魂之残片
  stop_here: 停在此处时
  wedge: 回廊之楔
  wedge_rule: "若已没有卡牌，\n停在此处即可解放。"
  liberated: 已解放
  start: 起点
  start_players: 人游戏
  start_rule: "每次经过时，\n获得1张{shard}和1个{fate}。"
  score: 终局计分
  score_rule: |-
    {fate} 每个命运标记：1分
    {wedge} 每块解放的回廊之楔：1分
    {resonance} 感应标记：槽位所示分数
    {shard} 卡牌：印章所示分数

  area_die: 骰子
  area_wishes: 心愿
  area_markers: 感应
  area_fate: 命运
  area_box: 盒子

  aid_turn: 回合流程
  aid_action: 行动
  aid_action_rule: "{exhaust}横置或{discard}弃置你的任意张卡牌。"
  aid_move: 移动
  aid_move_rule: "按骰子点数顺时针移动，每支付1个{wish}可少走1格。\n进入的格子上若有力量更大的骰子，\n对方夺走你1个{fate}。"
  aid_gain: 获得
  aid_gain_rule: 拿取最上方的卡牌或2个{wish}，或执行专属板块的效果，或解放空的回廊之楔。
  aid_resonate: 感应
  aid_resonate_rule: 在相邻地区配置标记，费用依次为2、3、4个{wish}，依此类推。
  aid_end: "{shard}或{fate}耗尽时，本轮即为最后一轮。"
  aid_icons: 图标说明
  key_wish: "**心愿**\n用于支付费用和保存卡牌。"
  key_fate: "**命运**\n每个价值1分。"
  key_shard: "**魂之残片**\n竖置你的卡牌。"
  key_wedge: "**回廊之楔**\n解放后价值1分。"
  key_ley_line: "**灵脉**\n有你的标记的地区。"
  key_power: "**力量**\n骰面上的圆点数。"
  key_attack: "**攻击**\n反击较弱的伏击者，然后停下。"
  key_slip: "**逃脱**\n被伏击时不受损失。"
  key_reverse: "**反转**\n将骰子翻到相对的一面。"
  key_shift: "**转移1**\n将骰子点数加1或减1。"
  key_exhaust: "**横置**\n将卡牌横放以使用它。"
  key_ready: "**竖置**\n将卡牌重新竖放。"

  # The rulebook
  rulebook_title: 规则书
  rulebook_players: "人数：{count}"
  rulebook_contents: 目录
  rulebook_components: 游戏配件
  rulebook_endless: 不限
  rulebook_setup: 桌面

  # The panel
  option_boards: 中央板块
  option_boards_random: 随机
  option_boards_beginner: 入门
  option_ego: 自我卡牌
  option_ego_random: 随机
  option_ego_beginner: 入门
  option_opening: 开局方式
  option_opening_standard: 标准
  option_opening_expert: 进阶
  opening_standard: 骰子已经掷好。请按行动顺序，将骰子放到任意一格上，不要改变点数。
  opening_expert: 请按行动顺序，将骰子放到任意一格上；然后再按行动顺序，将其转到任意一面。
  panel_players: 人数
  panel_seed: 种子
  panel_any_seed: 随机
  panel_set_up: 开始设置
  panel_reset: 重置
  panel_fold: 菜单
  panel_empty: 可以开始设置。
  panel_busy: 正在摆放配件……
  panel_ready: 游戏已设置完毕。
  panel_leftovers: 剩余配件
  seat_white: 白色
  seat_red: 红色
  seat_green: 绿色
  seat_blue: 蓝色

  # Messages
  message_first: 起始玩家是{seat}。
  message_seed: 种子为{seed}。凭它可以得知所有隐藏的卡牌。
  message_confirm_setup: 要清除本局并设置新的一局吗？
  message_confirm_reset: 要从桌面上清除本局吗？
  message_host_only: 只有房主或获得权限的玩家才能执行此操作。
  message_busy: 配件仍在移动
  message_no_game: 尚未设置游戏
  message_not_loaded: 部分图片或模型未能加载，相关配件及其上的物件将保持锁定。
  message_interrupted: 脚本出错，部分配件尚未放置到位。
  message_newer_save: 本局由更新版本的模组保存。请先重置，再开始设置。
  message_setup_failed: 无法设置：{problem}
  message_button_failed: 未移动任何配件：{problem}
  message_player_count: 本游戏支持{allowed}人，不支持{count}人
  message_no_seat: "{seat}不是本游戏的座位，或被重复指定"
  message_no_option: 选项{option}没有{value}这个值
  message_bad_seed: 种子必须是不超过15位的整数
  message_box_damaged: 桌下的盒子里缺少{piece}，请重新加载模组
  message_at: "{where}：{problem}"
  message_too_few: 需要从{source}拿取{count}个，但只剩{left}个
  message_too_few_fit: 需要从{source}拿取{count}个，但符合条件的只剩{left}个
  message_too_few_spots: "{place}需要{count}个空位，但只有{left}个"
  message_no_luck: 尝试{count}次后仍未成功
  message_no_holder: 没有玩家持有决定起始玩家的配件
  message_need: 需要满足{test}
  message_on_itself: "{piece}不能放在它自身之上"
  message_too_much: 此步骤的运算量过大
  message_no_entry: "{holder}没有{entry}"
  message_bad_value: "{value}不是{wanted}"
  wanted_number: 数字
  wanted_whole: 此处可用的整数
  wanted_divisor: 可作除数的数字
  wanted_list: 列表
  wanted_pieces: 配件或牌堆
  wanted_place: 放置区
  wanted_seat: 本游戏的座位
  wanted_die: 骰子
  wanted_face: up、down或random
  wanted_endless: 无限供应的配件

  # During play
  area_shards: 魂之残片
  area_wedges: 已解放的回廊之楔
  area_discards: 弃牌
  first_rule: 最后一轮在你的上家行动后结束。
  button_move: 移动
  button_move_less: 支付心愿少走
  button_move_freely: 按效果移动
  button_take_card: 拿取
  button_take_two: 获得2个心愿
  button_liberate: 解放
  button_resonate: 感应
  button_reverse: 反转
  button_shift_up: 转移（加）
  button_shift_down: 转移（减）
  button_take_wish: 获得1个心愿
  button_pay_wish: 支付1个心愿
  button_take_fate: 获得1个命运
  button_keep: 填满槽位
  button_exhaust: 横置或竖置
  button_discard: 弃置
  button_use_shard: 全部竖置
  button_final_count: 终局计分
  score_fate: 命运
  score_wedges: 回廊之楔
  score_slots: 感应
  score_cards: 卡牌
  score_effects: 终局效果
  ask_paid_move: 要走几格？每比骰子点数少走一格，支付1个心愿。
  ask_free_move: 计入加成或走到发动攻击处，共走几格？
  die_is_off_the_ring: 请先把骰子放到一格上
  die_is_missing: 你的骰子不在桌上
  die_cannot_shift: 你的骰子是{{ own_die.side.value }}点，不能再朝这个方向转移
  too_few_wishes: 需要{{ price_due }}个可用的心愿，而你只有{{ spare_wishes | length }}个
  region_is_full: 骰子相邻的地区已满
  no_markers_left: 你的感应标记已经用完
  no_fate_left: 供应区已没有命运标记
  nothing_to_ready: 你没有横置的卡牌
  die_shows: "{{ own_die.name }}现在是{{ own_die.side.value }}点，力量为{{ own_die.side.power }}。"
  die_moves: "{{ own_die.name }}移动{{ tiles_to_go }}格。"
  die_crosses: "{{ walker }}经过起点：魂之残片+{{ shards_paid | length }}，命运+{{ fate_paid | length }}。"
  die_ambushes: 第{{ tiles_gone }}格遭到{{ lurker.name }}伏击：力量{{ lurker.side.power }}对{{ own_die.side.power }}。
  marker_placed: 已支付{{ price_due }}个心愿。本回合再配置一个标记需要{{ price_due + 1 }}个。
  region_acts: 该地区的效果触发了，请现在执行。
  slots_to_fill: 请填满要保存的卡牌的槽位，并弃置其余卡牌。
  last_round: 最后一轮开始：{{ turn_order | last }}行动后，请进行终局计分。
  count_by_hand: 计分表不含{{ unscored.name }}的部分游戏结束效果，请自行计算。
  message_broken: 按桌面目前的状态，脚本无法执行此操作
  message_wrong_piece: 此按钮不能用于该配件
  message_not_now: 现在不能使用此按钮
  message_not_yours: 该按钮属于{seat}。
  message_not_playing: 只有本局的玩家才能这样做
  message_counted: "{seat}：{counter}由{before}改为{after}"
  message_out_of_range: "{counter}不能为{value}"
  panel_score: 分数
  panel_final_count: 最终结算
  panel_total: 总分
  panel_close: 关闭
  panel_leading: 领先：{seats}
  panel_partial_score: 标有“?”的项目将在最终结算时显示。
  panel_no_score: 部分分数无法根据当前桌面算出。
  message_confirm_count: 要向所有人显示最终分数（包括保密内容）吗？
  message_winner: "{seats}获胜。"
  message_tie: 并列获胜：{seats}。
  panel_choose: "{seat}，请选择{count}项"
  panel_confirm: 确认
  panel_cancel: 取消
  panel_unknown: 隐藏的配件{number}
  panel_waiting: 正在等待{seats}选择。
  panel_choosing: 正在等待选择。
  message_bad_answer: 这不是有效的选择。
  message_cancelled: "{seat}撤回了：{button}"
  message_too_few_options: 需要选择{count}项，但只有{left}项可选
  counter_resonances: 本回合的感应
  counter_resonated_at: 感应所在的格
  counter_last_round_told: 最后一轮的宣告

components:
  boards:
    title: 中央板块
    items:
      dream_ruins:
        name: 梦之迹地
        regions:
          - name: 沉眠庭院
            text: 获得1个{wish}。
          - name: 回声大厅
            text: 在此有标记的玩家各获得2个{wish}。
          - name: 漂流露台
            text: "在此标记最多的玩家获得3分。\n若并列，则各得1分。"
      starfall_observatory:
        name: 星落天文台
        regions:
          - name: 回转穹顶
            text: 反转你的骰子。
          - name: 星图室
            text: "在此有标记的玩家，\n每有2条灵脉便获得1分。"
          - name: 彗星阶梯
            text: 解放者可以在此免费配置1个标记。
      drowned_cathedral:
        name: 沉没大教堂
        regions:
          - name: 水底唱诗席
            text: "只有所有槽位都被填满，\n此地区的标记才能计分。"
          - name: 潮汐中殿
            text: 竖置你的1张卡牌。
          - name: 寂静墓室
            text: "在此有标记的玩家\n各失去1个空闲的{wish}。"
      ember_forge:
        name: 余烬熔炉
        regions:
          - name: 巨型风箱
            text: 获得1个{fate}。
          - name: 熔渣荒原
            text: "将1个{fate}放回供应区。\n若你没有，则不能在此配置。"
          - name: 古老军械库
            text: "若你在此有标记，则在与此地区\n相邻的格子上力量+1。"
      elder_garden:
        name: 远古花园
        regions:
          - name: 苗圃
            text: "此地区每有1个标记，\n解放者便获得1个{wish}。"
          - name: 灯笼小径
            text: 你可以执行转移1。
          - name: 深根
            text: "持有回廊之楔的玩家，\n在此的每个标记额外获得2分。"
      stopped_clocktower:
        name: 停摆钟楼
        regions:
          - name: 逆行表盘
            text: "除非3个槽位全部填满，\n否则分数**最低**的玩家获胜。"
          - name: 钟摆深渊
            text: 解放者获得1个{fate}。
          - name: 无声钟阁
            text: 在此没有标记的玩家各失去2分。

  exclusive_tiles:
    title: 专属板块
    items:
      dreamers_well:
        name: 梦者之井
        text: 获得3个{wish}。
      brass_orrery:
        name: 黄铜星象仪
        text: "获得2个{wish}。\n你可以将骰子转到任意一面。"
      ferry_landing:
        name: 渡口
        text: "获得2个{wish}。\n本回合你可以任选一个地区进行感应。"
      fate_anvil:
        name: 命运铁砧
        text: "获得1个{fate}。\n你可以支付1个{wish}，再获得1个{fate}。"
      moon_gate:
        name: 月之门
        text: "获得1个{wish}。\n竖置你的所有卡牌。"
      tilted_scales:
        name: 倾斜的天平
        text: "获得1个{wish}。从另一位玩家处\n夺取1个{fate}，或给对方1个。"

  wedges:
    title: 回廊之楔
    items:
      left: {name: 回廊之楔（左）}
      right: {name: 回廊之楔（右）}

  ego:
    title: 自我卡牌
    items:
      gear_of_will:
        name: 意志之装具
        text: 力量+1，或多移动1格。
      door_of_heartbeats:
        name: 心悸之扉
        text: "你可以将骰子移到任意一格，\n然后可以将其转到任意一面。"
      bullet_of_wrath:
        name: 愤怒之弹丸
        text: "你获得攻击。\n若你持有回廊之楔，\n则同时力量+1。"
      book_of_retrospect:
        name: 回顾之书
        text: "每次经过起点时，你每有\n1条灵脉便获得1个{wish}。"
      feather_of_longing:
        name: 憧憬之羽
        text: "你获得逃脱。\n可以多移动至多2格。"
      lantern_of_hope:
        name: 希望之灯
        text: "当你不拿卡牌而拿取{wish}时，\n多拿2个。"
      sword_of_courage:
        name: 勇气之剑
        text: 力量+2。
      harp_of_serenity:
        name: 宁静之竖琴
        text: "你每回合配置的第一个标记\n少花费1个{wish}。"
      crown_of_pride:
        name: 骄傲之王冠
        text: "你每解放过1块回廊之楔，\n便获得1分。"
      mask_of_doubt:
        name: 猜疑之面具
        text: 伏击你的骰子力量−1。
      chalice_of_sorrow:
        name: 悲伤之杯
        text: "每当其他玩家夺走你的{fate}，\n你获得2个{wish}。"
      mirror_of_envy:
        name: 嫉妒之镜
        text: "获得1个{wish}。将你的骰子转到\n与任意另一颗骰子相同的点数。"
      hourglass_of_patience:
        name: 忍耐之沙漏
        text: "每回合，你可以\n免费少移动至多2格。"
      bell_of_joy:
        name: 喜悦之钟
        text: "在选择保存哪些卡牌之前，\n获得3个{wish}。"
      key_of_curiosity:
        name: 好奇之钥
        text: "任选有2张卡牌的回廊之楔，\n获得其上正面朝上的卡牌。"
      rose_of_devotion:
        name: 奉献之蔷薇
        text: "若你在同一地区\n有至少3个标记，获得2分。"
      anchor_of_regret:
        name: 悔恨之锚
        text: 你进行伏击时力量+1。
      compass_of_resolve:
        name: 决意之罗盘
        text: "每次经过起点时，若你有\n至少3条灵脉，获得1个{fate}。"
      cage_of_defiance:
        name: 反抗之笼
        text: "每当你解放回廊之楔，\n获得1个{fate}和1个{wish}。"

  starting:
    title: 初期卡牌
    items:
      reverse:
        name: 随性之硬币
        text: 反转
        reminder: 将你的骰子翻到相对的一面。
      shift:
        name: 直觉之阶梯
        text: 转移1
        reminder: 将你的骰子点数加1或减1。

  shards:
    title: 魂之残片
    items:
      soul_shard:
        name: 魂之残片
        text: 竖置你的所有卡牌
        reminder: 保存此牌不需要心愿。

  start:
    title: 起点卡牌
    items:
      start: {name: 起点卡牌}

  dice:
    title: 玩家骰
    items:
      white: {name: 白色玩家骰}
      red: {name: 红色玩家骰}
      green: {name: 绿色玩家骰}
      blue: {name: 蓝色玩家骰}

  resonance:
    title: 感应标记
    items:
      white: {name: 白色感应标记}
      red: {name: 红色感应标记}
      green: {name: 绿色感应标记}
      blue: {name: 蓝色感应标记}

  wishes:
    title: 心愿标记
    items:
      wish: {name: 心愿标记}

  fate:
    title: 命运标记
    items:
      fate: {name: 命运标记}

  first_marker:
    title: 起始玩家标记
    items:
      first_marker: {name: 起始玩家}

  aids:
    title: 玩家提示卡
    items:
      aid: {name: 玩家提示卡}

notebook:
  rules: {title: 规则, file: rulebook/rules.zh-Hans.md}
  about: {title: 关于本模组, file: rulebook/about.zh-Hans.md}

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
