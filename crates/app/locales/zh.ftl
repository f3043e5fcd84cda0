# Model-translated from en.ftl.

language = 简体中文

## Menu

tagline = 三款游戏，每局都有回放。
game-blocks = 方块
game-chains = 连锁
game-lines = 连珠
about-blocks = 堆叠方块，消除整行
about-chains = 四个相连，引发连锁
about-lines = 移动彩球，五个连成一线
continue = 继续：{ $mode }
settings = 设置
help = 帮助
quit = 退出
hint-menu = 方向键选择 · Enter 确认
hint-list = 方向键选择和调整 · Enter 确认 · Esc 返回

## Modes

mode-marathon = 马拉松
mode-endless = 无尽
mode-sprint = 竞速
mode-ultra = 限时
mode-dig = 挖掘
mode-practice = 练习
mode-classic = 经典
mode-pocket = 袖珍
mode-narrow = 窄场
mode-wide = 宽场
mode-98 = 98
mode-small = 小棋盘
mode-large = 大棋盘
about-blocks-marathon = 速度渐增，消除150行
about-blocks-endless = 没有终点，坚持到底
about-blocks-sprint = 尽快消除40行
about-blocks-ultra = 两分钟内争取高分
about-blocks-dig = 挖穿18行垃圾行
about-blocks-practice = 无重力，不计时，随意撤销
about-blocks-classic = NES规则：无暂存、踢墙和硬降
about-blocks-pocket = 5×10的小场地，无暂存
about-blocks-narrow = 8×17的场地，无踢墙
about-chains-endless = 通规则，速度缓慢提升
about-chains-ultra = 两分钟内争取高分
about-chains-practice = 无重力，不计时，随意撤销
about-chains-wide = 8×10的场地，五种颜色
about-lines-classic = 9×9，七种颜色
about-lines-98 = 可以看到下一批球的位置
about-lines-small = 7×7，五种颜色
about-lines-large = 20×15，每回合七个新球
about-lines-practice = 经典规则，随意撤销
option-level = 等级 { $n }
option-colours = { $n }色

## In a game

hold = 暂存
next = 下一个
score = 得分
level = 等级
lines = 行数
garbage-left = 剩余垃圾行
time = 时间
time-left = 剩余时间
pieces = 块数
pieces-a-second = 块/秒
attack = 攻击
attack-a-minute = 攻击/分
spins = T旋
quads = 消四
best-combo = 最大连击
perfect-clears = 全消
pairs = 手数
pairs-a-second = 手/秒
longest-chain = 最大连锁
best-chain = 最高连锁得分
all-clears = 全消
turns = 回合
balls-cleared = 消除球数
points-a-turn = 每回合得分
free-cells = 空格
unranked = 不计纪录
hint-game = { $pause } 暂停 · { $help } 帮助
clear-1 = 消一
clear-2 = 消二
clear-3 = 消三
clear-4 = 消四
clear-many = 消{ $n }行
spin-full = T旋
spin-mini = 迷你T旋
back-to-back = Back-to-Back
combo = { $n }连击
perfect-clear = 全消！
chain = { $n }连锁！
all-clear = 全消！
in-a-line = { $n }连珠！
level-up = 等级 { $n }

## Pause and result

paused = 已暂停
resume = 继续
restart = 重新开始
undo = 撤销
to-menu = 菜单
play-again = 再来一局
ask-unrank = 撤销后本局将不计入纪录。
keep-ranked = 继续游戏
won = 胜利！
time-up = 时间到，胜利！
lost = 游戏结束
new-record = 新纪录！此前为 { $best }
your-best = 个人最佳：{ $best }
unranked-because = 不计纪录：{ $reasons }
assist-undo = 撤销
assist-hint = 提示
assist-seed = 指定种子
assist-start = 自定义局面
assist-rules = 修改规则
assist-mode = 练习

## Help

help-falling = 方块与连锁
help-everywhere = 通用
action-left = 左移
action-right = 右移
action-soft = 软降
action-hard = 硬降
action-cw = 顺时针旋转
action-ccw = 逆时针旋转
action-flip = 旋转180度
action-hold = 暂存
action-wall-left = 移到最左
action-wall-right = 移到最右
action-pause = 暂停
action-restart = 重新开始
action-undo = 撤销
action-help = 帮助
help-cursor = 移动光标
help-cursor-how = 方向键
help-choose = 选球或落子
help-choose-how = Enter、Space、点击
help-quit = 保存并退出
help-taps = 此终端不报告按键松开，每按一次移动一格。
touch-shift = 移动
touch-shift-how = 左右拖动
touch-soft = 软降
touch-soft-how = 向下拖动
touch-hard = 硬降
touch-hard-how = 快速下滑
touch-turn = 旋转
touch-turn-how = 点按左侧或右侧
touch-hold = 暂存
touch-hold-how = 向上滑动
touch-ball = 移动彩球
touch-ball-how = 先点球，再点空格

## Settings

setting-language = 语言
setting-theme = 主题
setting-marks = 棋子标记
setting-motion = 减少动画
setting-sound = 声音
setting-volume = 音量
setting-full-screen = 全屏
setting-das = 移动延迟 (DAS)
setting-arr = 重复间隔 (ARR)
setting-dcd = 打断延迟 (DCD)
setting-sdf = 软降倍率 (SDF)
setting-try-out = 试试手感
setting-keys = 键位
setting-buttons = 手柄按键
theme-dark = 深色
theme-light = 浅色
theme-contrast = 高对比度
on = 开
off = 关
instant = 瞬间
milliseconds = { $n } 毫秒
bind-press = 请按键
bind-defaults = 恢复默认
bind-conflict = { $action }：{ $key } 与“{ $other }”冲突
hint-bind = 选择一行，再按键以添加或移除

## Library
replays = 回放
replay = 回放
records = 纪录
editor = 编辑器
watch = 观看回放
show = 显示
all-games = 全部
games-count = { $n } 局
unfinished = 未完成
just-now = 刚刚
minutes-ago = { $n } 分钟前
hours-ago = { $n } 小时前
days-ago = { $n } 天前
no-records = 完成一局计入纪录的游戏后，最佳成绩会显示在这里。
hint-records = Enter 观看最佳对局 · Esc 返回
chart-key = 金色：当时的纪录
pace = 对比纪录
play-from-here = 从这里开始
edit-position = 编辑局面
copy-position = 复制局面
copy-game = 复制整局链接
save-file = 保存为文件
file-saved = 已保存：{ $file }
copied = 已复制：{ $text }
leave = 关闭
more = 更多
done = 确定
open = 打开
about-open-short = 回放文件、fumen、链接或文本棋盘
about-open = 粘贴 fumen、puyop、ishikawapuyo 或 Puyo Nexus 链接或文本棋盘，也可以选择回放文件。
about-open-path = 粘贴 fumen、puyop、ishikawapuyo 或 Puyo Nexus 链接或文本棋盘，或输入 .json 或 .txt 文件的路径。
type-or-paste = 粘贴
pick-file = 文件
viewer-pause = 播放或暂停
viewer-pause-how = Space
viewer-step = 后退或前进一步
viewer-step-how = Left、Right
viewer-speed = 速度
viewer-speed-how = Up、Down
viewer-leap = 后退或前进十秒
viewer-leap-how = PageUp、PageDown
viewer-ends = 到开头或结尾
viewer-ends-how = Home、End
queue = 序列
clear-board = 清空棋盘
next-game = 切换游戏
hint-editor = 按字母放置 · Tab 切换到序列 · ? 帮助
editor-place = 放置
editor-place-how = 对应的字母或数字
editor-paint = 再次放置
editor-paint-how = Space、点击、拖动
editor-erase = 擦除
editor-erase-how = Backspace、Delete
editor-part = 棋盘、序列或暂存
editor-part-how = Tab
editor-page = 翻页
editor-page-how = PageUp、PageDown

## Practice
redo = 重做
action-redo = 重做
finesse-faults = 极简失误
finesse-fault = 极简失误
fewest-keys = 最少 { $n } 键
mode-puzzle = 谜题
about-chains-puzzle = 清空场地，或粘贴谜题链接
solved = 解开了！
goal = 目标
goal-clear = 全部消除
goal-colours = 消除 { $n } 种颜色
goal-puyos = 消除 { $n } 个
goal-chain = { $n } 连锁
goal-chain-and-clear = { $n } 连锁并全部消除
goal-colours-at-once = 同时消除 { $n } 种颜色
goal-puyos-at-once = 同时消除 { $n } 个
goal-groups-at-once = 同时消除 { $n } 组
goal-group-size = { $n } 个相连消除
puyos-R = 红色
puyos-G = 绿色
puyos-B = 蓝色
puyos-Y = 黄色
puyos-P = 紫色
puyos-O = 干扰
puyos-coloured = 彩色

## Trouble

too-small = 窗口太小：需要 { $size }
trouble-unsaved = 无法保存：{ $cause }
trouble-unreadable = 无法读取 { $file }，文件未改动：{ $cause }
trouble-letters = 无法显示 { $language } 的文字。需要 Noto Sans CJK 等字体，终端中需要 UTF-8 区域设置。
trouble-settings = { $file }：{ $cause }
trouble-more = （另有{ $n }条）

digit-group = ,
decimal-point = .
list-separator = 、
