# Model-translated from en.ftl.

language = Русский

## Menu

tagline = Три игры. Каждая партия записана.
game-blocks = Блоки
game-chains = Цепочки
game-lines = Линии
about-blocks = Ставьте фигуры и убирайте ряды
about-chains = Соединяйте по четыре и стройте цепи
about-lines = Выстраивайте по пять шаров в ряд
continue = Продолжить: { $mode }
settings = Настройки
help = Справка
quit = Выход
back = Назад
cancel = Отмена
loading = Загрузка
copy-by-hand = Выделите этот текст и скопируйте
help-controls = К следующей кнопке
help-controls-how = Tab
hint-menu = Стрелки: выбор · Enter: открыть
hint-list = Стрелки: выбор и смена · Enter: открыть · Esc: назад

## Modes

mode-marathon = Марафон
mode-endless = Без конца
mode-sprint = Спринт
mode-ultra = Ультра
mode-dig = Раскопки
mode-practice = Тренировка
mode-classic = Классика
mode-pocket = Карманный
mode-narrow = Узкий
mode-wide = Широкий
mode-98 = 98
mode-small = Малое поле
mode-large = Большое поле
about-blocks-marathon = Уберите 150 линий на растущей скорости
about-blocks-endless = Без цели: продержитесь подольше
about-blocks-sprint = Уберите 40 линий как можно быстрее
about-blocks-ultra = Наберите больше очков за две минуты
about-blocks-dig = Прокопайте 18 рядов мусора
about-blocks-practice = Без падения и часов, с отменой ходов
about-blocks-classic = Правила NES: без запаса и сброса
about-blocks-pocket = Стакан 5 на 10, без запаса
about-blocks-narrow = Стакан 8 на 17, без отскоков от стен
about-chains-endless = Правила Tsu, скорость понемногу растёт
about-chains-ultra = Наберите больше очков за две минуты
about-chains-practice = Без падения и часов, с отменой ходов
about-chains-wide = Поле 8 на 10, пять цветов
about-lines-classic = 9 на 9, семь цветов
about-lines-98 = Новые шары видны на своих клетках
about-lines-small = 7 на 7, пять цветов
about-lines-large = 20 на 15, семь новых шаров за ход
about-lines-practice = Классика с отменой ходов
mode-option = Вариант
option-level = Уровень { $n }
option-colours = { $n ->
    [one] { $n } цвет
    [few] { $n } цвета
   *[other] { $n } цветов
}

## In a game

hold = Запас
next = Далее
score = Очки
level = Уровень
lines = Линии
garbage-left = Мусор
time = Время
time-left = Осталось
pieces = Фигуры
pieces-a-second = Фигур/с
attack = Атака
attack-a-minute = Атака/мин
spins = Т-спины
quads = Четвёрки
best-combo = Лучшее комбо
perfect-clears = Полные очистки
pairs = Пары
pairs-a-second = Пар/с
longest-chain = Макс. цепь
best-chain = Очки за цепь
all-clears = Полные очистки
turns = Ходы
balls-cleared = Убрано шаров
points-a-turn = Очков за ход
free-cells = Свободно
unranked = Вне зачёта
hint-game = { $pause } пауза · { $help } справка
clear-1 = Одна
clear-2 = Двойная
clear-3 = Тройная
clear-4 = Четвёрка
clear-many = { $n ->
    [one] { $n } линия
    [few] { $n } линии
   *[other] { $n } линий
}
spin-full = Т-спин
spin-mini = Мини Т-спин
back-to-back = Back-to-back
combo = Комбо { $n }
perfect-clear = Полная очистка!
chain = Цепь { $n }!
all-clear = Всё чисто!
in-a-line = { $n } в ряд!
level-up = Уровень { $n }

## Pause and result

paused = Пауза
resume = Продолжить
restart = Заново
undo = Отменить ход
to-menu = Меню
play-again = Ещё раз
ask-unrank = После отмены хода партия будет вне зачёта.
figures = Показатели
player = Игрок
keep-ranked = Играть дальше
won = Победа!
time-up = Время вышло. Победа!
lost = Игра окончена
new-record = Новый рекорд! Был { $best }
your-best = Ваш рекорд: { $best }
unranked-because = Вне зачёта: { $reasons }
assist-undo = отмена хода
assist-hint = подсказки
assist-seed = выбранный сид
assist-start = заданная позиция
assist-rules = изменённые правила
assist-mode = тренировка

## Help

help-falling = Блоки и Цепочки
help-everywhere = Везде
action-left = Влево
action-right = Вправо
action-soft = Ускорить падение
action-hard = Сбросить
action-cw = Поворот по часовой
action-ccw = Против часовой
action-flip = Поворот на 180°
action-hold = В запас
action-wall-left = К левой стене
action-wall-right = К правой стене
action-pause = Пауза
action-restart = Заново
action-undo = Отменить ход
action-help = Справка
help-cursor = Курсор
help-cursor-how = Стрелки
help-choose = Взять, поставить
help-choose-how = Enter, Space, клик
help-quit = Сохранить и выйти
help-taps = Этот терминал не сообщает об отпускании клавиш: одно нажатие даёт один шаг.
touch-shift = Сдвинуть
touch-shift-how = Вести вбок
touch-soft = Опустить
touch-soft-how = Вести вниз
touch-hard = Сбросить
touch-hard-how = Смахнуть вниз
touch-turn = Повернуть
touch-turn-how = Касание слева, справа
touch-hold = В запас
touch-hold-how = Смахнуть вверх
touch-ball = Ход
touch-ball-how = Шар, затем клетка

## Settings

settings-general = Общие
settings-handling = Отклик
settings-controls = Управление
setting-drop-guard = Защита от сброса
setting-language = Язык
setting-theme = Тема
setting-marks = Знаки на фигурах
setting-motion = Меньше анимации
setting-sound = Звук
setting-volume = Громкость
setting-full-screen = Полный экран
setting-das = Задержка (DAS)
setting-arr = Повтор (ARR)
setting-dcd = Отсечка (DCD)
setting-sdf = Ускорение (SDF)
setting-try-out = Проверить управление
setting-keys = Клавиши
setting-buttons = Кнопки геймпада
theme-dark = Тёмная
theme-light = Светлая
theme-contrast = Контрастная
on = Вкл.
off = Выкл.
instant = Мгновенно
milliseconds = { $n } мс
bind-press = Нажмите клавишу: { $action }
bind-add = Добавить клавишу: { $action }
bind-none = Без клавиши
bind-taken = { $key } больше не значит: { $action }
hint-bind = Enter заменяет клавишу · + добавляет · Delete убирает
bind-defaults = Вернуть как было

## Library
replays = Повторы
replay = Повтор
records = Рекорды
editor = Редактор
watch = Смотреть
show = Показать
all-games = Все игры
games-count = { $n ->
    [one] { $n } партия
    [few] { $n } партии
    *[other] { $n } партий
    }
starred = Избранные
star = В избранное
unstar = Убрать из избранного
abandoned = Брошенные попытки
abandoned-count = Брошенные попытки: { $n }
delete = Удалить
delete-all = Удалить все
undo-delete = Вернуть удалённые: { $n }
continue-game = Продолжить
winner = Победа: { $name }
hint-replays = Enter открыть · S избранное · Delete удалить · Стрелки фильтр
replay-missing = Такой записи здесь нет.
cannot-continue = Этот матч нельзя продолжить: второго игрока здесь нет.
play-replay = Смотреть
previous-move = Предыдущий ход
next-move = Следующий ход
unfinished = Не окончена
just-now = Только что
minutes-ago = { $n } мин назад
hours-ago = { $n } ч назад
days-ago = { $n } дн. назад
no-replays = Здесь появятся ваши партии.
no-records = Закончите рейтинговую партию, и здесь появятся ваши рекорды.
hint-records = Enter: лучшая партия · Esc: назад
chart-key = Золото: был рекорд
pace = К рекорду
play-from-here = Играть отсюда
edit-position = Изменить позицию
copy-position = Копировать позицию
copy-game = Копировать партию
save-file = Сохранить в файл
file-saved = Сохранено: { $file }
copied = Скопировано: { $text }
leave = Закрыть
more = Ещё
done = Готово
open = Открыть
about-open-short = Файл повтора, fumen, ссылка или поле текстом
about-open = Вставьте fumen, ссылку puyop, ishikawapuyo или Puyo Nexus либо поле текстом. Или выберите файл.
about-open-path = Вставьте fumen, ссылку puyop, ishikawapuyo или Puyo Nexus либо поле текстом. Или введите путь к файлу .json или .txt.
pick-file = Файл
viewer-pause = Пауза
viewer-pause-how = Space
viewer-step = Ход назад или вперёд
viewer-step-how = Left, Right
viewer-speed = Скорость
viewer-speed-how = Up, Down
viewer-leap = На десять секунд
viewer-leap-how = PageUp, PageDown
viewer-ends = В начало или в конец
viewer-ends-how = Home, End
board = Поле
comment = Комментарий
previous-page = Предыдущая страница
next-page = Следующая страница
hint-editor = Буква ставит фигуру · Q к очереди · Tab к кнопкам · ? справка
editor-part-how = Q
editor-undo = Отменить
editor-undo-how = U
queue = Очередь
clear-board = Очистить поле
next-game = Другая игра
editor-place = Поставить фигуру
editor-place-how = Её буква или цифра
editor-paint = Повторить последнюю
editor-paint-how = Space, клик
editor-erase = Стереть
editor-erase-how = Backspace, Delete
editor-part = Поле, очередь или запас
editor-page = Листать страницы
editor-page-how = PageUp, PageDown

## Practice
redo = Вернуть ход
action-redo = Вернуть ход
finesse-faults = Ошибки финесса
finesse-fault = Финесс
empty-cell = пусто
ball-1 = красный
ball-2 = зелёный
ball-3 = синий
ball-4 = жёлтый
ball-5 = фиолетовый
ball-6 = голубой
ball-7 = коричневый
ball-8 = белый
ball-9 = розовый
turn-moved = Шар перемещён: { $ball } на { $cell }.
turn-refused = До { $cell } нет пути.
turn-cleared = Убрано шаров: { $n }.
turn-appeared = Новые шары: { $balls }.
fewest-keys = Нажатий: { $n }
mode-puzzle = Задача
about-chains-puzzle = Очистите поле или вставьте задачу
solved = Решено!
goal = Цель
goal-clear = Уберите все
goal-colours = Убрать цветов: { $n }
goal-puyos = Убрать пуё: { $n }
goal-chain = Цепочка: { $n }
goal-chain-and-clear = Цепочка: { $n }, убрать все
goal-colours-at-once = Цветов сразу: { $n }
goal-puyos-at-once = Пуё сразу: { $n }
goal-groups-at-once = Групп сразу: { $n }
goal-group-size = Группа из { $n }
puyos-R = красные
puyos-G = зелёные
puyos-B = синие
puyos-Y = жёлтые
puyos-P = фиолетовые
puyos-O = мусор
puyos-coloured = цветные

## Bots and matches
mode-versus = Дуэль
watch-bot = Игра бота
start-match = Начать матч
two-bots = Бот против бота
about-versus = Очистки атакуют. Кто заполнится первым, проиграл
opponent = Соперник
strength = Сила
your-game = Ваша игра
their-game = Игра соперника
left-game = Игра слева
right-game = Игра справа
level-easy = Лёгкий
level-normal = Обычный
level-hard = Сильный
level-max = Максимум
level-friend = Друг
about-easy = Медленный и часто ошибается
about-normal = Ровный, иногда ошибается
about-hard = Быстрый, думает наперёд
about-max = В полную силу
about-friend = Слева: W A S D, C V, X. Справа: стрелки, запятая, точка, M
show-blocks-practice = Т-спины, B2B и комбо
show-blocks-sprint = Чистая укладка
show-blocks-dig = Разбор мусора
show-chains-practice = Цепочки на 100 000 очков
show-lines-98 = Поле остаётся свободным
bot = Бот
you = Вы
left-player = Игрок слева
right-player = Игрок справа
setting-left_keys = Двое: клавиши слева
setting-right_keys = Двое: клавиши справа
incoming = Угроза
wins = Победа: { $name }!
you-lose = Поражение
draw = Ничья
forfeits = Поражение бота: { $cause }
hint = Совет
action-hint = Совет
ask-hint = С советом партия не пойдёт в зачёт.

## Online
online = По сети
server = Сервер
about-server = Адрес сервера, например play.example.org или 127.0.0.1:7878. Свой сервер: tilefall serve
about-server-short = Введите адрес
no-address = Это не адрес сервера.
waiting-server = Ждём сервер
connecting = Подключение
offline = Нет связи
unreachable = Нет связи. Повторить
connection-lost = связь потеряна
voided = Партия идёт только здесь, не на сервере: { $cause }
choose-name = Выберите имя
about-choose-name = Нужно для игры, но не для просмотра
your-name = Ваше имя
about-name = До 24 знаков. Пароля нет: это устройство хранит секретный ключ.
ranked = Рейтинг
about-ranked = Таблицы и повтор каждого результата
daily = Игра дня
about-daily = Один расклад на всех, одна попытка
open-room = Открыть комнату
about-open-room = Её видят все
private-room = Закрытая комната
about-private-room = Только по коду или ссылке
join-room = Войти в комнату
about-join-room = По коду или ссылке
copy-token = Копировать мой ключ
about-copy-token = Переносит имя на другое устройство. Держите в тайне
use-token = Ввести ключ
about-use-token = Играть под именем с другого устройства
about-token = Вставьте ключ. Он заменит нынешний: сначала скопируйте его.
leaderboard = Таблица
today = Сегодня
yesterday = Вчера
day-over = День окончен, повторы открыты
play-ranked = Играть
play-daily = Сыграть единственную попытку
no-entries = Результатов пока нет
counted = Сервер проверил и сохранил партию
no-replay = Повтор откроется в конце дня.
room = Комната { $code }
seat-free = Место свободно
come-watch = Мест нет: можно смотреть
take-seat = Занять место
ready = Готов
not-ready = Не готов
in-match = В матче
waiting = Ждём соперника
about-ready = Матч начнётся, когда готовы оба
wins-count = Побед: { $n }
watchers = Зрителей: { $n }
copy-link = Копировать ссылку
share-online = Поделиться на сервере
share-needs-name = Сначала откройте «По сети» и выберите имя.
share-too-large = Повтор больше предела сервера в 4 МиБ.
runs-on = Сетевая игра идёт без паузы.
give-up = Сдаться
rematch = Реванш

## Coach
review = Разбор
action-review = Разбор партии
mistakes = Ошибки
about-mistakes = Разберите партию и выберите работу над ошибками. Они останутся здесь, пока не решены.
stop = Стоп
accuracy = Точность { $n } %
not-reviewed = Ещё не разобран.
no-moves = В партии нет ходов.
no-mistakes = Ошибок пока не найдено.
too-large-to-keep = Эта позиция слишком велика, её нельзя сохранить.
mistakes-full = Список полон. Решите несколько задач.
better-line = Лучший вариант
better-marked = Ход бота отмечен на поле.
retry-mistakes = Работа над ошибками
judging = Тренер смотрит
moves = Ходы
previous-mistake = Предыдущая ошибка
following-mistake = Следующая ошибка
review-leap = К ближайшей ошибке
review-leap-how = Вверх, Вниз
review-costliest = Худшие ходы
review-costliest-how = 1, 2, 3
review-line = Листать лучший вариант
review-line-how = Пробел
find-better = Найдите ход лучше
try-again = Ещё раз
show-answer = Показать
next-mistake = Дальше
verdict-best = Лучший
verdict-good = Хороший
verdict-inaccuracy = Неточность
verdict-mistake = Ошибка
verdict-blunder = Зевок
reason-blocks-entry = Перекрывает место появления следующей фигуры.
reason-covers-well = Закрывает колодец.
reason-leaves-holes = { $n ->
    [one] Оставляет { $n } дыру.
    [few] Оставляет { $n } дыры.
    *[other] Оставляет { $n } дыр.
    }
reason-buries-hole = Заваливает ближайшую дыру.
reason-misses-spin = { $n ->
    [1] Упускает одинарный Т-спин.
    [2] Упускает двойной Т-спин.
    *[other] Упускает тройной Т-спин.
    }
reason-misses-quad = Упускает четыре линии.
reason-misses-perfect-clear = Упускает полную очистку.
reason-breaks-back-to-back = Прерывает B2B.
reason-fires-short = Запускает цепочку из { $n }, хотя была из { $m }.
reason-buries-trigger = Заваливает запал цепочки из { $n }.
reason-misses-counter = Принимает мусор, хотя мог ответить цепочкой из { $n }.
reason-cuts-off-four = Отрезает четвёрку от пятого шара.
reason-misses-line = Упускает линию из пяти.
reason-walls-in = Отрезает свободные клетки: { $n }.
reason-perfect-clear-ahead = В лучшем варианте на { $n }-й фигуре выходит полная очистка.
reason-spin-ahead = В лучшем варианте на { $n }-й фигуре выходит Т-спин.

## Trouble

too-small = Мало места: нужно { $size }
backups = Резервная копия
back-up = Сохранить всё
about-back-up = Один файл с партиями, настройками, ошибками, черновиками и учётными записями. Он открывается в любом tilefall: в терминале, окне или браузере. Не делитесь им: с ним можно играть под вашим именем.
restore = Восстановить
about-restore = Добавляет содержимое копии к тому, что есть здесь. Ничего не заменяется.
about-restore-path = Введите путь к копии или перетащите сюда её файл.
reading-library = Читаем ваши партии...
restored = Восстановлено. Новых партий: { $added }. Уже были: { $present }.
restored-files = Также дополнены: { $files }.
not-a-backup = Этот файл не резервная копия tilefall.
bad-backup = Эту копию нельзя использовать: { $cause }
restored-other-account = В копии другая учётная запись на { $servers }; здешняя остаётся.
restored-damaged = Пропущено из-за повреждений: { $names }.

saved-at-last = Теперь всё сохранено.
trouble-storage-unreadable = Не удалось прочитать хранилище, поэтому взято только новое с момента запуска: { $cause }
trouble-storage-stuck = Хранилище не отвечает. Несохранённое ждёт, пока оно ответит.
trouble-lock-held = Другой tilefall держит { $file } и не отпускает. Сохранение идёт без блокировки.
trouble-rescued = То, что не удалось сохранить, лежит в { $file }. Восстановите этот файл: Настройки > Резервная копия.
trouble-lost = Несохранённое потеряно, так как не удалось сделать и копию: { $cause }
trouble-unsaved = Не удалось сохранить, попробуем снова: { $cause }
trouble-unreadable = Не удалось прочитать { $file }, файл не тронут: { $cause }
trouble-letters = Здесь нет букв для языка ({ $language }). Нужен шрифт вроде Noto Sans CJK или, в терминале, локаль UTF-8.
trouble-address = По адресу { $address } нет страницы
trouble-settings = { $file }: { $cause }
trouble-more = (и ещё { $n })

digit-group = {"\u00A0"}
decimal-point = ,
list-separator = {", "}
