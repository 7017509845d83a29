"use strict";

const byId = (id) => document.getElementById(id);
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
// "age's" finds "Agê’s".
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’ʼ]/g, "'").toLowerCase();

function filter() {
  const words = folded(byId("search").value).split(/\s+/).filter(Boolean);
  const type = byId("type").value;
  for (const figure of byId("cards").children) {
    const text = words.length ? folded(figure.dataset.words) : "";
    figure.hidden = (type && figure.dataset.type !== type && figure.dataset.component !== type) || !words.every((word) => text.includes(word));
  }
  const all = document.querySelectorAll(".card").length;
  const shown = document.querySelectorAll(".card:not([hidden])").length;
  byId("shown").textContent = shown === all ? "" : shown ? `${shown} of ${all} designs` : "No card matches.";
}

// A card that has not changed keeps its element, so that nothing flickers or is fetched again.
function swapCards(fresh) {
  const cards = byId("cards");
  const old = new Map();
  for (const figure of cards.children) {
    figure.hidden = false;
    old.set(figure.outerHTML, figure);
  }
  const wanted = [...fresh.children].map((figure) => {
    const same = old.get(figure.outerHTML);
    old.delete(figure.outerHTML);
    return same ?? figure;
  });
  const kept = new Set(wanted);
  for (const figure of [...cards.children]) if (!kept.has(figure)) figure.remove();
  let next = cards.firstElementChild;
  for (const figure of wanted) {
    if (figure === next) next = next.nextElementSibling;
    else cards.insertBefore(figure, next);
  }
}

const figures = () => [...byId("cards").children];
const nameOf = (figure) => figure.querySelector("img").alt;
let enlarged = null;

function enlarge(figure) {
  enlarged = figure;
  if (!figure) return byId("zoom").close();
  const shown = figures().filter((each) => !each.hidden || each === figure);
  byId("zoomed").textContent = `${nameOf(figure)} (${shown.indexOf(figure) + 1} of ${shown.length})`;
  showBench(figure);
  // Nothing outside an open dialog can be seen or read, so the banners go in with it.
  byId("zoom").append(byId("banners"));
  if (!byId("zoom").open) byId("zoom").showModal();
  sayWhatIsInView();
}

function step(by) {
  const shown = figures().filter((each) => !each.hidden || each === enlarged);
  enlarge(shown.at((shown.indexOf(enlarged) + by) % shown.length));
}

// The card that the enlarged one has become. If no others have moved, it is in the same place, whatever its name.
function successor(names, at) {
  const now = figures();
  const moved = now.filter((figure, place) => nameOf(figure) !== names[place]).length;
  if (now.length === names.length && moved <= 1) return now[at];
  const namesakes = now.filter((figure) => nameOf(figure) === names[at]);
  const before = names.slice(0, at).filter((name) => name === names[at]).length;
  return namesakes[before] ?? namesakes.at(-1) ?? now[Math.min(at, now.length - 1)];
}

// A picture that was asked for while the server was away is never asked for again by the browser.
function retryPictures() {
  for (const image of document.querySelectorAll("img[data-failed]")) {
    delete image.dataset.failed;
    image.replaceWith(image.cloneNode());
  }
}

// After a save that changes many cards, those in view are drawn first.
function sayWhatIsInView() {
  const inView = (figure) => {
    const { top, bottom } = figure.getBoundingClientRect();
    return !figure.hidden && bottom > 0 && top < innerHeight;
  };
  const all = figures();
  const places = (byId("zoom").open ? [enlarged] : all.filter(inView)).slice(0, 40).map((figure) => all.indexOf(figure));
  if (!document.hidden && places.length) fetch(`/in-view/${places.join(",")}`).catch(() => {});
}

async function update() {
  const page = new DOMParser().parseFromString(await (await fetch("/")).text(), "text/html");
  const type = byId("type").value;
  const [names, at, error] = [figures().map(nameOf), figures().indexOf(enlarged), byId("error").textContent];
  for (const id of ["deck", "type", "findings", "error", "absent"]) byId(id).replaceChildren(...page.getElementById(id).childNodes);
  if (byId("error").textContent !== error) byId("findings").scrollTop = 0;
  byId("type").value = [...byId("type").options].some((option) => option.value === type) ? type : "";
  retryPictures();
  swapCards(page.getElementById("cards"));
  filter();
  if (byId("zoom").open) enlarge(successor(names, at));
  document.title = page.title;
  document.body.dataset.version = page.body.dataset.version;
  sayWhatIsInView();
}

async function follow() {
  for (;;) {
    try {
      // Browsers allow few connections to one server, so a tab that is out of sight holds none.
      while (document.hidden) await pause(200);
      const seen = document.body.dataset.version;
      if (!byId("stopped").hidden || (await (await fetch(`/after/${seen}`)).text()) !== seen) await update();
      byId("stopped").hidden = true;
    } catch {
      byId("stopped").hidden = false;
      await pause(1000);
    }
  }
}

byId("search").addEventListener("input", filter);
byId("type").addEventListener("change", filter);
byId("cards").addEventListener("click", (event) => event.target.closest(".face") && enlarge(event.target.closest("figure")));
byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
byId("close").addEventListener("click", () => byId("zoom").close());
for (const id of ["lines", "outlines", "unit"]) byId(id).addEventListener("change", () => showBench(enlarged));
byId("zoom").addEventListener("click", (event) => event.target === byId("zoom") && byId("zoom").close());
byId("zoom").addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && event.target !== byId("unit")) step(by);
});
byId("zoom").addEventListener("close", () => {
  if (!byId("zoom").open) document.body.append(byId("banners"));
  sayWhatIsInView();
});
document.addEventListener("error", (event) => event.target.tagName === "IMG" && (event.target.dataset.failed = "1"), true);
for (const type of ["scrollend", "input"]) document.addEventListener(type, sayWhatIsInView);
filter();
sayWhatIsInView();
follow();
