// Keeps the page in step with the server.

import { enlarged, updateBench } from "./bench.js";
import { byId, figures, filter, retryPictures, swapCards } from "./cards.js";

const MOST_IN_VIEW = 100;
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
const seenAgain = () => new Promise((done) => document.addEventListener("visibilitychange", done, { once: true }));

// After a save that changes many cards, those in view are drawn first.
function sayWhatIsInView() {
  const inView = (figure) => {
    if (enlarged || figure.hidden) return figure === enlarged;
    const { top, bottom } = figure.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  const places = figures().flatMap((figure, at) => (inView(figure) ? [at] : [])).slice(0, MOST_IN_VIEW);
  if (!document.hidden && places.length) fetch(`/in-view/${places.join(",")}`).catch(() => {});
}

let saying;
function sayOnceStill() {
  clearTimeout(saying);
  saying = setTimeout(sayWhatIsInView, 60);
}

function swapParts(page) {
  const [type, error] = [byId("type").value, byId("error").textContent];
  for (const id of ["deck", "type", "findings", "error", "absent"]) {
    const fresh = page.getElementById(id);
    if (!byId(id).isEqualNode(fresh)) byId(id).replaceChildren(...fresh.childNodes);
  }
  if (byId("error").textContent !== error) byId("findings").scrollTop = 0;
  byId("type").value = [...byId("type").options].some((option) => option.value === type) ? type : "";
}

async function update() {
  const page = new DOMParser().parseFromString(await (await fetch("/")).text(), "text/html");
  swapParts(page);
  swapCards(page.getElementById("cards"));
  retryPictures();
  filter();
  updateBench(page);
  document.title = page.title;
  document.body.dataset.version = page.body.dataset.version;
  sayWhatIsInView();
}

async function follow() {
  for (;;) {
    // Browsers allow few connections to one server, so a tab that is out of sight holds none.
    while (document.hidden) await seenAgain();
    try {
      const seen = document.body.dataset.version;
      if (!byId("stopped").hidden || (await (await fetch(`/after/${seen}`)).text()) !== seen) await update();
      byId("stopped").hidden = true;
    } catch {
      byId("stopped").hidden = false;
      await pause(500);
    }
  }
}

for (const id of ["search", "type"]) byId(id).addEventListener("input", filter);
for (const type of ["scroll", "input", "visibilitychange", "viewchange"]) document.addEventListener(type, sayOnceStill);
for (const type of ["resize", "focus"]) window.addEventListener(type, sayOnceStill);
filter();
sayWhatIsInView();
follow();
