// Shows the bidding that reports/study/explorer.py packed.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("explorer-data").textContent);
const SETTINGS = ["cards", "players", "trump", "habit"]; // each narrows the choices after it
const wanted = { players: "4" }; // what the reader last picked, kept wherever it is on offer
let chosenHand = null;

function element(tag, properties = {}, children = []) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function chancesRow(place) {
  const runs = data.rows[place];
  const row = [];
  for (let at = 0; at < runs.length; at += 2) {
    row.push(...Array(runs[at + 1]).fill(runs[at] / data.code.scale));
  }
  return row;
}

function valueAt(place, hand) {
  const { digits, width, zero, scale } = data.code;
  const text = data.rows[place].slice(hand * width, (hand + 1) * width);
  const code = [...text].reduce((sum, digit) => sum * digits.length + digits.indexOf(digit), 0);
  return code ? (code - zero) / scale : null;
}

// Fills a menu, and returns the value in force.
function offer(name, values, labels = values) {
  const menu = byId(`pick-${name}`);
  menu.replaceChildren(...values.map((value, at) => new Option(labels[at], value)));
  menu.value = values.includes(wanted[name]) ? wanted[name] : values[0];
  return menu.value;
}

function pickGame() {
  let games = data.games;
  for (const name of SETTINGS) {
    const value = offer(name, [...new Set(games.map((game) => game[name]))]);
    games = games.filter((game) => game[name] === value);
  }
  return games[0];
}

function pickBids(game) {
  const seat = Number(offer("seat", game.seats.map((_, at) => String(at + 1)), game.seats));
  // Menus that remain are kept, so that the one in use keeps the keyboard's focus.
  const menus = byId("earlier-bids");
  while (menus.children.length >= seat) menus.lastChild.remove();
  let bids = "";
  for (let earlier = 1; earlier < seat; earlier++) {
    const name = `bid-${earlier}`;
    if (!byId(`pick-${name}`)) {
      const menu = element("select", { id: `pick-${name}` });
      menus.append(element("label", {}, [`Seat ${earlier} bid`, menu]));
    }
    bids += offer(name, situationAfter(game, bids).options.map(({ bid }) => String(bid)));
  }
  return bids;
}

function situationAfter(game, bids) {
  const [arises, possible, options] = game.situations[bids];
  return {
    arises,
    possible: chancesRow(possible),
    options: options.map(([bid, chances, values]) => ({ bid, chances: chancesRow(chances), values })),
  };
}

function remarks(game, bids, { arises, options }) {
  const said = [];
  if (!arises) said.push("Off path: these bids never arise, so the advice assumes a rare slip.");
  else if (bids) said.push(`These bids arise in ${arises} of hands.`);
  else said.push("You bid first.");
  if (options.length === 1) said.push(`Forced: the hook leaves only a bid of ${options[0].bid}.`);
  else if (options.length <= Number(game.cards)) {
    said.push(`The hook leaves only ${options.map(({ bid }) => bid).join(" or ")}.`);
  }
  if (game.bidsByHabit[bids.length]) said.push("These bids are this seat's habit, not advice.");
  return said.join(" ");
}

const isRuledOut = (situation, hand) => Boolean(situation.arises) && !situation.possible[hand];

function showHand(layout, situation) {
  for (const cell of byId("grids").querySelectorAll("button")) {
    cell.setAttribute("aria-pressed", cell.value === chosenHand);
  }
  const hand = layout.hands.indexOf(chosenHand);
  if (hand < 0) {
    byId("hand").replaceChildren("Tap a cell for the expected points of each bid.");
    return;
  }
  const lines = situation.options.map(({ bid, chances, values }) => {
    const value = valueAt(values, hand);
    const worth = value === null ? "no value" : `${value.toFixed(3)} points`;
    const often = Number((100 * chances[hand]).toFixed(1));
    return element("span", {}, [`Bid ${bid}: ${worth}, chosen ${often}%`]);
  });
  const name = chosenHand + (isRuledOut(situation, hand) ? " (ruled out by the earlier bids)" : "");
  byId("hand").replaceChildren(element("strong", {}, [name]), ...lines);
}

function cell(layout, situation, hand) {
  if (hand === null) return element("td");
  const usual = situation.options.reduce((a, b) => (b.chances[hand] > a.chances[hand] ? b : a));
  const isMixed = usual.chances[hand] < data.clear;
  const name = layout.hands[hand];
  const button = element("button", {
    type: "button",
    value: name,
    textContent: usual.bid + (isMixed ? "*" : ""),
    className: isRuledOut(situation, hand) ? "ruled-out" : `bid-${usual.bid}`,
    onclick() {
      chosenHand = name;
      showHand(layout, situation);
    },
  });
  button.setAttribute("aria-label", `${name}: bid ${usual.bid}${isMixed ? ", mixed" : ""}`);
  return element("td", {}, [button]);
}

function gridTable(layout, situation, { title, columns, rows }) {
  const heading = (text) => element("th", {}, [text]);
  const body = rows.map(([rank, hands]) =>
    element("tr", {}, [heading(rank), ...hands.map((hand) => cell(layout, situation, hand))]),
  );
  const head = element("tr", {}, ["", ...columns].map(heading));
  return element("table", {}, [element("caption", {}, [title]), head, ...body]);
}

function show() {
  const game = pickGame();
  const bids = pickBids(game);
  const layout = data.layouts[game.layout];
  const situation = situationAfter(game, bids);
  byId("situation").textContent = remarks(game, bids, situation);
  byId("situation").classList.toggle("notice", !situation.arises || situation.options.length === 1);
  byId("grids").replaceChildren(...layout.grids.map((grid) => gridTable(layout, situation, grid)));
  byId("seat-values").replaceChildren(
    ...game.values.map((value, seat) =>
      element("span", {}, [`Seat ${game.seats[seat]}`, element("strong", {}, [value])]),
    ),
  );
  byId("verdict").textContent = game.verdict;
  showHand(layout, situation);
}

byId("explorer").addEventListener("change", ({ target }) => {
  wanted[target.id.replace("pick-", "")] = target.value;
  show();
});
show();
