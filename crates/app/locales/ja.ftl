# Model-translated from en.ftl.

language = 日本語

## Menu

tagline = 3つのゲーム。すべてがリプレイに。
game-blocks = ブロック
game-chains = チェイン
game-lines = ライン
about-blocks = ミノを積んでラインを消そう
about-chains = 4つつなげて連鎖を起こそう
about-lines = ボールを動かして5つ並べよう
continue = 続きから：{ $mode }
settings = 設定
help = ヘルプ
quit = 終了
hint-menu = 矢印で選択 · Enterで決定
hint-list = 矢印で選択と変更 · Enterで決定 · Escで戻る

## Modes

mode-marathon = マラソン
mode-endless = エンドレス
mode-sprint = スプリント
mode-ultra = ウルトラ
mode-dig = 掘り
mode-practice = 練習
mode-classic = クラシック
mode-pocket = ポケット
mode-narrow = ナロー
mode-wide = ワイド
mode-98 = 98
mode-small = スモール
mode-large = ラージ
about-blocks-marathon = 加速する中で150ライン消そう
about-blocks-endless = ゴールなし。どこまで続くか挑戦
about-blocks-sprint = 40ラインを最速で消そう
about-blocks-ultra = 2分間でハイスコアを狙おう
about-blocks-dig = おじゃま18段を掘り切ろう
about-blocks-practice = 落下も時間もなし。待ったは自由
about-blocks-classic = NESルール：ホールドもハードドロップもなし
about-blocks-pocket = 5×10の小さな盤面。ホールドなし
about-blocks-narrow = 8×17の盤面。壁蹴りなし
about-chains-endless = 通ルール。少しずつ速くなる
about-chains-ultra = 2分間でハイスコアを狙おう
about-chains-practice = 落下も時間もなし。待ったは自由
about-chains-wide = 8×10のフィールドで5色
about-lines-classic = 9×9で7色
about-lines-98 = 次のボールの位置が見える
about-lines-small = 7×7で5色
about-lines-large = 20×15で毎ターン7個
about-lines-practice = クラシックで待ったは自由
option-level = レベル{ $n }
option-colours = { $n }色

## In a game

hold = ホールド
next = ネクスト
score = スコア
level = レベル
lines = ライン
garbage-left = 残りおじゃま
time = タイム
time-left = 残り時間
pieces = ミノ数
pieces-a-second = ミノ/秒
attack = 火力
attack-a-minute = 火力/分
spins = Tスピン
quads = 4ライン消し
best-combo = 最大REN
perfect-clears = パフェ
pairs = 手数
pairs-a-second = 手/秒
longest-chain = 最大連鎖
best-chain = 最高連鎖得点
all-clears = 全消し
turns = ターン
balls-cleared = 消したボール
points-a-turn = 得点/ターン
free-cells = 空きマス
unranked = 記録対象外
hint-game = { $pause } ポーズ · { $help } ヘルプ
clear-1 = シングル
clear-2 = ダブル
clear-3 = トリプル
clear-4 = クアッド
clear-many = { $n }ライン
spin-full = Tスピン
spin-mini = Tスピンミニ
back-to-back = Back-to-Back
combo = { $n } REN
perfect-clear = パーフェクトクリア！
chain = { $n }連鎖！
all-clear = 全消し！
in-a-line = { $n }個そろった！
level-up = レベル{ $n }

## Pause and result

paused = ポーズ
resume = 再開
restart = リトライ
undo = 一手戻す
to-menu = メニュー
play-again = もう一度
ask-unrank = 戻すとこのゲームは記録対象外になります。
keep-ranked = このまま続ける
won = クリア！
time-up = タイムアップ。クリア！
lost = ゲームオーバー
new-record = 新記録！ これまでは { $best }
your-best = 自己ベスト：{ $best }
unranked-because = 記録対象外：{ $reasons }
assist-undo = 待った
assist-hint = ヒント
assist-seed = シード指定
assist-start = 開始盤面
assist-rules = ルール変更
assist-mode = 練習

## Help

help-falling = ブロックとチェイン
help-everywhere = 共通
action-left = 左に移動
action-right = 右に移動
action-soft = ソフトドロップ
action-hard = ハードドロップ
action-cw = 右回転
action-ccw = 左回転
action-flip = 180度回転
action-hold = ホールド
action-wall-left = 左端まで
action-wall-right = 右端まで
action-pause = ポーズ
action-restart = リトライ
action-undo = 一手戻す
action-help = ヘルプ
help-cursor = カーソル移動
help-cursor-how = 矢印キー
help-choose = 選ぶ・置く
help-choose-how = Enter、クリック
help-quit = 保存して終了
help-taps = この端末はキーを離したことを通知しないため、1回押すと1マス動きます。
touch-shift = 移動
touch-shift-how = 左右にドラッグ
touch-soft = ソフトドロップ
touch-soft-how = 下にドラッグ
touch-hard = ハードドロップ
touch-hard-how = 下にフリック
touch-turn = 回転
touch-turn-how = 左右をタップ
touch-hold = ホールド
touch-hold-how = 上にフリック
touch-ball = ボールを動かす
touch-ball-how = ボール、マスの順

## Settings

setting-language = 言語
setting-theme = テーマ
setting-marks = ピースの記号
setting-motion = 動きを減らす
setting-sound = サウンド
setting-volume = 音量
setting-full-screen = フルスクリーン
setting-das = 横溜め (DAS)
setting-arr = リピート (ARR)
setting-dcd = 溜めカット (DCD)
setting-sdf = 落下倍率 (SDF)
setting-try-out = 操作感を試す
setting-keys = キー設定
setting-buttons = パッドのボタン
theme-dark = ダーク
theme-light = ライト
theme-contrast = ハイコントラスト
on = オン
off = オフ
instant = 即時
milliseconds = { $n } ms
bind-press = 押してください
bind-defaults = 初期設定に戻す
bind-conflict = { $action }：{ $key } は「{ $other }」と重複
hint-bind = 行を選び、追加または削除するキーを押します

## Library
replays = リプレイ
replay = リプレイ
records = 記録
editor = エディタ
watch = リプレイを見る
show = 表示
all-games = すべて
games-count = { $n }件
unfinished = 中断
just-now = たった今
minutes-ago = { $n }分前
hours-ago = { $n }時間前
days-ago = { $n }日前
no-records = 記録対象のゲームを終えると、ここに自己ベストが表示されます。
hint-records = Enter ベストを再生 · Esc 戻る
chart-key = 金色：当時の自己ベスト
pace = ベスト比
play-from-here = ここから遊ぶ
edit-position = 盤面を編集
copy-position = 盤面をコピー
copy-game = 棋譜のリンクをコピー
save-file = ファイルに保存
file-saved = 保存しました：{ $file }
copied = コピーしました：{ $text }
leave = 閉じる
more = その他
done = 決定
open = 開く
about-open-short = リプレイ、テト譜、リンク、テキストの盤面
about-open = テト譜、puyop・石川ぷよ・Puyo Nexusのリンク、テキストの盤面を貼り付けるか、ファイルを選んでください。
about-open-path = テト譜、puyop・石川ぷよ・Puyo Nexusのリンク、テキストの盤面を貼り付けるか、.jsonか.txtのパスを入力してください。
type-or-paste = 貼り付け
pick-file = ファイル
viewer-pause = 再生・一時停止
viewer-pause-how = Space
viewer-step = 1手戻る・進む
viewer-step-how = Left、Right
viewer-speed = 速度
viewer-speed-how = Up、Down
viewer-leap = 10秒戻る・進む
viewer-leap-how = PageUp、PageDown
viewer-ends = 最初・最後へ
viewer-ends-how = Home、End
queue = ネクスト
clear-board = 盤面を消す
next-game = ゲームを変更
hint-editor = 文字キーで配置 · Tab ネクストへ · ? ヘルプ
editor-place = 配置
editor-place-how = その文字か数字
editor-paint = 同じものを配置
editor-paint-how = Space、クリック
editor-erase = 消す
editor-erase-how = Backspace、Delete
editor-part = 盤面・ネクスト・ホールド
editor-part-how = Tab
editor-page = ページを切り替え
editor-page-how = PageUp、PageDown

## Practice
redo = 1手進める
action-redo = 1手進める
finesse-faults = 最適化ミス
finesse-fault = 最適化ミス
fewest-keys = 最短{ $n }手
mode-puzzle = なぞぷよ
about-chains-puzzle = 全消しを目指すか、問題のリンクを貼り付け
solved = 正解！
goal = 目標
goal-clear = すべて消すべし
goal-colours = { $n }色消すべし
goal-puyos = { $n }個消すべし
goal-chain = { $n }連鎖するべし
goal-chain-and-clear = { $n }連鎖してすべて消すべし
goal-colours-at-once = { $n }色同時に消すべし
goal-puyos-at-once = { $n }個同時に消すべし
goal-groups-at-once = { $n }箇所同時に消すべし
goal-group-size = { $n }連結で消すべし
puyos-R = 赤
puyos-G = 緑
puyos-B = 青
puyos-Y = 黄
puyos-P = 紫
puyos-O = おじゃま
puyos-coloured = 色ぷよ

## Trouble

too-small = 画面が小さすぎます：{ $size } 必要
trouble-unsaved = 保存できません：{ $cause }
trouble-unreadable = { $file } を読めないため、そのままにしました：{ $cause }
trouble-letters = { $language } の文字を表示できません。Noto Sans CJK などのフォント、端末では UTF-8 ロケールが必要です。
trouble-settings = { $file }：{ $cause }
trouble-more = （ほか{ $n }件）

digit-group = ,
decimal-point = .
list-separator = 、
