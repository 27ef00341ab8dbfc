"use strict";
// Whatever comes from the game is set with textContent, so a name can never become markup.
const byId = id => document.getElementById(id);
const game = JSON.parse(byId("game").textContent), { moves, words } = game;
const SIGNS = { guess: "●", early: "○", mistake: "▼", pause: "■" };
const MARGIN = 22, TRAIL_MS = 700, SNAP = 7, EDGE = 8, TAIL = 14;
const sprites = new Image();
let index = 0, seconds = 0, playing = false, lastFrame = 0;  // `index` counts the moves made

const timeOf = move => move < moves.length ? moves[move].at : game.seconds;
const indexAt = time => moves.filter(move => move.at <= time).length;
const percent = share => `${share % 1 ? Math.min(Math.max(Math.round(100 * share), 1), 99) : 100 * share}%`;
const colour = name => getComputedStyle(document.body).getPropertyValue(`--${name}`);
const kindColour = kind => `rgb(${game.kinds[kind].colour})`;
const placeOf = time => EDGE + (byId("timeline").clientWidth - 2 * EDGE - TAIL) * time / (game.seconds || 1);

function add(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

function addSigned(parent, kind, text) {
  add(parent, "span", SIGNS[kind], "sign").style.color = kindColour(kind);
  parent.append(text);
}

function pen(canvas, width, height) {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(context, { font: "10px system-ui", textAlign: "center", textBaseline: "middle" });
  return context;
}

function tilesNow() {
  if (index >= moves.length) return game.final;
  const tiles = [...game.start];
  for (const { changes } of moves.slice(0, index))
    for (let at = 0; at < changes.length; at += 2) tiles[changes[at]] = changes[at + 1];
  return tiles;
}

function drawBoard() {
  const canvas = byId("board"), room = byId("key").clientWidth - MARGIN, tall = Math.max(innerHeight - 310, 240);
  const fitting = Math.min(room / game.width, tall / game.height, 48);
  const pitch = Math.max(Math.floor(fitting * devicePixelRatio), 1) / devicePixelRatio;
  const margin = Math.round(MARGIN * devicePixelRatio) / devicePixelRatio;
  const width = margin + pitch * game.width, height = margin + pitch * game.height;
  const context = pen(canvas, width, height), side = sprites.height, move = moves[index];
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  context.translate(margin, margin);
  context.fillStyle = colour("faint");
  context.imageSmoothingQuality = "high";
  const every = Math.ceil(16 / pitch);
  for (let col = 0; col < game.width; col += every) context.fillText(col + 1, (col + 0.5) * pitch, -9);
  for (let row = 0; row < game.height; row += every) context.fillText(row + 1, -11, (row + 0.5) * pitch);
  const put = (cell, sprite) => context.drawImage(sprites, sprite * side, 0, side, side,
    cell % game.width * pitch, Math.floor(cell / game.width) * pitch, pitch, pitch);
  tilesNow().forEach((tile, cell) => put(cell, tile));
  const marks = move ? [...byId("chances").checked ? move.chances : [], ...playing ? [] : move.marks] : [];
  for (let at = 0; at < marks.length; at += 2) put(marks[at], marks[at + 1]);
  if (byId("pointer").checked) drawPointer(context, pitch / 16);
}

function drawPointer(context, scale) {
  const now = Math.round(1000 * seconds), last = game.pointer.findLastIndex(([time]) => time <= now);
  if (last < 0) return;
  const trail = game.pointer.filter(([time], step) => step === last || (time <= now && time > now - TRAIL_MS));
  Object.assign(context, { lineWidth: 2, lineJoin: "round", strokeStyle: "#e8590cbb", fillStyle: "#e8590c" });
  context.beginPath();
  for (const [, x, y] of trail) context.lineTo(x * scale, y * scale);
  context.stroke();
  context.beginPath();
  context.arc(game.pointer[last][1] * scale, game.pointer[last][2] * scale, 5, 0, 2 * Math.PI);
  context.strokeStyle = "white";
  context.fill();
  context.stroke();
}

const chanceBefore = move => (game.winning.findLast(([after]) => after < move) ?? game.winning[0])?.[1];

function drawTimeline() {
  const canvas = byId("timeline"), height = canvas.clientHeight;
  const context = pen(canvas, canvas.clientWidth, height), level = chance => EDGE + (height - 2 * EDGE) * (1 - chance);
  const across = placeOf(game.seconds) + TAIL - EDGE;
  context.fillStyle = colour("window");
  context.fillRect(EDGE, EDGE, across, height - 2 * EDGE);
  if (game.winning.length) {
    context.beginPath();
    context.moveTo(EDGE, level(game.winning[0][1]));
    for (const [move, chance] of game.winning) {
      context.lineTo(placeOf(timeOf(move)), level(chanceBefore(move)));
      context.lineTo(placeOf(timeOf(move)), level(chance));
    }
    context.lineTo(EDGE + across, level(game.winning.at(-1)[1]));
    Object.assign(context, { strokeStyle: colour("accent"), fillStyle: colour("tint"), lineWidth: 3 });
    context.stroke();
    context.lineTo(EDGE + across, level(0));
    context.lineTo(EDGE, level(0));
    context.fill();
  }
  context.fillStyle = colour("line");
  context.fillRect(EDGE, level(0.5), across, 1);
  context.beginPath();
  moves.forEach(({ at }, move) => context.lineTo(placeOf(at), level(game.cleared[move + 1])));
  Object.assign(context, { strokeStyle: colour("faint"), lineWidth: 1 });
  context.stroke();
  context.font = "14px system-ui";
  for (const { move, kind, seconds: length, given_away: given } of game.moments) {
    const x = placeOf(timeOf(move)), chance = chanceBefore(move) ?? 0.5;
    context.fillStyle = kindColour(kind);
    if (kind === "pause") context.fillRect(x, level(0) - 7, Math.min(placeOf(timeOf(move) - length) - x, -3), 7);
    else context.fillText(SIGNS[kind], x, level(chance));
    context.fillRect(x - 1, level(chance), 2, level(chance * (1 - given)) - level(chance));
  }
  context.fillStyle = colour("text");
  context.fillRect(placeOf(seconds) - 1, 0, 2, height);
}

function show() {
  const now = moves[index] ?? game.end, chance = chanceBefore(index);
  byId("title").textContent = now.title;
  byId("text").textContent = playing ? "" : now.text;
  byId("play").textContent = playing ? "❚❚" : "►";
  byId("clock").textContent = `${seconds.toFixed(2)} / ${game.seconds.toFixed(2)}`;
  byId("winning").textContent = chance === undefined ? "" : `${words.winning} ${percent(chance)}`;
  byId("cleared").textContent = `${words.cleared} ${percent(game.cleared[index])}`;
  byId("others").textContent = byId("chances").checked && now.others || "";
  for (const each of document.querySelectorAll(".moment")) each.classList.toggle("current", each.move === index);
  drawBoard();
  drawTimeline();
}

function goTo(move) {
  index = Math.min(Math.max(move, 0), moves.length);
  seconds = timeOf(index);
  playing = false;
  show();
}

function jump(direction) {
  const ahead = game.moments.filter(({ move }) => (move - index) * direction > 0).at(direction > 0 ? 0 : -1);
  goTo(ahead?.move ?? (direction > 0 ? moves.length : 0));
}

function playOrPause() {
  if (index >= moves.length) goTo(0);
  playing = !playing;
  lastFrame = performance.now();
  if (playing) requestAnimationFrame(advance);
  show();
}

function advance() {
  if (!playing) return;
  const now = performance.now(), speed = Math.max(byId("speed").valueAsNumber || 1, 0.05);
  seconds = Math.min(seconds + speed * (now - lastFrame) / 1000, game.seconds);
  lastFrame = now;
  index = indexAt(seconds);
  playing = seconds < game.seconds;
  show();
  requestAnimationFrame(advance);
}

function drag(event) {
  if (!event.buttons) return;
  const away = ({ move }) => Math.abs(placeOf(timeOf(move)) - event.offsetX);
  const near = game.moments.filter(each => away(each) <= SNAP).sort((a, b) => away(a) - away(b))[0];
  if (event.type === "pointerdown") {
    if (near) return goTo(near.move);
    event.target.setPointerCapture(event.pointerId);
  } else if (!event.target.hasPointerCapture(event.pointerId)) return;
  seconds = Math.min(Math.max((event.offsetX - EDGE) / (placeOf(game.seconds) - EDGE || 1), 0), 1) * game.seconds;
  index = indexAt(seconds);
  show();
}

function fillIn() {
  for (const each of document.querySelectorAll("[data-text]")) each.textContent = words[each.dataset.text];
  for (const each of document.querySelectorAll("[data-name]")) each.title = each.ariaLabel = words[each.dataset.name];
  for (const kind in game.kinds) addSigned(add(byId("key"), "span"), kind, game.kinds[kind].name);
  for (const list of ["listed", "costliest"])
    for (const { move, kind, line } of game[list]) {
      const button = Object.assign(add(byId(list), "button", "", "moment"), { move, onclick: () => goTo(move) });
      add(button, "small", timeOf(move).toFixed(2));
      addSigned(button, kind, line);
    }
  for (const [id, rows] of Object.entries(game.rows)) {
    const most = Math.max(...rows.map(row => row[2])) || 1;
    byId(id).parentNode.hidden = !rows.length;
    for (const [name, text, amount, wasted, meaning] of rows) {
      const line = Object.assign(add(byId(id), "tr"), { title: meaning });
      add(line, "td", name);
      add(add(line, "td"), "div", "", wasted ? "wasted" : "").style.width = `${100 * amount / most}%`;
      add(line, "td", text);
    }
  }
  byId("pointer").parentNode.hidden = !game.pointer.length;
  byId("chances").parentNode.hidden = !game.hasChances;
}

function listen() {
  const actions = {
    play: playOrPause, back: () => goTo(index - 1), forward: () => goTo(index + 1),
    previous: () => jump(-1), next: () => jump(1), chances: show, pointer: show,
  };
  const keys = {
    " ": actions.play, ArrowLeft: actions.back, ArrowRight: actions.forward, PageUp: actions.previous,
    PageDown: actions.next, Home: () => goTo(0), End: () => goTo(moves.length),
  };
  for (const id in actions) byId(id).onclick = event => {
    if (event.detail) event.target.blur();  // after a mouse click, Space must still play
    actions[id]();
  };
  onkeydown = event => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.target.matches("input")) return;
    event.preventDefault();
    keys[event.key]();
  };
  byId("timeline").onpointerdown = byId("timeline").onpointermove = drag;
  onresize = matchMedia("(prefers-color-scheme: dark)").onchange = show;
}

fillIn();
sprites.onload = () => { listen(); show(); };
sprites.src = game.sprites;
