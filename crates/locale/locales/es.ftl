# Model-translated from en.ftl.

language = Español

## Menu

tagline = Tres juegos. Cada partida, una repetición.
game-blocks = Bloques
game-chains = Cadenas
game-lines = Líneas
about-blocks = Apila piezas y completa filas
about-chains = Une cuatro y provoca cadenas
about-lines = Alinea cinco bolas del mismo color
continue = Seguir: { $mode }
settings = Ajustes
help = Ayuda
quit = Salir
back = Atrás
cancel = Cancelar
loading = Cargando
copy-by-hand = Selecciona este texto y cópialo
help-controls = Al siguiente botón
help-controls-how = Tab
hint-menu = Flechas: elegir · Enter: aceptar
hint-list = Flechas: elegir y cambiar · Enter: aceptar · Esc: volver

## Modes

mode-marathon = Maratón
mode-endless = Sin fin
mode-sprint = Sprint
mode-ultra = Ultra
mode-dig = Excavar
mode-practice = Práctica
mode-classic = Clásico
mode-pocket = Bolsillo
mode-narrow = Estrecho
mode-wide = Ancho
mode-98 = 98
mode-small = Pequeño
mode-large = Grande
about-blocks-marathon = Haz 150 líneas mientras sube la velocidad
about-blocks-endless = Sin meta: aguanta cuanto puedas
about-blocks-sprint = Haz 40 líneas lo antes posible
about-blocks-ultra = Puntúa todo lo que puedas en dos minutos
about-blocks-dig = Atraviesa 18 filas de basura
about-blocks-practice = Sin gravedad ni reloj; deshaz a tu gusto
about-blocks-classic = Reglas de NES: sin reserva ni caída rápida
about-blocks-pocket = Un pozo de 5 por 10, sin reserva
about-blocks-narrow = Un pozo de 8 por 17, sin wall kicks
about-chains-endless = Reglas Tsu, cada vez más rápido
about-chains-ultra = Puntúa todo lo que puedas en dos minutos
about-chains-practice = Sin gravedad ni reloj; deshaz a tu gusto
about-chains-wide = Un campo de 8 por 10, con cinco colores
about-lines-classic = 9 por 9 con siete colores
about-lines-98 = Las próximas bolas se ven en su casilla
about-lines-small = 7 por 7 con cinco colores
about-lines-large = 20 por 15, siete bolas nuevas por turno
about-lines-practice = El clásico; deshaz a tu gusto
mode-option = Opción
option-level = Nivel { $n }
option-colours = { $n ->
    [one] { $n } color
   *[other] { $n } colores
}

## In a game

hold = Reserva
next = Sigue
score = Puntos
level = Nivel
lines = Líneas
garbage-left = Basura
time = Tiempo
time-left = Quedan
pieces = Piezas
pieces-a-second = Piezas/s
attack = Ataque
attack-a-minute = Ataque/min
spins = T-spins
quads = Cuádruples
best-combo = Mejor combo
perfect-clears = Perfect clears
pairs = Parejas
pairs-a-second = Parejas/s
longest-chain = Mayor cadena
best-chain = Mejor cadena
all-clears = Campos limpios
turns = Turnos
balls-cleared = Bolas quitadas
points-a-turn = Puntos/turno
free-cells = Libres
unranked = Sin récord
hint-game = { $pause } pausa · { $help } ayuda
clear-1 = Simple
clear-2 = Doble
clear-3 = Triple
clear-4 = Cuádruple
clear-many = { $n ->
    [one] { $n } línea
   *[other] { $n } líneas
}
spin-full = T-spin
spin-mini = Mini T-spin
back-to-back = Back-to-back
combo = Combo { $n }
perfect-clear = ¡Perfect clear!
chain = ¡Cadena { $n }!
all-clear = ¡Todo limpio!
in-a-line = ¡{ $n } en línea!
level-up = Nivel { $n }

## Pause and result

paused = Pausa
resume = Continuar
restart = Reiniciar
undo = Deshacer
to-menu = Menú
play-again = Otra vez
ask-unrank = Si deshaces, la partida no contará para récords.
figures = Cifras
player = Jugador
keep-ranked = Seguir jugando
won = ¡Has ganado!
time-up = Fin del tiempo. ¡Has ganado!
lost = Fin de la partida
new-record = ¡Nuevo récord! Antes: { $best }
your-best = Tu récord: { $best }
unranked-because = Sin récord: { $reasons }
assist-undo = deshacer
assist-hint = pistas
assist-seed = semilla elegida
assist-start = posición inicial
assist-rules = reglas cambiadas
assist-mode = práctica

## Help

help-falling = Bloques y Cadenas
help-everywhere = En todas partes
action-left = Mover a la izquierda
action-right = Mover a la derecha
action-soft = Caída suave
action-hard = Caída rápida
action-cw = Giro horario
action-ccw = Giro antihorario
action-flip = Media vuelta
action-hold = Reservar
action-wall-left = A la pared izquierda
action-wall-right = A la pared derecha
action-pause = Pausa
action-restart = Reiniciar
action-undo = Deshacer
action-help = Ayuda
help-cursor = Mover el cursor
help-cursor-how = Flechas
help-choose = Elegir o poner
help-choose-how = Enter, Space, clic
help-quit = Guardar y salir
help-taps = Este terminal no avisa al soltar una tecla: cada pulsación es un paso.
touch-shift = Mover
touch-shift-how = Arrastra a un lado
touch-soft = Caída suave
touch-soft-how = Arrastra hacia abajo
touch-hard = Caída rápida
touch-hard-how = Desliza rápido abajo
touch-turn = Girar
touch-turn-how = Toca a un lado
touch-hold = Reservar
touch-hold-how = Desliza arriba
touch-ball = Mover una bola
touch-ball-how = Tócala, y una casilla

## Settings

settings-general = General
settings-handling = Manejo
settings-controls = Controles
setting-drop-guard = Guarda de caída
setting-language = Idioma
setting-theme = Tema
setting-marks = Símbolos en las piezas
setting-motion = Menos movimiento
setting-sound = Sonido
setting-volume = Volumen
setting-full-screen = Pantalla completa
setting-das = Retardo (DAS)
setting-arr = Repetición (ARR)
setting-dcd = Corte (DCD)
setting-sdf = Caída suave (SDF)
setting-try-out = Probar el control
setting-keys = Teclas
setting-buttons = Botones del mando
theme-dark = Oscuro
theme-light = Claro
theme-contrast = Alto contraste
on = Sí
off = No
instant = Instantáneo
milliseconds = { $n } ms
bind-press = Pulsa una tecla para: { $action }
bind-add = Añadir una tecla: { $action }
bind-none = Sin tecla
bind-taken = { $key } ya no sirve para: { $action }
hint-bind = Enter cambia la tecla · + añade otra · Supr la quita
bind-defaults = Restaurar los valores iniciales

## Library
replays = Repeticiones
replay = Repetición
records = Récords
editor = Editor
watch = Ver
show = Mostrar
all-games = Todos
games-count = { $n ->
    [one] { $n } partida
    *[other] { $n } partidas
    }
starred = Favoritas
star = A favoritas
unstar = Quitar de favoritas
abandoned = Intentos abandonados
abandoned-count = Intentos abandonados: { $n }
delete = Eliminar
delete-all = Eliminarlos todos
undo-delete = Recuperar eliminadas: { $n }
continue-game = Continuar
winner = Ganó: { $name }
hint-replays = Enter abre · S favorita · Supr elimina · Izq. y Der. filtran
replay-missing = Esa repetición no está guardada aquí.
cannot-continue = Esa partida no puede seguir: falta el otro jugador.
play-replay = Reproducir
previous-move = Jugada anterior
next-move = Jugada siguiente
unfinished = Sin terminar
just-now = Ahora mismo
minutes-ago = Hace { $n } min
hours-ago = Hace { $n } h
days-ago = Hace { $n } días
no-replays = Aquí aparecerán tus partidas.
no-records = Termina una partida puntuable y verás aquí tus mejores marcas.
hint-records = Enter muestra la mejor partida · Esc vuelve
chart-key = Oro: fue récord
pace = Al récord
play-from-here = Jugar desde aquí
edit-position = Editar la posición
copy-position = Copiar posición
copy-game = Copiar la partida
save-file = Guardar en un archivo
file-saved = Guardado en { $file }
copied = Copiado: { $text }
leave = Cerrar
more = Más
done = Listo
open = Abrir
about-open-short = Un archivo, un fumen, un enlace o un tablero
about-open = Pega un fumen, un enlace de puyop, ishikawapuyo o Puyo Nexus, o un tablero. O elige un archivo.
about-open-path = Pega un fumen, un enlace de puyop, ishikawapuyo o Puyo Nexus, o un tablero. O escribe la ruta de un .json o .txt.
pick-file = Archivo
viewer-pause = Pausa
viewer-pause-how = Space
viewer-step = Una jugada atrás o adelante
viewer-step-how = Left, Right
viewer-speed = Velocidad
viewer-speed-how = Up, Down
viewer-leap = Diez segundos
viewer-leap-how = PageUp, PageDown
viewer-ends = Al principio o al final
viewer-ends-how = Home, End
board = Tablero
comment = Comentario
previous-page = Página anterior
next-page = Página siguiente
hint-editor = Una letra pone su pieza · Q va a la cola · Tab a los botones · ? ayuda
editor-part-how = Q
editor-undo = Deshacer
editor-undo-how = U
queue = Cola
clear-board = Vaciar el tablero
next-game = Cambiar de juego
editor-place = Poner una pieza
editor-place-how = Su letra o cifra
editor-paint = Repetir la última
editor-paint-how = Space, clic, arrastrar
editor-erase = Borrar
editor-erase-how = Backspace, Delete
editor-part = Tablero, cola o reserva
editor-page = Pasar de página
editor-page-how = PageUp, PageDown

## Practice
redo = Rehacer
action-redo = Rehacer
finesse-faults = Fallos finesse
finesse-fault = Finesse
empty-cell = vacía
ball-1 = roja
ball-2 = verde
ball-3 = azul
ball-4 = amarilla
ball-5 = morada
ball-6 = celeste
ball-7 = marrón
ball-8 = blanca
ball-9 = rosa
turn-moved = Bola { $ball } a { $cell }.
turn-refused = No hay camino hasta { $cell }.
turn-cleared = Bolas eliminadas: { $n }.
turn-appeared = Bolas nuevas: { $balls }.
fewest-keys = { $n ->
    [one] Basta { $n } tecla
    *[other] Bastan { $n } teclas
    }
mode-puzzle = Puzle
about-chains-puzzle = Vacía el campo o pega un puzle
solved = ¡Resuelto!
goal = Objetivo
goal-clear = Elimínalos todos
goal-colours = Colores que eliminar: { $n }
goal-puyos = Puyos que eliminar: { $n }
goal-chain = Una cadena de { $n }
goal-chain-and-clear = Una cadena de { $n } que elimine todos
goal-colours-at-once = Colores a la vez: { $n }
goal-puyos-at-once = Puyos a la vez: { $n }
goal-groups-at-once = Grupos a la vez: { $n }
goal-group-size = Un grupo de { $n }
puyos-R = rojos
puyos-G = verdes
puyos-B = azules
puyos-Y = amarillos
puyos-P = morados
puyos-O = basura
puyos-coloured = de color

## Bots and matches
mode-versus = Versus
watch-bot = Ver al bot
start-match = Empezar
two-bots = Bot contra bot
about-versus = Limpiar ataca. Pierde quien se llena antes
opponent = Rival
strength = Fuerza
your-game = Tu juego
their-game = Su juego
left-game = Juego izquierdo
right-game = Juego derecho
level-easy = Fácil
level-normal = Normal
level-hard = Difícil
level-max = Máximo
level-friend = Un amigo
about-easy = Lento, y falla a menudo
about-normal = Constante, con algún fallo
about-hard = Rápido y previsor
about-max = Con toda su fuerza
about-friend = Izquierda: W A S D, C V, X. Derecha: flechas, coma, punto, M
show-blocks-practice = T-spins, back-to-back y combos
show-blocks-sprint = Apilado limpio
show-blocks-dig = Excavar basura
show-chains-practice = Cadenas de 100.000 puntos
show-lines-98 = Mantener el tablero abierto
bot = Bot
you = Tú
left-player = Izquierda
right-player = Derecha
setting-left_keys = Dos jugadores: izquierda
setting-right_keys = Dos jugadores: derecha
incoming = Viene
wins = ¡Gana { $name }!
you-lose = Has perdido
draw = Empate
forfeits = Abandono: { $cause }
hint = Pista
action-hint = Pista
ask-hint = Con una pista, la partida no puntúa.

## Online
online = En línea
server = Servidor
about-server = La dirección del servidor, como play.example.org o 127.0.0.1:7878. Cualquiera puede crear uno con: tilefall serve
about-server-short = Escribe su dirección
no-address = Eso no es una dirección.
waiting-server = Esperando al servidor
connecting = Conectando
offline = Sin conexión
unreachable = Sin conexión. Reintentar
connection-lost = se perdió la conexión
voided = La partida sigue aquí, pero no en el servidor: { $cause }
choose-name = Elige un nombre
about-choose-name = Hace falta para jugar, no para mirar
your-name = Tu nombre
about-name = Hasta 24 caracteres. No hay contraseña: este equipo guarda una clave secreta.
ranked = Clasificación
about-ranked = Tablas, con la repetición de cada marca
daily = Reto diario
about-daily = La misma semilla para todos, y un intento
open-room = Abrir una sala
about-open-room = Todos pueden verla
private-room = Abrir una sala privada
about-private-room = Solo con su código o enlace
join-room = Entrar en una sala
about-join-room = Con su código o enlace
copy-token = Copiar mi clave
about-copy-token = Lleva tu nombre a otro equipo. No la compartas
use-token = Usar una clave
about-use-token = Juega con el nombre de otro equipo
about-token = Pega la clave. Sustituye a la de este equipo: cópiala antes.
leaderboard = Tabla
today = Hoy
yesterday = Ayer
day-over = El día acabó: sus repeticiones están abiertas
play-ranked = Jugar
play-daily = Jugar tu único intento
no-entries = Aún no hay marcas
counted = El servidor ha verificado y guardado la partida
no-replay = La repetición se abre al acabar el día.
room = Sala { $code }
seat-free = Hay un sitio libre
come-watch = Llena: entra a mirar
take-seat = Ocupar el sitio
ready = Listo
not-ready = No está listo
in-match = Jugando
waiting = Esperando al rival
about-ready = Empieza cuando ambos estén listos
wins-count = Victorias: { $n }
watchers = Mirando: { $n }
copy-link = Copiar el enlace
share-online = Compartir en el servidor
share-needs-name = Antes abre En línea y elige un nombre.
share-too-large = Supera el límite de 4 MiB del servidor.
runs-on = Una partida en línea no se detiene.
give-up = Rendirse
rematch = Revancha

## Coach
review = Analizar
action-review = Analizar la partida
mistakes = Errores
about-mistakes = Analiza una partida y repite sus errores. Quedan aquí hasta que los resuelvas.
stop = Parar
accuracy = Precisión { $n } %
not-reviewed = Aún sin analizar.
no-moves = La partida no tiene jugadas.
no-mistakes = No hay errores que repetir.
too-large-to-keep = Esta posición es demasiado grande para guardarla.
mistakes-full = La lista está llena. Resuelve algunos.
better-line = La mejor línea
better-marked = La jugada del bot está marcada.
retry-mistakes = Repetir mis errores
judging = El entrenador la estudia
moves = Jugadas
previous-mistake = Error anterior
following-mistake = Error siguiente
review-leap = Al error más cercano
review-leap-how = Arriba, Abajo
review-costliest = Las peores jugadas
review-costliest-how = 1, 2, 3
review-line = Recorrer la mejor línea
review-line-how = Espacio
find-better = Busca una jugada mejor
try-again = Otra vez
show-answer = Muéstrame
next-mistake = Siguiente
verdict-best = Óptima
verdict-good = Buena
verdict-inaccuracy = Imprecisión
verdict-mistake = Error
verdict-blunder = Error grave
reason-blocks-entry = Tapa la entrada de la siguiente.
reason-covers-well = Tapa el pozo.
reason-leaves-holes = { $n ->
    [one] Deja un hueco.
    *[other] Deja { $n } huecos.
    }
reason-buries-hole = Apila sobre el siguiente hueco.
reason-misses-spin = { $n ->
    [1] Deja pasar un T-spin simple.
    [2] Deja pasar un T-spin doble.
    *[other] Deja pasar un T-spin triple.
    }
reason-misses-quad = Deja pasar un cuádruple.
reason-misses-perfect-clear = Deja pasar un perfect clear.
reason-breaks-back-to-back = Rompe el back-to-back.
reason-fires-short = Dispara una cadena de { $n } cuando había una de { $m }.
reason-buries-trigger = Entierra el detonador de una cadena de { $n }.
reason-misses-counter = Recibe la basura pudiendo responder con una cadena de { $n }.
reason-cuts-off-four = Aísla un cuatro de su quinta bola.
reason-misses-line = Deja pasar una línea de cinco.
reason-walls-in = Encierra { $n } casillas libres.
reason-perfect-clear-ahead = La mejor línea logra un perfect clear en su pieza { $n }.
reason-spin-ahead = La mejor línea logra un T-spin en su pieza { $n }.

## Trouble

too-small = Muy pequeño: necesita { $size }
backups = Copia de seguridad
back-up = Copiarlo todo
about-back-up = Un archivo con tus partidas, ajustes, errores, borradores y cuentas. Se abre en cualquier tilefall: terminal, ventana o navegador. No lo compartas: permite jugar con tu nombre.
restore = Restaurar
about-restore = Añade lo que tiene una copia a lo que hay aquí. No se reemplaza nada.
about-restore-path = Escribe la ruta de una copia, o suelta aquí su archivo.
reading-library = Leyendo tus partidas...
restored = Restaurado. Partidas nuevas: { $added }. Ya estaban: { $present }.
restored-files = También se añadió a: { $files }.
not-a-backup = Este archivo no es una copia de tilefall.
bad-backup = No se puede usar esta copia: { $cause }
restored-other-account = La copia tiene otra cuenta en { $servers }; se mantiene la de aquí.
restored-damaged = Omitido por estar dañado: { $names }.

saved-at-last = Ya está todo guardado.
trouble-storage-unreadable = No se pudo leer lo guardado, así que solo se usa lo nuevo desde el inicio: { $cause }
trouble-storage-stuck = El almacenamiento no responde. Lo que falta por guardar se conserva hasta que lo haga.
trouble-lock-held = Otro tilefall retiene { $file } y no lo suelta. Se sigue guardando sin él.
trouble-rescued = Lo que no se pudo guardar está en { $file }. Restaura ese archivo desde Ajustes > Copia de seguridad.
trouble-lost = Lo que no se pudo guardar se ha perdido, pues tampoco se pudo copiar: { $cause }
trouble-unsaved = No se pudo guardar; se volverá a intentar: { $cause }
trouble-unreadable = No se pudo leer { $file }, y se dejó como estaba: { $cause }
trouble-letters = Aquí faltan las letras del idioma ({ $language }). Hace falta una fuente como Noto Sans CJK o, en un terminal, UTF-8.
trouble-address = No hay ninguna página en { $address }
trouble-settings = { $file }: { $cause }
trouble-more = (y { $n } más)

digit-group = .
decimal-point = ,
list-separator = {", "}
