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
    figure.hidden = (type && figure.dataset.type !== type) || !words.every((word) => text.includes(word));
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

async function update() {
  const page = new DOMParser().parseFromString(await (await fetch("/")).text(), "text/html");
  const type = byId("type").value;
  for (const id of ["deck", "type", "findings"]) byId(id).replaceChildren(...page.getElementById(id).childNodes);
  byId("type").value = [...byId("type").options].some((option) => option.value === type) ? type : "";
  swapCards(page.getElementById("cards"));
  filter();
  const zoomed = byId("zoom").firstElementChild;
  const same = [...byId("cards").querySelectorAll("img")].filter((image) => image.alt === zoomed.alt);
  if (same.length && !same.some((image) => image.src === zoomed.src)) zoomed.src = same[0].src;
  document.title = page.title;
  document.body.dataset.version = page.body.dataset.version;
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
byId("cards").addEventListener("click", (event) => {
  const image = event.target.closest(".face")?.firstElementChild;
  if (!image) return;
  Object.assign(byId("zoom").firstElementChild, { src: image.src, alt: image.alt });
  byId("zoom").showModal();
});
byId("zoom").addEventListener("click", () => byId("zoom").close());
filter();
follow();
