// Shows the bidding that reports/study/explorer.py packed. The page puts grid.js before this.
// The address holds the position, and everything on show is drawn from the address.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("explorer-data").textContent);
const SETTINGS = ["cards", "players", "trump", "habit"];
const OPENING = data.games.find((game) => game.players === "4") ?? data.games[0];
const grid = new RangeGrid("The bid for each hand", (hand) => visit({ hand }, "replaceState"));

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

const settingsOf = (game) => Object.fromEntries(SETTINGS.map((name) => [name, game[name]]));
const differences = (game, asked) => SETTINGS.filter((name) => game[name] !== asked[name]);
const gameFor = (asked) => data.games.find((game) => !differences(game, asked).length);

// `bids` has a digit for each earlier seat.
function position() {
  const given = Object.fromEntries(new URLSearchParams(location.search));
  return { ...settingsOf(OPENING), bids: "", hand: "", ...given };
}

function visit(changes, how = "pushState") {
  const kept = Object.entries({ ...position(), ...changes }).filter(([, value]) => value);
  history[how](null, "", `?${new URLSearchParams(kept)}#explorer`);
  show();
}

function offer(name, chosen, values, label = String) {
  const menu = byId(`pick-${name}`);
  menu.replaceChildren(...values.map((value) => new Option(label(value), value)));
  menu.value = chosen;
}

function offerSettings(asked) {
  for (const name of SETTINGS) {
    const values = [...new Set([...data.games.map((game) => game[name]), asked[name]])];
    const isSolved = (value) => value === asked[name] || gameFor({ ...asked, [name]: value });
    offer(name, asked[name], values, (value) => value + (isSolved(value) ? "" : " (not solved)"));
  }
}

function offerBids(game, bids) {
  const seats = game.seats.map((_, at) => at + 1);
  offer("seat", bids.length + 1, seats, (seat) => game.seats[seat - 1]);
  // Menus that remain are kept, so that the one in use keeps the keyboard's focus.
  const menus = byId("earlier-bids");
  while (menus.children.length > bids.length) menus.lastChild.remove();
  [...bids].forEach((bid, at) => {
    const name = `bid-${at + 1}`;
    if (!byId(`pick-${name}`)) {
      const menu = element("select", { id: `pick-${name}` });
      menus.append(element("label", {}, [`Seat ${at + 1} bid`, menu]));
    }
    offer(name, bid, situationAfter(game, bids.slice(0, at)).options.map((option) => option.bid));
  });
}

// Says what is missing, and leaves it to the reader to choose something else.
function showMissing(words, ways) {
  const buttons = ways.map(([text, changes]) => {
    const onclick = () => {
      visit(changes);
      byId("pick-cards").focus();
    };
    return element("button", { type: "button", onclick }, [text]);
  });
  byId("missing").replaceChildren(element("p", {}, [words]), ...buttons);
}

function nearestGames(asked) {
  const fewest = Math.min(...data.games.map((game) => differences(game, asked).length));
  const ways = new Map(); // one for each set of settings that could change
  const distance = (game) => Math.abs(game.players - asked.players) || 0;
  for (const game of data.games.toSorted((a, b) => distance(a) - distance(b))) {
    const names = differences(game, asked);
    if (names.length > fewest || ways.has(names.join())) continue;
    const changes = names.map((name) => `${name} to “${game[name]}”`).join(" and ");
    ways.set(names.join(), [`Change ${changes}`, settingsOf(game)]);
  }
  return [...ways.values()];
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

function showHand(layout, situation, chosen) {
  const hand = layout.hands.indexOf(chosen);
  if (hand < 0) {
    byId("hand").replaceChildren("Choose a cell to see the expected points of each bid.");
    return;
  }
  const lines = situation.options.map(({ bid, chances, values }) => {
    const value = valueAt(values, hand);
    const worth = value === null ? "no value" : `${value.toFixed(3)} points`;
    const often = Number((100 * chances[hand]).toFixed(1));
    return element("span", {}, [`Bid ${bid}: ${worth}, chosen ${often}%`]);
  });
  const name = chosen + (isRuledOut(situation, hand) ? " (ruled out by the earlier bids)" : "");
  byId("hand").replaceChildren(element("strong", {}, [name]), ...lines);
}

function showGrid(layout, situation, chosen) {
  const bids = situation.options.map(({ bid }) => ({ mark: `${bid}`, name: `Bid ${bid}`, tone: bid }));
  const looks = layout.hands.map((_, hand) => {
    const choices = bids.map((bid, at) => ({ ...bid, chance: situation.options[at].chances[hand] }));
    return choiceLook(choices, isRuledOut(situation, hand), data.clear);
  });
  grid.draw({ layout, look: (hand) => looks[hand], chosen: [chosen] });
  byId("grid-key").replaceChildren(gridKey(bids, looks));
}

function show() {
  const asked = position();
  const { bids, hand } = asked;
  const game = gameFor(asked);
  const isSolved = Boolean(game) && Object.hasOwn(game.situations, bids);
  offerSettings(asked);
  byId("missing").hidden = isSolved;
  byId("solved").hidden = !isSolved;
  if (!game) {
    const words = "The study has not solved this combination. The command cutthroat serve can.";
    return showMissing(words, nearestGames(asked));
  }
  if (!isSolved) {
    const words = `At this table, nobody is left to bid after ${[...bids].join(", ")}.`;
    const tooHigh = `At this table, the earlier bids cannot be ${[...bids].join(", ")}.`;
    const ways = [["Start from seat 1", { bids: "" }]];
    return showMissing(bids.length < game.seats.length ? tooHigh : words, ways);
  }
  const layout = data.layouts[game.layout];
  const situation = situationAfter(game, bids);
  offerBids(game, bids);
  byId("situation").textContent = remarks(game, bids, situation);
  byId("situation").classList.toggle("notice", !situation.arises || situation.options.length === 1);
  showGrid(layout, situation, hand);
  showHand(layout, situation, hand);
  byId("seat-values").replaceChildren(
    ...game.values.map((value, seat) =>
      element("span", {}, [`Seat ${game.seats[seat]}`, element("strong", {}, [value])]),
    ),
  );
  byId("verdict").textContent = game.verdict;
}

byId("explorer").addEventListener("change", ({ target }) => {
  const name = target.id.replace("pick-", "");
  if (SETTINGS.includes(name)) return visit({ [name]: target.value });
  const earlier = [...byId("earlier-bids").querySelectorAll("select")].map((menu) => menu.value);
  const count = byId("pick-seat").value - 1;
  visit({ bids: earlier.join("").slice(0, count).padEnd(count, "0") });
});
addEventListener("popstate", show);
byId("grid").append(grid.element);
show();
