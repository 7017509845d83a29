// The layout bench: the box under the pointer on any card, and one card enlarged between rulers.

import { byId, figures, pictureOf } from "./cards.js";
import { boxAt, drawCut, drawn, drawRulers, inUnit, markRulers, outlineBox, pointIn, snapped, written } from "./measuring.js";

// In pixels: the room for the rulers, how far a press must move to be a drag, and how far a tip may be from the pointer.
const [LEFT, TOP, SPARE, DRAG, NEAR] = [54, 32, 14, 4, 200];
const [dialog, overlay] = [byId("zoom"), byId("overlay")];
const unit = () => byId("unit").value;

let measures = JSON.parse(byId("measures").textContent);
const faceOf = (figure) => measures[figure.dataset.measures];

export let enlarged = null;
let [place, pixel] = [0, 1];
// The key of the box that was clicked, or the rectangle that was dragged. It stays through saves.
let held = null;
// The name of the enlarged card, if a save has taken it away.
let lost = null;
let [pointer, press] = [null, null];

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

// The tip keeps off the box, so that its words can be read, unless the box is large.
function showTip(box, face, event, outline) {
  const tip = byId("tip");
  tip.hidden = !box || !event;
  if (tip.hidden) return;
  tip.replaceChildren(element("b", box.name), " ", element("span", written(box, face, unit())));
  const { clientWidth, clientHeight } = document.documentElement;
  const { top, bottom, height } = outline.getBoundingClientRect();
  const [over, under] = height < NEAR ? [top - 8, bottom + 8] : [event.clientY - 12, event.clientY + 24];
  tip.style.left = `${Math.max(4, Math.min(event.clientX + 12, clientWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${under + tip.offsetHeight < clientHeight ? under : over - tip.offsetHeight}px`;
}

// A card among the others.
function pointAtCard(event) {
  if (dialog.open) return;
  const [svg, image] = [byId("hover"), event?.target.closest?.("#cards img")];
  svg.replaceChildren();
  if (!image || event.pointerType === "touch") return showTip();
  const face = faceOf(image.closest("figure"));
  const { left, top, width, height } = image.getBoundingClientRect();
  Object.assign(svg.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  svg.setAttribute("viewBox", `0 0 ${face.size.join(" ")}`);
  const box = boxAt(face, pointIn(svg, event));
  showTip(box, face, event, box && outlineBox(svg, box, "lit"));
}

// `listed` is a box that is pointed at in the list.
function light(listed) {
  const [face, marks] = [faceOf(enlarged), byId("marks")];
  const point = pointer && pointIn(overlay, pointer);
  const kept = typeof held === "string" ? face.boxes.find((box) => box.key === held) : held;
  const under = listed ?? (point && !press?.dragged ? boxAt(face, point) : undefined);
  marks.replaceChildren();
  if (kept) outlineBox(marks, kept, kept.name ? "held" : "dragged");
  showTip(under, face, pointer, under && outlineBox(marks, under, "lit"));
  if (under ?? kept) markRulers(marks, face, under ?? kept, pixel, "reach");
  if (point) markRulers(marks, face, point, pixel, "point");
  [...byId("boxes").children].forEach((row, at) => {
    row.classList.toggle("lit", face.boxes[at] === under);
    row.setAttribute("aria-pressed", face.boxes[at] === kept);
  });
  const read = kept ?? under;
  const size = face.size.map((side) => inUnit(side, side, unit() === "in" ? "in" : "mm")).join(" × ");
  byId("read-name").textContent = read ? (read.name ?? "Measured") : "Trimmed size";
  byId("read-place").textContent = read ? written(read, face, unit()) : size;
  byId("read-pointer").textContent = point ? written(snapped(point, face, unit()), face, unit()) : "";
}

function hold(box) {
  held = box && box.key !== held ? box.key : null;
  light(box);
}

function drawStage() {
  const face = faceOf(enlarged);
  const [wide, tall] = face.size.map((side) => side + 2 * face.bleed);
  const { clientWidth, clientHeight } = byId("table");
  pixel = Math.max(wide / Math.max(clientWidth - LEFT - SPARE, 40), tall / Math.max(clientHeight - TOP - SPARE, 40));
  const [across, down] = [wide / pixel + LEFT + SPARE, tall / pixel + TOP + SPARE];
  Object.assign(byId("stage").style, { width: `${across}px`, height: `${down}px` });
  Object.assign(byId("large").style, { left: `${LEFT}px`, top: `${TOP}px`, width: `${wide / pixel}px`, height: `${tall / pixel}px` });
  overlay.setAttribute("viewBox", [-face.bleed - LEFT * pixel, -face.bleed - TOP * pixel, across * pixel, down * pixel].join(" "));
  overlay.replaceChildren();
  drawCut(overlay, face, byId("lines").checked);
  drawRulers(overlay, face, unit(), pixel);
  if (byId("outlines").checked) for (const box of face.boxes) outlineBox(overlay, box, "any");
  drawn(overlay, "g", { id: "marks" });
  light();
}

function listBoxes() {
  const face = faceOf(enlarged);
  const rows = face.boxes.map((box) => {
    const row = document.createElement("button");
    row.append(element("b", box.name), element("span", box.kind), element("span", box.line, "place"));
    row.append(element("code", written(box, face, unit())));
    row.onpointerenter = row.onfocus = () => light(box);
    row.onpointerleave = row.onblur = () => dialog.open && light();
    row.onclick = () => hold(box);
    return row;
  });
  byId("boxes").replaceChildren(...rows);
  byId("layout").textContent = face.layout ? `Boxes of the layout ${face.layout}` : "";
  byId("no-boxes").hidden = rows.length > 0;
  byId("holding").hidden = !rows.length;
}

const neighbours = () => figures().filter((figure) => !figure.hidden || figure === enlarged);

function enlarge(figure) {
  [enlarged, place] = [figure, figures().indexOf(figure)];
  const small = pictureOf(figure);
  byId("zoomed").textContent = small.alt;
  byId("position").textContent = `${neighbours().indexOf(figure) + 1} of ${neighbours().length}`;
  Object.assign(byId("large"), { src: `${small.getAttribute("src")}?bleed`, alt: `${small.alt}, enlarged` });
  byId("stage").classList.toggle("waiting", figure.classList.contains("waiting"));
  const own = [...byId("findings").children].filter((each) => each.dataset.card === figure.dataset.card);
  byId("own-findings").replaceChildren(...own.map((each) => each.cloneNode(true)));
  if (!dialog.open) {
    pointAtCard();
    // Nothing outside an open dialog can be seen or read, so these go in with it.
    dialog.append(byId("banners"), byId("tip"));
    dialog.showModal();
  }
  listBoxes();
  drawStage();
  document.dispatchEvent(new Event("viewchange"));
}

function step(by) {
  const shown = neighbours();
  lost = null;
  enlarge(shown.at((shown.indexOf(enlarged) + by) % shown.length));
}

// After a save. If the enlarged card has gone, the one that is now in its place is shown until it returns.
export function updateBench(page) {
  measures = JSON.parse(page.getElementById("measures").textContent);
  if (!dialog.open) return pointAtCard();
  if (!enlarged.isConnected) lost ??= pictureOf(enlarged).alt;
  const returned = figures().find((figure) => pictureOf(figure).alt === lost);
  if (returned) lost = null;
  const figure = returned ?? (enlarged.isConnected ? enlarged : (figures()[place] ?? figures().at(-1)));
  if (figure) enlarge(figure);
  else dialog.close();
}

overlay.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  [pointer, press] = [event, { event, dragged: false }];
  overlay.setPointerCapture(event.pointerId);
});
overlay.addEventListener("pointermove", (event) => {
  pointer = event;
  if (press && (press.dragged ||= Math.hypot(event.x - press.event.x, event.y - press.event.y) > DRAG)) {
    const [from, to] = [press.event, event].map((each) => snapped(pointIn(overlay, each), faceOf(enlarged), unit()));
    held = { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y), width: Math.abs(to.x - from.x), height: Math.abs(to.y - from.y) };
  }
  light();
});
overlay.addEventListener("pointerup", (event) => {
  if (press && !press.dragged) hold(boxAt(faceOf(enlarged), pointIn(overlay, event)));
  press = null;
});
overlay.addEventListener("pointerleave", () => {
  pointer = press = null;
  if (dialog.open) light();
});
new ResizeObserver(() => dialog.open && drawStage()).observe(byId("table"));

byId("cards").addEventListener("click", (event) => event.target.closest(".face") && enlarge(event.target.closest("figure")));
byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
byId("close").addEventListener("click", () => dialog.close());
for (const id of ["lines", "outlines", "unit"]) byId(id).addEventListener("change", () => enlarge(enlarged));
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
dialog.addEventListener("close", () => {
  // This event is queued, and another card may have been opened since.
  if (dialog.open) return;
  document.body.append(byId("banners"), byId("tip"));
  enlarged.querySelector(".face").focus();
  enlarged = held = lost = pointer = press = null;
  showTip();
  document.dispatchEvent(new Event("viewchange"));
});
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && dialog.open && event.target !== byId("unit") && !event.altKey && !event.metaKey) step(by);
});
document.addEventListener("pointermove", pointAtCard);
document.addEventListener("scroll", () => pointAtCard());
document.documentElement.addEventListener("pointerleave", () => pointAtCard());
