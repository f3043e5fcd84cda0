# Model-translated from en.ftl.

language = Español

## Menu

tagline = Tres juegos. Cada partida, una repetición.
play-game = Jugar a { $game }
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
mode-sprint-20 = Sprint 20
mode-sprint-100 = Sprint 100
mode-dig-10 = Excavar 10
mode-dig-100 = Excavar 100
mode-survival = Supervivencia
mode-combo = Combo
mode-race = Carrera
mode-league = Liga
about-blocks-marathon = Haz 150 líneas mientras sube la velocidad
about-blocks-endless = Sin meta: aguanta cuanto puedas
about-blocks-sprint = Haz 40 líneas lo antes posible
about-blocks-ultra = Puntúa todo lo que puedas en dos minutos
about-blocks-dig = Atraviesa 18 filas de basura
about-blocks-practice = Sin gravedad ni reloj; deshaz a tu gusto
about-blocks-classic = Reglas de NES: sin reserva ni caída rápida
about-blocks-pocket = Un pozo de 5 por 10, sin reserva
about-blocks-narrow = Un pozo de 8 por 17, sin wall kicks
about-blocks-sprint-20 = Haz 20 líneas lo antes posible
about-blocks-sprint-100 = Haz 100 líneas lo antes posible
about-blocks-dig-10 = Atraviesa 10 filas de basura
about-blocks-dig-100 = Atraviesa 100 filas de basura
about-blocks-survival = Resiste basura cada vez más rápida
about-blocks-combo = 4 de ancho: cada pieza hace línea
about-chains-endless = Reglas Tsu, cada vez más rápido
about-chains-ultra = Puntúa todo lo que puedas en dos minutos
about-chains-practice = Sin gravedad ni reloj; deshaz a tu gusto
about-chains-wide = Un campo de 8 por 10, con cinco colores
about-chains-survival = Resiste basura cada vez más rápida
about-lines-classic = 9 por 9 con siete colores
about-lines-98 = Las próximas bolas se ven en su casilla
about-lines-small = 7 por 7 con cinco colores
about-lines-large = 20 por 15, siete bolas nuevas por turno
about-lines-practice = El clásico; deshaz a tu gusto
about-lines-race = Llega a 200 puntos lo antes posible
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
pps = PPS
apm = APM
vs = VS
keys-a-piece = Teclas/pieza
all-spins = Giros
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
spin-any = Mini giro
surge = Oleada { $n }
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
settings-skin = Aspecto
setting-skin = Piezas
setting-music-volume = Música
skin-glossy = Brillante
skin-flat = Plano
skin-neon = Neón
skin-pixel = Píxel
skin-own = El mío
open-sheet = Abrir una hoja PNG
about-sheet = Una hoja tiene 9 celdas cuadradas de ancho. Fila 1: I O T S Z J L, basura, fantasma. Fila 2: puyos rojo, verde, azul, amarillo y morado, molestia. Fila 3: nueve bolas. Las últimas filas pueden faltar.
about-sheet-path = Escribe la ruta de un archivo PNG o suéltalo aquí.
sheet-missing = Aún no has abierto ninguna hoja.
skin-opened = Tu hoja es ahora el aspecto.
no-sheet = Esta imagen mide { $size }. Una hoja tiene 9 celdas cuadradas de ancho y de 1 a 3 de alto, como 288x96.
clear-sheet = Esta imagen es totalmente transparente.
settings-handling = Manejo
settings-controls = Controles
setting-drop-guard = Guarda de caída
setting-language = Idioma
setting-theme = Tema
setting-marks = Símbolos en las piezas
setting-motion = Menos movimiento
setting-sound = Sonido
setting-volume = Efectos de sonido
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
last-board = El tablero en la última jugada
fullness-chart = Cuánto se llenó el tablero
pace = Al récord
splits = Parciales
time-lost = Mayor pérdida de { $from } a { $to }: { $seconds } s
recent-mean = Media reciente ({ $n }): { $mean }
trend-better = { $n } % mejor
trend-worse = { $n } % peor
weakness-blocks-entry = Llegar al tope
weakness-loses-goal = Perder el objetivo
weakness-hesitates = Dudar
weakness-extra-keys = Teclas de más
weakness-covers-well = Tapar el pozo
weakness-leaves-holes = Dejar huecos
weakness-buries-hole = Apilar sobre huecos
weakness-spoils-slot = Estropear huecos de T-spin
weakness-misses-spin = Perder T-spins
weakness-misses-quad = Perder cuádruples
weakness-delays-clear = Aplazar las líneas
weakness-misses-perfect-clear = Perder perfect clears
weakness-breaks-back-to-back = Romper el back-to-back
weakness-breaks-combo = Romper el combo
weakness-takes-garbage = No cancelar la basura
weakness-less-attack = Poco ataque
weakness-digs-less = Excavar despacio
weakness-holes-ahead = Sin sitio para las siguientes piezas
weakness-stacks-higher = Apilar demasiado alto
weakness-no-slot = No preparar T-spins
weakness-makes-shaft = Depender de la I
weakness-rough-surface = Superficie irregular
weakness-pops-needed = Reventar parte de la cadena
weakness-fires-short = Disparar la cadena a medias
weakness-buries-trigger = Enterrar el detonador
weakness-cuts-chain = Estorbar a la cadena
weakness-misses-counter = No contraatacar
weakness-fires-late = Disparar demasiado tarde
weakness-shorter-chain = No alargar la cadena
weakness-pops-early = Reventar demasiado pronto
weakness-seals-group = Encerrar grupos
weakness-builds-tower = Levantar torres
weakness-fewer-links = Dispersar los colores
weakness-misses-line = Dejar pasar líneas
weakness-breaks-row = Deshacer filas
weakness-blocks-row = Bloquear filas
weakness-cuts-off-four = Aislar cuatros
weakness-walls-in = Encerrar casillas
weakness-shorter-row = No alargar la fila más larga
weakness-leaves-blocker = Dejar bolas ajenas en las filas
weakness-misses-opening = No abrir caminos
finish-rate = { $n } % terminadas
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
about-open-short = Una repetición propia, de TETR.IO o de Jstris; un fumen; un enlace
about-open = Pega un fumen, un enlace de puyop, ishikawapuyo o Puyo Nexus, o un tablero. O elige archivos, también de TETR.IO o Jstris.
about-open-path = Pega un fumen, un enlace de puyop, ishikawapuyo o Puyo Nexus, una repetición de Jstris o un tablero. O escribe la ruta de un .json, .ttr, .ttrm, .toml o .txt.
imported = Importadas
imported-mark = importada
round-number = Ronda { $n }
import-done = Partidas importadas: { $added }. Ya estaban: { $present }.
import-refused = Omitidas: { $n }. Ronda { $round }: { $cause }
swap-sides = Cambiar de lado
watch-as-game = Ver como partida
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
about-chains-puzzle = Cadenas, campos limpios y más, a tu nivel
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
bot-pace = Ritmo
own-pace = El suyo
your-game = Tu juego
their-game = Su juego
rules = Reglas
rules-versus = Estándar
rules-league = Liga
about-rules-versus = SRS, T-spins y basura desordenada
about-rules-league = SRS+, todos los giros, oleada B2B y basura en paquetes
left-game = Juego izquierdo
right-game = Juego derecho
level-easy = Fácil
level-normal = Normal
level-hard = Difícil
level-max = Máximo
level-friend = Un amigo
about-easy = Miope, apila de forma simple
about-normal = Ve algo más allá y a veces falla
about-hard = Planea con antelación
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
voided = Ahora sin conexión: { $cause }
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
about-copy-token = Para un programa, o para guardarlo. Es secreto
use-token = Usar un código
about-use-token = Juega con el nombre de otro equipo
about-token = En el dispositivo que tiene el nombre, elige Mis dispositivos y Añadir un dispositivo, y escribe aquí su código. También sirve un token. Se conserva cualquier nombre de este dispositivo.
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
take-seat = Ocupar un sitio
battle = Batalla de muchos
about-battle = Hasta 63 bots a la vez
start-battle = Empezar la batalla
about-battle-fight = Gana el último en pie
about-battle-race = La misma semilla para todos. Gana quien llega antes a la meta
battle-of = Batalla de { $n }
players = Jugadores
players-count = Jugadores: { $n }
players-left = Quedan { $n } de { $all }
placed = Puesto { $n }
placed-of = Puesto { $n } de { $all }
knockouts = KO
knockouts-count = { $n } KO
knocked-out-by = Eliminado por
your-team-wins = ¡Gana tu equipo!
next-board = Otro tablero
choose-player = Elegir jugador
action-aim = Elegir el objetivo en una batalla
hint-aim = Objetivo
aim-even = Parejo
aim-random = Al azar
aim-payback = Venganza
aim-finishing = Remate
room-game = Juego
each-chooses = Bloques o Cadenas
room-rules = Reglas
about-room-rule-files = Un archivo de reglas con nombre aparece entre los juegos después de jugarlo.
format = Formato
format-everyone = Todos a la vez
about-format-everyone = Todos los sentados juegan una misma partida.
format-teams = Dos equipos
about-format-teams = Los ataques van solo al otro equipo. Pulsa tu nombre para cambiar de equipo.
format-winner-stays = El ganador sigue
about-format-winner-stays = Juegan los dos primeros, y quien pierde va al final de la cola.
queue-place = Cola: { $n }
team = Equipo
team-number = Equipo { $n }
handicap = Hándicap
no-handicap = Ninguno
attack-percent = { $n } % de ataque
no-end = Sin final
seats = Sitios
locked = Cerrada
allow-chat = Permitir el chat
host = Anfitrión
spectator = Mirando
rated = Puntuable
start-now = Empezar ya
about-start-now = Con los que están listos
watch-match = Ver la partida
about-watch-match = Hay una en juego
stand-up = Solo mirar
about-stand-up = Dejas tu sitio
opponent-absent = El otro jugador no está.
add-bot = Añadir un bot
bot-strength = Fuerza del próximo bot
remove-bot = Quitar
kick = Expulsar
hand-over = Hacer anfitrión
mute = Silenciar
unmute = Dejar de silenciar
chat = Chat
chat-message = Mensaje
send = Enviar
no-chat = Nadie ha dicho nada aún
chat-is-off = El anfitrión ha desactivado el chat
quick-match = Partida rápida
about-quick-match = Una partida puntuable contra alguien de tu nivel
find-opponent = Buscar rival
about-find-opponent = La partida empieza en cuanto lo haya
seeking = Buscando rival
others-waiting = Otros en espera: { $n }. Pulsa para parar
play-alone = Jugar a solas mientras
about-play-alone = Se guarda cuando llega tu rival
play-bot = Jugar contra un bot
about-play-bot = No puntúa
about-rated = Abandonar una partida puntuable es perderla. Una puntuación con ? aún es incierta.
new-opponent = Otro rival
ratings = Puntuaciones
about-ratings = Quién es más fuerte, y el perfil de cada jugador
no-ratings = Aún no hay nadie
with-new-players = Con jugadores nuevos
find-player = Buscar jugador
about-find-player = Su nombre completo, en mayúsculas o minúsculas.
profile = Perfil
profile-of = Perfil de { $name }
own-profile = Mi perfil
about-own-profile = Puntuaciones, récords y partidas, como los ven los demás
profile-games = Partidas
no-profile-games = Aún no hay partidas
bests = Récords
rated-games = Partidas puntuables: { $n }
rating-chart = La puntuación pasó de { $from } a { $to }
against = Contra { $name }
result-won = Ganó
result-lost = Perdió
challenge = Retar
challenged = { $name } te reta. Acéptalo en En línea.
challenge-from = { $name } te reta
about-challenge-from = Pulsa para ir a su sala
tournament = Torneo
tournaments = Torneos
about-tournaments = Arenas y eliminatorias, que cualquiera puede crear
no-tournaments = Aún no hay ninguno
new-tournament = Nuevo torneo
about-new-tournament = Lleva un minuto
make-tournament = Crear el torneo
tournament-name = Nombre
tournament-of = Copa de { $name }
arena = Arena
about-arena = Se te empareja en cuanto acaba una partida. Ganar da 2 puntos y empatar 1.
knockout = Eliminatoria
about-knockout = Un cuadro según la puntuación. Quien hace esperar 90 s a su rival queda fuera.
each-tie = Cada cruce
begins = Empieza en
at-once = Ya
minutes-count = { $n } min
hours-count = { $n } h
begins-in = Empieza en { $time }
ends-in = Acaba en { $time }
under-way = En curso
last-matches = Se juegan las últimas partidas
tournament-over = Terminado
enter-tournament = Inscribirse
withdraw = Retirarse
take-break = Descansar
play-on = Seguir jugando
you-have-entered = Te has inscrito. Quédate en esta pantalla cuando empiece.
you-will-be-paired = Quédate aquí: tu próxima partida empieza sola.
you-are-paused = Estás descansando y no se te emparejará.
you-are-out = Estás fuera. Puedes ver las demás partidas.
standings = Clasificación
bracket = Cuadro
matches = Partidas
no-entrants = Aún no se ha inscrito nadie
no-bracket = Se sortea al empezar, con dos inscritos o más
no-matches = Aún no se ha jugado ninguna
points-count = { $n } pts
is-out = Fuera
on-break = Descansa
final = Final
semi-finals = Semifinales
bye = Exento
walkover = Por ausencia
watch-live = Ver en directo
error-banned = el administrador del servidor ha vetado este nombre
error-no_such_player = no hay ningún jugador con ese nombre
error-no_such_pool = solo Bloques y Cadenas tienen puntuación
error-not_host = solo el anfitrión puede hacerlo
error-no_such_member = aquí no hay nadie a quien hacérselo
error-room_locked = la sala está cerrada
error-room_full = la sala no tiene sitio libre
error-kicked = el anfitrión te ha expulsado
error-match_in_play = hay que esperar a que acabe la partida
error-too_few_ready = una partida necesita dos bandos listos y una persona
error-no_show = tu rival no ha venido
error-bad_setting = { $cause }
error-needs_newer_client = esta sala necesita una versión más nueva de tilefall
error-old_client_seated = un jugador tiene una versión antigua, que solo juega partidas simples de dos
error-bad_chat = un mensaje tiene un límite de { $limit } caracteres
error-chat_too_fast = más del límite de { $limit } mensajes en 10 s
error-chat_off = el anfitrión ha desactivado el chat
error-no_such_tournament = no existe ese torneo
error-tournament_closed = es tarde para inscribirse en este torneo
error-tournament_full = el torneo está en su límite de { $limit } jugadores
error-too_many_tournaments = tienes { $limit } torneos sin acabar, que es el límite
ready = Listo
not-ready = No está listo
in-match = Jugando
waiting = Esperando a los demás
about-ready = La partida empieza cuando todos están listos
wins-count = Victorias: { $n }
watchers = Mirando: { $n }
room-with = Sala con { $names }
room-tally = Jugadores: { $n } de { $seats } · Listos: { $ready }
copy-link = Copiar el enlace
share-online = Compartir en el servidor
share-needs-name = Antes abre En línea y elige un nombre.
share-too-large = Supera el límite de 4 MiB del servidor.
broken-off = La partida se interrumpió: { $cause }
out-of-room = Ya no estás en la sala: { $cause }
ended-unseen = La partida terminó en tu ausencia. Está en Mis partidas.
sharing = Enviando la repetición al servidor
counting = Esperando a que el servidor cuente esta partida
not-counted = No cuenta en el servidor: { $cause }
count-unknown = Sin confirmación del servidor. Si contó, está en Mis partidas
player-forfeits = { $name } pierde por abandono: { $cause }
ask-revoke = ¿Revocar «{ $name }» para siempre?
kind-daily = Partida diaria
ask-delete-daily = ¿Borrarla para siempre? El intento no se recupera
dropped-out = { $name } sin red: { $n } s
away = Ausente
about-waiting = Pulsa otra vez para retirarlo
devices = Mis dispositivos
about-devices = Juega con este nombre en otro dispositivo
add-device = Añadir un dispositivo
about-add-device = Con dos, perder uno no es perder tu nombre
about-device-code = En el otro dispositivo, elige En línea y luego Usar un código. Sirve una vez, durante { $n } min más.
device = Dispositivo
device-phone = Móvil o tableta
device-computer = Terminal o ventana
device-browser = Navegador
device-added = Añadido: { $when }
this-device = Este
about-this-device = Un dispositivo solo se revoca desde otro, así siempre conservas uno.
revoke = Revocar
play-as = Jugar como { $name }
about-play-as = Este dispositivo también tiene ese nombre
own-replays = Mis partidas
about-own-replays = Lo que este servidor guarda de ti
no-own-replays = Aún nada. Aquí irán tus clasificatorias, duelos y repeticiones compartidas.
storage-used = { $used } de { $limit } MiB en uso
kind-ranked = Clasificatoria
kind-match = Duelo
kind-shared = Compartida
is-best = Mejor
ask-delete-online = ¿Borrarla del servidor para siempre?
error-connection_lost = se perdió la conexión
error-unreadable = el servidor usa otra versión de tilefall
error-bad_message = el servidor no entendió un mensaje
error-unknown_request = el servidor es demasiado antiguo para eso
error-message_too_large = un mensaje supera el límite de 64 KiB
error-missing_input = una entrada no llegó al servidor
error-request_timed_out = tardó demasiado
error-bad_name = un nombre tiene de 1 a 24 caracteres, y ninguno invisible
error-name_taken = ese nombre ya está en uso
error-bad_token = ese nombre no es de este dispositivo: quizá se revocó
error-not_signed_in = elige antes un nombre
error-bad_code = ese código es incorrecto, ya se usó o caducó
error-own_device = un dispositivo solo se revoca desde otro
error-too_many_devices = una cuenta tiene un límite de { $limit } dispositivos
error-signed_out = se cerró la sesión de este dispositivo
error-bad_replay = la repetición no es válida ({ $cause })
error-replay_too_large = la repetición supera el límite de 4 MiB del servidor
error-no_such_replay = no existe esa repetición
error-replay_not_open = la repetición de la partida diaria se abre a medianoche UTC
error-replay_too_long = la repetición supera el límite de { $limit } piezas más que entradas
error-not_your_replay = solo puedes borrar tus repeticiones, y ningún duelo
error-no_such_game_or_mode = este servidor no tiene ese modo
error-unranked_mode = ese modo no tiene clasificación
error-bad_date = no existe ese día
error-daily_not_today = solo se puede jugar la partida diaria de hoy
error-daily_used = ya usaste el intento de hoy; el próximo llega a medianoche UTC
error-denied = las reglas no permiten una jugada ({ $cause })
error-no_such_room = no hay ninguna sala con ese código
error-no_seat = no tienes asiento en una sala sin duelo en curso
error-game_has_no_matches = ese juego no tiene duelos en línea
error-clock_ahead = el reloj de la partida se adelantó al del servidor
error-clock_behind = el reloj de la partida se atrasó respecto al del servidor
error-silent = no hubo noticias de la partida en 30 s
error-inhuman_pace = la partida superó el límite de { $limit } piezas por segundo
error-attack_not_taken = un ataque no se recibió en 5 s
error-replay_full = el duelo alcanzó el límite de su repetición
error-playing_elsewhere = empezaste otra partida en otro sitio
error-taken_over = continuaste desde otro dispositivo o pestaña
error-game_lost = el servidor ya no tiene esta partida
error-attempt_given_back = recuperas el intento de hoy, pues el servidor perdió esta partida
error-too_many_connections = el servidor alcanzó su límite de { $limit } conexiones
error-too_many_sockets = se superó el límite de { $limit } conexiones por dirección
error-too_many_rooms = el servidor alcanzó su límite de { $limit } salas
error-too_many_watchers = la sala alcanzó su límite de { $limit } espectadores
error-too_many_requests = se superó el límite de { $limit } peticiones por segundo
error-too_many_messages = se superó el límite de { $limit } mensajes por segundo
error-too_many_uploads = el servidor está ocupado con envíos; reinténtalo pronto
error-too_many_downloads = el servidor está ocupado con descargas; reinténtalo pronto
error-server_storage_full = el servidor alcanzó su límite de { $limit } MiB
error-player_storage_full = tus repeticiones llegaron al límite de { $limit } MiB; borra algunas en Mis partidas
error-database = falló la base de datos del servidor; reinténtalo más tarde
error-unreachable = no se alcanza el servidor de tu sala o partida; reinténtalo pronto
error-draining = el servidor se está deteniendo
error-superseded = se adelantó otra conexión tuya más reciente
error-verifier_failed = el servidor no pudo comprobar la repetición
runs-on = Una partida en línea no se detiene.
back-to-game = Volver a la partida
give-up = Rendirse
rematch = Revancha
next-match = Siguiente partida
set-length = Duración
single-match = Una partida
first-to = Al primero en ganar { $n }
won-set = ¡La serie es tuya!
lost-set = Pierdes la serie
wins-set = ¡{ $name } gana la serie!
adaptive-bot = Bot adaptativo
about-adaptive = Su fuerza sigue tus resultados. Ahora es { $level }
about-race = Las mismas bolas para ambos. Gana quien llegue antes a 200
race-full = Lleno: supera { $score }
about-friend-race = Izquierda: W A S D, y V elige. Derecha: flechas y punto. O haz clic o toca
race-ghost = Correr contra su fantasma
race-ghost-fresh = Correr con otra semilla
ghost-rival = Fantasma
ghost-finished = Terminado
ghost-beaten = Superas al fantasma: { $result }
ghost-won = El fantasma lo hizo mejor: { $result }
ghost-tied = Empate con el fantasma: { $result }
open-rule-file = Tus propias reglas
about-rule-file = Abre un archivo de reglas. Si tiene nombre, se queda aquí con sus récords
about-custom-mode = Tu archivo de reglas, basado en { $mode }
remove-mode = Quitar
mode-removed = { $name } ya no está en el menú. Sus repeticiones y récords se conservan

## Coach
review = Analizar
action-review = Analizar la partida
mistakes = Errores
about-mistakes = Analiza una partida y repite sus errores. Cada uno vuelve a los 1, 4 y 14 días, hasta que lo domines.
stop = Parar
accuracy = Precisión { $n } %
not-reviewed = Aún sin analizar.
no-moves = La partida no tiene jugadas.
no-mistakes = No hay errores que repetir.
too-large-to-keep = Esta posición es demasiado grande para guardarla.
mistakes-full = La lista está llena. Resuelve algunos.
better-line = La mejor línea
better-marked = La mejor jugada está marcada en verde.
better-holds = Usa la reserva.
retry-mistakes = Repetir mis errores
judging = El entrenador la estudia
moves = Jugadas
moves-page = Jugadas { $first }–{ $last } de { $all }
value-chart = Qué tan buena era la posición
previous-mistake = Error anterior
following-mistake = Error siguiente
review-leap = Al error más cercano
review-leap-how = Arriba, Abajo
review-costliest = Las peores jugadas
review-costliest-how = 1, 2, 3
review-line = Recorrer la mejor línea
review-line-how = Espacio
review-lesson = La lección sobre la jugada
review-lesson-how = T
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
reason-loses-goal = Tras esta jugada ya no se puede llegar al objetivo.
reason-hesitates = Tardó { $took } s, cuando tu jugada habitual tarda { $usual } s.
reason-extra-keys = Usó { $pressed } teclas, cuando bastaban { $fewest }.
reason-covers-well = Tapa un pozo de { $depth } filas.
reason-leaves-holes = { $holes ->
    [one] Deja un hueco.
    *[other] Deja { $holes } huecos.
    }
reason-buries-hole = Apila sobre el siguiente hueco.
reason-spoils-slot = Estropea el hueco de un T-spin { $lines ->
    [1] simple
    [2] doble
    *[other] triple
    }.
reason-misses-spin = Deja pasar un T-spin { $lines ->
    [1] simple
    [2] doble
    *[other] triple
    }{ $piece ->
    [1] .
    *[other] , que la mejor línea logra con su pieza { $piece }.
    }
reason-misses-quad = Deja pasar un cuádruple{ $piece ->
    [1] .
    *[other] , que la mejor línea logra con su pieza { $piece }.
    }
reason-delays-clear = Apila más, pudiendo limpiar ya { $lines } filas.
reason-misses-perfect-clear = Deja pasar un perfect clear{ $piece ->
    [1] .
    *[other] , que la mejor línea logra con su pieza { $piece }.
    }
reason-breaks-back-to-back = Rompe el back-to-back, que la mejor línea conserva.
reason-breaks-combo = No limpia nada, y así acaban el combo y la partida.
reason-takes-garbage = Deja subir la basura, cuando la mejor jugada cancela { $rows } filas.
reason-less-attack = En { $pieces } piezas la mejor línea hace { $better } filas de ataque, y esta { $played }.
reason-digs-less = En { $pieces } piezas la mejor línea quita { $better } { $better ->
    [one] fila
    *[other] filas
    } de basura, y esta { $played }.
reason-holes-ahead = Las piezas siguientes encajan mal: tras { $pieces }, esta línea tiene { $played } { $played ->
    [one] hueco
    *[other] huecos
    }, y la mejor { $better }.
reason-stacks-higher = Tras { $pieces } piezas la pila mide { $played } filas, y en la mejor línea { $better }.
reason-no-slot = Tras { $pieces } piezas la mejor línea tiene hueco para un T-spin { $lines ->
    [1] simple
    [2] doble
    *[other] triple
    }, y esta no.
reason-makes-shaft = Abre un segundo pozo, de { $depth } filas, que solo llena una I.
reason-rough-surface = Deja una superficie irregular: sus escalones suman { $played } filas, y { $better } tras la mejor jugada.
reason-pops-needed = Revienta { $puyos } puyos ({ $colour }) que la cadena necesitaba: con las parejas a la vista llega a { $played }, y podía llegar a { $better }.
reason-fires-short = Dispara una cadena de { $fired } cuando había una de { $had }.
reason-buries-trigger = Entierra el detonador de la cadena: de { $had } pasos se queda en { $left }.
reason-cuts-chain = Estorba a la cadena: de { $had } pasos se queda en { $left }.
reason-misses-counter = Recibe la basura pudiendo responder con una cadena de { $steps }.
reason-fires-late = Sigue construyendo con el campo casi lleno, pudiendo disparar una cadena de { $steps }.
reason-shorter-chain = Con las parejas a la vista, la mejor jugada lleva a una cadena de { $better }, y esta a { $played } como mucho.
reason-pops-early = Revienta { $puyos } puyos antes de que formen parte de una cadena larga.
reason-seals-group = Encierra { $puyos } puyos ({ $colour }) que no forman parte de la cadena.
reason-builds-tower = Levanta una torre, { $rows } filas por encima de la columna vecina.
reason-fewer-links = Contactos con su propio color: { $played }, y { $better } con la mejor jugada.
reason-cuts-off-four = Aísla un cuatro de su quinta bola.
reason-misses-line = Deja pasar una línea de { $balls } bolas.
reason-breaks-row = Saca una bola de una fila de { $balls }.
reason-blocks-row = Bloquea una fila de { $balls } de otro color.
reason-walls-in = Encierra { $cells } casillas libres.
reason-shorter-row = { $played ->
    [1] No se une a ninguna fila
    *[other] Forma una fila de { $played }
    }, y la mejor jugada forma una de { $better }.
reason-leaves-blocker = Deja una bola ajena en una fila de { $balls }, que la mejor jugada quita.
reason-misses-opening = Deja encerradas { $cells } casillas libres, que la mejor jugada abre.
purpose-goal = { $moves ->
    [1] Esta jugada llega al objetivo.
    *[other] El objetivo está a { $moves } jugadas, contando esta.
    }
purpose-perfect-clear = { $piece ->
    [1] Un perfect clear.
    *[other] Lleva a un perfect clear con la pieza { $piece }.
    }
purpose-spin = { $piece ->
    [1] Logra
    *[other] Lleva a
    } un T-spin { $lines ->
    [1] simple
    [2] doble
    *[other] triple
    }{ $piece ->
    [1] .
    *[other] , con la pieza { $piece }.
    }
purpose-quad = { $piece ->
    [1] Logra un cuádruple.
    *[other] Lleva a un cuádruple, con la pieza { $piece }.
    }
purpose-digs = Quita { $rows } { $rows ->
    [one] fila
    *[other] filas
    } de basura en { $pieces } { $pieces ->
    [one] pieza
    *[other] piezas
    }.
purpose-slot = Prepara un hueco para un T-spin.
purpose-clears = Limpia { $rows } { $rows ->
    [one] fila
    *[other] filas
    } en { $pieces } { $pieces ->
    [one] pieza
    *[other] piezas
    }.
purpose-clean = { $pieces ->
    [1] No deja huecos.
    *[other] Las próximas { $pieces } piezas encajan sin huecos nuevos.
    }
purpose-fires = Dispara una cadena de { $steps }{ $pair ->
    [1] .
    *[other] , con la pareja { $pair }.
    }
purpose-readies = Las parejas a la vista preparan una cadena de { $steps }, que disparan unos puyos de un color.
purpose-links = Junta puyos del mismo color.
purpose-level = Mantiene el campo nivelado.
purpose-line = Quita { $balls } bolas, y no salen nuevas.
purpose-row = Forma una fila de { $balls }, con sitio para cinco.
purpose-unblocks = Quita una bola ajena de una fila de { $balls }.
purpose-opens = Abre paso a { $cells } { $cells ->
    [one] casilla libre
    *[other] casillas libres
    }.
only-move = Bien visto: las siguientes mejores jugadas son errores.
in-book = Teoría: { $name }
leaves-book = Aquí deja la teoría ({ $name }).
book-tki-3 = TKI-3
book-pco = Apertura de perfect clear
book-dt-cannon = DT Cannon
book-mko = MKO
book-albatross = Albatross Special
book-pelican = Pelican
book-grace-system = Grace System
book-hachispin = Hachispin
book-mountainous-stacking-2 = Mountainous Stacking 2
book-honey-cup = Honey Cup
book-stray-cannon = Stray Cannon
book-gamushiro = Gamushiro
book-stairs = Escalera
book-sandwich = Sándwich
book-gtr = GTR
book-new-gtr = Nuevo GTR
book-tails = Colas
book-second-floor = El segundo piso
played-line = Tras tu jugada
line-trigger = Cuando lleguen puyos como estos, dispararán la cadena de { $n }. Los números son sus pasos.
to-lesson = Lección
to-example = Ejemplo
race-hesitation = { $n } s de dudas
race-extra-keys = { $n ->
    [one] { $n } tecla de más
    *[other] { $n } teclas de más
    }
insights = Tendencias
weakest-point = Mi punto débil
train-fault = Mejora: { $fault }
hint-insights = 1, 2, 3 abren una lección · Flechas eligen · Intro acepta
insights-no-games = Juega o importa algunas partidas. Aquí verás los fallos que más te cuestan.
insights-reviewing = Revisando la partida { $n } de { $m }
insights-basis = { $n ->
    [1] Lo que más costó en tu última partida
    *[other] Lo que más costó en tus últimas { $n } partidas
    }
insights-no-faults = El entrenador no ha visto fallos en tus últimas partidas.
weakness-times = { $n ->
    [one] Una vez.
    *[other] { $n } veces.
    }
weakness-trend-better = Va a mejor: de { $before } a { $lately } cada 100 jugadas.
weakness-trend-worse = Va a peor: de { $before } a { $lately } cada 100 jugadas.
weakness-trend-steady = Sin cambios: de { $before } a { $lately } cada 100 jugadas.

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

learn = Aprender
lessons = Lecciones
puzzles = Puzles
first-lesson = Primera lección
lessons-basics = Fundamentos
lessons-techniques = Técnicas
lessons-openers = Aperturas
lessons-forms = Formas
lessons-yours = Las tuyas
lessons-missing = No se pudieron cargar las lecciones y los puzles: { $cause }
lesson-done = Hecho
open-lesson = Abrir una lección
about-open-lesson-short = Un archivo de lección, un fumen o un enlace de puyop
about-open-lesson = Pega un fumen o un enlace de puyop y juega sus páginas jugada a jugada. O elige un archivo de lección.
about-open-lesson-path = Pega un fumen o un enlace de puyop y juega sus páginas jugada a jugada. O escribe la ruta del .toml de una lección.
opened-lesson = Tu lección
about-opened-lesson = La última que abriste
drill-position = Practicar como lección
lesson-step = Paso { $n } de { $m }
lesson-rounds = { $n } de { $m } bien
lesson-finished = ¡Lección terminada!
well-done = ¡Bien hecho!
watch-this = Mira cómo se hace
my-turn = Me toca
go-on = Seguir
skip-step = Saltar
take-back = Deshacer
new-deal = Otro reparto
cannot-build = Imposible
next-lesson = Siguiente lección
play-now = Jugar
next-puzzle = Otro puzle
hint-study = { $hint } pista · { $show } ver · { $undo } deshacer · { $again } otra vez · Tab botones
pad-cursor = Mover el cursor
pad-cursor-how = Cruceta
pad-choose = Elegir o poner
pad-choose-how = A
aim-build = Construye la forma, en cualquier orden
aim-build-if-possible = Constrúyela, si esta bolsa lo permite
aim-build-or-key = Constrúyela, o pulsa N si es imposible
help-is-a-miss = Pedir ayuda o deshacer es fallar.
aim-form = Construye la forma: un color por letra
aim-follow = Haz la jugada marcada
aim-finesse = Llega con el mínimo de teclas
aim-stack = Piezas que apilar sin huecos: { $n }
fault-goal-lost = Desde aquí ya no se alcanza el objetivo.
fault-goal-missed = Eso no alcanzó el objetivo.
fault-wrong-place = Ese no es el lugar marcado.
fault-wrong-order = Buen lugar, pero el resto ya no se puede construir.
fault-impossible = Esta bolsa no permite construirla.
fault-possible = Esta bolsa sí permite construirla.
fault-finesse = Demasiadas teclas. El mínimo es { $n }.
fault-hole = Eso tapa una casilla vacía.
fault-in-well = Eso tapa el pozo.
fault-cliff = Eso deja un escalón demasiado alto.
fault-wrong-colour = Un puyo no tiene el color de su casilla.
fault-popped = Estallaron puyos antes de terminar la forma.
no-way-found = El solucionador no encontró cómo hacerlo.
nothing-to-study = No existe esa lección o puzle.
no-puzzle-due = No toca repasar ningún puzle. Vuelven diez minutos después de fallarlos.
run-rated = Puzles puntuados
about-run-rated = Elegidos según tu puntuación
run-daily = Puzle del día
about-run-daily = Hoy, el mismo para todos
run-streak = Racha
about-run-streak = Cada vez más difícil, hasta que falles
run-due = Puzles fallados
about-run-due = Vuelven hasta que los domines
about-mistakes-short = Posiciones de tus partidas
mistakes-resting = Ahora no toca ninguno. Errores resueltos que volverán otro día: { $n }.
puzzle-themes = Temas, y cuántos has intentado
run-perfect-clear = Perfect clear
about-run-perfect-clear = Deja el campo vacío
run-t-spin = T-spin
about-run-t-spin = Construye el hueco y gira dentro
run-downstack = Excavar
about-run-downstack = Atraviesa la basura
run-combo = Combo
about-run-combo = Limpia con una pieza tras otra
run-survive = Sobrevivir
about-run-survive = Sal del apuro en lo más alto
run-n-chain = Cadena
about-run-n-chain = Encuentra la cadena del campo
run-all-clear = Todo limpio
about-run-all-clear = No dejes ningún puyo
run-colours-at-once = Colores a la vez
about-run-colours-at-once = Elimina varios colores en un paso
run-extend = Alargar
about-run-extend = Alarga una cadena ya lista
run-counter = Contraataque
about-run-counter = Compensa la basura a tiempo
run-line = Línea
about-run-line = Abre paso y completa una línea
run-long-line = Línea larga
about-run-long-line = Seis o más con una jugada
run-two-lines = Dos líneas
about-run-two-lines = Que una jugada sirva a ambas
your-rating = Tu puntuación: { $n }
puzzle-rating = Dificultad { $n }
streak-standing = Seguidos: { $n } · Récord: { $best }
streak-over = La racha termina en { $n }
about-blocks-puzzle = Perfect clears, T-spins y más, a tu nivel
about-lines-puzzle = Líneas en pocas jugadas, a tu nivel
goal-perfect-clear = Un perfect clear
goal-t-spin = Un T-spin. Líneas: { $n }
goal-lines-at-once = Líneas a la vez: { $n }
goal-lines = Líneas que limpiar: { $n }
goal-garbage = Filas grises que limpiar: { $n }
goal-combo = Limpiezas seguidas: { $n }
goal-survive = Haz línea con cada pieza. Filas en camino: { $n }
goal-counter = Basura que compensar: { $n }
goal-balls = Bolas que quitar: { $n } · Jugadas: { $moves }
goal-balls-at-once = Bolas a la vez: { $n } · Jugadas: { $moves }
action-solve = Buscar perfect clears
clears-searching = Buscando: { $n }%
clears-chance = Perfect clear, altura { $n }: { $percent }%
clears-queues = { $n } de las { $m } colas que puede dar la bolsa
clears-none = Ninguna cola da un perfect clear en diez piezas.
clears-too-large = Hay demasiadas colas posibles; aún podría haber un perfect clear. Añade piezas a la cola o coloca algunas.
clears-solution = Solución { $n } de { $m }:
previous-solution = Solución anterior
next-solution = Solución siguiente
copy-solution = Copiar como fumen
copy-solutions = Copiar todas
hint-clears = Izquierda y Derecha cambian de solución · Abajo y Arriba, pieza a pieza
