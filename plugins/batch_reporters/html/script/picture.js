// A whole picture: its board, with the player under it, and its facts and lists beside it.

function pictureOf(picture) {
  const facts = factList(Object.entries(picture.facts ?? {}));
  if (!picture.tiles) return html("div", {}, picture.caption && html("p.caption", {}, picture.caption), facts);
  const tiles = tilesOf(picture);
  const board = new Board(picture.columns, tiles);
  const player = picture.frames && new Player(picture, board, tiles);
  const below = player ? player.element : picture.caption && html("p.caption", {}, picture.caption);
  const figure = html("div.figure", { style: `--columns: ${board.columns}; --rows: ${board.rows}` }, board.element, below);
  const aside = tidy([facts, player?.markedSteps(), picture.items && listsOf(picture, board)]);
  const shape = picture.columns > 21 ? "wide" : "narrow";
  return html(`div.picture.${shape}`, {}, figure, aside.length > 0 && html("div.aside", {}, aside));
}

function listsOf(picture, board) {
  const lists = new Map();
  for (const [heading, label, text, answer, note, start, stop, step] of block(picture.items)) {
    const tiles = Array.from({ length: Math.ceil((stop - start) / step) }, (_, n) => start + n * step);
    if (!lists.has(heading)) lists.set(heading, []);
    lists.get(heading).push({ label, text, answer, note, tiles });
  }
  const items = [...lists.values()].flat();
  const sort = !items.some((item) => item.label) ? "bare" : items.some((item) => item.text) ? "wordy" : "terse";
  const list = ([heading, members]) => titled(heading, html("ul", {}, members.map((item) => itemOf(item, board))));
  return html(`div.lists.${sort}`, {}, [...lists].map(list));
}

function itemOf({ label, text, answer, note, tiles }, board) {
  const pointing = { onpointerenter: () => board.light(tiles), onpointerleave: () => board.light([]) };
  return html(
    "li",
    pointing,
    label && html("span.label", {}, label),
    html("span.wording", {}, text, text && answer && " ", answer && html("b", {}, answer)),
    note && html("span.note", {}, note),
  );
}
