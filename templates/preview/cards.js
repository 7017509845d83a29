// The grid of cards: searching it, and bringing it up to date.

export const byId = (id) => document.getElementById(id);
export const figures = () => [...byId("cards").children];
export const pictureOf = (figure) => figure.querySelector("img");

// "age's" finds "Agê’s", and "-1" finds "−1".
const folded = (text) =>
  text.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, "").replace(/[‘’ʼ]/g, "'").replace(/[“”„]/g, '"')
    .replace(/[\p{Pd}−]/gu, "-").toLowerCase();

export function filter() {
  const words = folded(byId("search").value).split(/\s+/).filter(Boolean);
  const chosen = byId("type").value;
  let above = "";
  for (const figure of figures()) {
    const { type, component, heading } = figure.dataset;
    const text = words.length ? folded(figure.dataset.words) : "";
    figure.hidden = (chosen && chosen !== type && chosen !== component) || !words.every((word) => text.includes(word));
    figure.classList.toggle("first", heading !== above);
    if (!figure.hidden) above = heading;
  }
  const [all, shown] = [".card", ".card:not([hidden])"].map((kind) => byId("cards").querySelectorAll(kind).length);
  const none = figures().every((figure) => figure.hidden);
  byId("shown").textContent = shown === all ? "" : none ? "No card matches." : `${shown} of ${all} designs`;
}

// For each fresh figure, the old one that it is a new version of, if any. Names may change, and may be shared.
function predecessors(old, fresh) {
  const [found, free] = [fresh.map(() => undefined), new Set(old)];
  const name = (figure) => pictureOf(figure).alt;
  const look = (figure) => pictureOf(figure).getAttribute("src") + name(figure);
  const isBack = (figure) => figure?.classList.contains("back");
  // A back changes its name and its place when another card comes to share it.
  const backLook = (figure) => (isBack(figure) ? pictureOf(figure).getAttribute("src") : look(figure));
  const pair = (at, figure) => isBack(figure) === isBack(fresh[at]) && free.delete(figure) && (found[at] = figure);
  for (const key of [(figure, at) => [at, look(figure)], look, (figure, at) => [at, name(figure)], name, backLook]) {
    const alike = new Map();
    old.forEach((figure, at) => {
      const its = String(key(figure, at));
      if (free.has(figure)) (alike.get(its) ?? alike.set(its, []).get(its)).push(figure);
    });
    fresh.forEach((figure, at) => found[at] || pair(at, alike.get(String(key(figure, at)))?.shift()));
  }
  // What is left was renamed if it has the same neighbour before it, or else after it.
  fresh.forEach((_, at) => found[at] || pair(at, at ? found[at - 1]?.nextElementSibling : old[0]));
  for (let at = fresh.length - 1; at >= 0; at--) {
    if (!found[at]) pair(at, at + 1 < fresh.length ? found[at + 1]?.previousElementSibling : old.at(-1));
  }
  return found;
}

function copyAttributes(from, to) {
  for (const { name, value } of from.attributes) if (to.getAttribute(name) !== value) to.setAttribute(name, value);
}

// A card keeps its element, so its old picture stays until the new one has come, and the bench can follow it.
export function swapCards(grid) {
  const [old, fresh] = [figures(), [...grid.children]];
  const wanted = predecessors(old, fresh).map((figure, at) => {
    if (!figure) return fresh[at];
    copyAttributes(fresh[at], figure);
    copyAttributes(pictureOf(fresh[at]), pictureOf(figure));
    const [was, caption] = [figure, fresh[at]].map((each) => each.querySelector("figcaption"));
    if (!was.isEqualNode(caption)) was.replaceWith(caption);
    return figure;
  });
  const kept = new Set(wanted);
  for (const figure of old) if (!kept.has(figure)) figure.remove();
  let next = byId("cards").firstElementChild;
  for (const figure of wanted) {
    if (figure === next) next = next.nextElementSibling;
    else byId("cards").insertBefore(figure, next);
  }
}

// A browser never asks again for a picture that it asked for while the server was away.
export function retryPictures() {
  for (const image of document.querySelectorAll("img[src]")) {
    if (image.complete && !image.naturalWidth) image.setAttribute("src", image.getAttribute("src"));
  }
}
