"use strict";
// Measures a card: its boxes under the pointer, and when it is enlarged a ruler and the trim and safe lines.
// Lengths are millimetres from the trimmed card's top left, as in a layout.

function drawn(tag, attributes, parent, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return parent.appendChild(element);
}

const measures = (figure) => JSON.parse(figure.dataset.bench);
const boxesOf = (card) => card.boxes.map(([name, x, y, width, height, rotate, line]) => ({ name, x, y, width, height, rotate, line }));

function inUnit(millimetres, whole) {
  const unit = document.getElementById("unit").value;
  const [value, digits] = { mm: [millimetres, 1], in: [millimetres / 25.4, 3], "%": [(100 * millimetres) / whole, 1] }[unit];
  return `${Number(value.toFixed(digits))}${unit}`;
}

function described(box, [wide, tall]) {
  const turned = box.rotate ? `, rotate ${box.rotate}` : "";
  return `x ${inUnit(box.x, wide)}, y ${inUnit(box.y, tall)}, ${inUnit(box.width, wide)} × ${inUnit(box.height, tall)}${turned}`;
}

// Of the boxes at a point, the smallest: a frame that is drawn last would otherwise hide all the others.
function boxAt(boxes, x, y) {
  const holds = (box) => {
    const [across, down, angle] = [x - box.x - box.width / 2, y - box.y - box.height / 2, (-box.rotate * Math.PI) / 180];
    const along = across * Math.cos(angle) - down * Math.sin(angle);
    const up = across * Math.sin(angle) + down * Math.cos(angle);
    return Math.abs(along) <= Math.max(box.width / 2, 0.6) && Math.abs(up) <= Math.max(box.height / 2, 0.6);
  };
  return boxes.filter(holds).reverse().sort((one, other) => one.width * one.height - other.width * other.height)[0];
}

function outlineBox(box, parent, kind) {
  const transform = `rotate(${box.rotate} ${box.x + box.width / 2} ${box.y + box.height / 2})`;
  const [width, height] = [box.width, box.height].map((side) => Math.max(side, 0.1));
  drawn("rect", { class: kind, x: box.x, y: box.y, width, height, transform }, parent);
}

function cutLine(card, inset, parent, kind) {
  const [wide, tall] = card.size.map((side) => Math.max(side - 2 * inset, 0));
  const shapes = {
    rectangle: () => ["rect", { x: inset, y: inset, width: wide, height: tall }],
    circle: () => ["ellipse", { cx: card.size[0] / 2, cy: card.size[1] / 2, rx: wide / 2, ry: tall / 2 }],
    hexagon: () => ["polygon", { points: card.corners[inset ? 1 : 0].join(" ") }],
  };
  const [tag, attributes] = shapes[card.shape]();
  drawn(tag, { ...attributes, class: "under" }, parent);
  drawn(tag, { ...attributes, class: kind }, parent);
}

function ruler(card, thickness, parent) {
  const unit = document.getElementById("unit").value;
  card.size.forEach((side, down) => {
    const [step, long, each] = { mm: [1, side > 30 ? 10 : 5, 1], in: [25.4 / 16, 8, 1 / 16], "%": [side / 50, 5, 2] }[unit];
    for (let at = 0; at * step <= side + 0.01; at++) {
      const from = -card.bleed - thickness * 0.1;
      const to = from - thickness * (at % long === 0 ? 0.42 : (2 * at) % long === 0 ? 0.3 : 0.16);
      const [x1, x2, y1, y2] = down ? [from, to, at * step, at * step] : [at * step, at * step, from, to];
      drawn("line", { x1, x2, y1, y2 }, parent);
      if (at % long) continue;
      const size = thickness * 0.32;
      const place = down ? { x: to - size * 0.2, y: y1 + size * 0.35, "text-anchor": "end" } : { x: x1, y: to - size * 0.3, "text-anchor": "middle" };
      drawn("text", { ...place, "font-size": size }, parent, at * each);
    }
  });
}

function pointIn(svg, event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
}

// The enlarged card.
function showBench(figure) {
  const [stage, svg, list, readout] = ["stage", "overlay", "boxes", "readout"].map((id) => document.getElementById(id));
  const card = measures(figure);
  const boxes = boxesOf(card);
  const [wide, tall] = card.size.map((side) => side + 2 * card.bleed);
  const thickness = Math.max(wide, tall) * 0.065;
  const [across, down] = [wide + thickness * 1.3, tall + thickness * 1.3];
  const start = -card.bleed - thickness * 1.15;
  stage.style.setProperty("--shape", across / down);
  const image = stage.querySelector("img");
  const small = figure.querySelector("img");
  Object.assign(image, { src: `${small.getAttribute("src")}?bleed`, alt: `${small.alt}, enlarged` });
  const share = (part, whole) => `${(100 * part) / whole}%`;
  Object.assign(image.style, {
    left: share(thickness * 1.15, across), top: share(thickness * 1.15, down), width: share(wide, across), height: share(tall, down),
  });

  svg.replaceChildren();
  svg.setAttribute("viewBox", `${start} ${start} ${across} ${down}`);
  ruler(card, thickness, drawn("g", { class: "ruler" }, svg));
  if (document.getElementById("lines").checked) {
    cutLine(card, 0, svg, "trim");
    cutLine(card, card.safe, svg, "safe");
  }
  if (document.getElementById("outlines").checked) for (const box of boxes) outlineBox(box, svg, "any");
  const lit = drawn("g", {}, svg);

  const light = (box, where = "") => {
    lit.replaceChildren();
    if (box) outlineBox(box, lit, "lit");
    [...list.children].forEach((item, at) => item.classList.toggle("lit", boxes[at] === box));
    const size = `${inUnit(card.size[0], card.size[0])} × ${inUnit(card.size[1], card.size[1])}`;
    readout.firstElementChild.textContent = box ? `${box.name}: ${described(box, card.size)}` : `The card is ${size}`;
    readout.lastElementChild.textContent = where;
  };
  list.replaceChildren(...boxes.map((box) => {
    const item = document.createElement("li");
    for (const [tag, text] of [["b", box.name], ["i", box.line], ["span", described(box, card.size)]]) {
      item.appendChild(document.createElement(tag)).textContent = text;
    }
    item.onpointerenter = () => light(box);
    item.onpointerleave = () => light();
    return item;
  }));
  document.getElementById("no-boxes").hidden = boxes.length > 0;
  svg.onpointermove = svg.onpointerdown = (event) => {
    const { x, y } = pointIn(svg, event);
    light(boxAt(boxes, x, y), `Pointer at x ${inUnit(x, card.size[0])}, y ${inUnit(y, card.size[1])}`);
  };
  svg.onpointerleave = (event) => event.pointerType === "mouse" && light();
  light();
}

// A card among the others.
function pointAtCard(event) {
  const [svg, tip] = ["hover", "tip"].map((id) => document.getElementById(id));
  const image = event.type === "pointermove" && event.target.closest?.("#cards img");
  svg.replaceChildren();
  tip.hidden = true;
  if (!image) return;
  const card = measures(image.closest("figure"));
  const { left, top, width, height } = image.getBoundingClientRect();
  Object.assign(svg.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  svg.setAttribute("viewBox", `0 0 ${card.size.join(" ")}`);
  const { x, y } = pointIn(svg, event);
  const box = boxAt(boxesOf(card), x, y);
  if (!box) return;
  outlineBox(box, svg, "lit");
  tip.hidden = false;
  tip.textContent = `${box.name}: ${described(box, card.size)}`;
  const farthest = document.documentElement.clientWidth - tip.offsetWidth - 8;
  Object.assign(tip.style, { left: `${Math.min(event.clientX + 12, farthest)}px`, top: `${event.clientY + 22}px` });
}

for (const type of ["pointermove", "scroll", "click"]) document.addEventListener(type, pointAtCard);
