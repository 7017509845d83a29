// The geometry of a face, drawn in SVG. Lengths are millimetres from the trimmed card's top left, as in a layout.

// For each unit: its length along a side, the decimals shown, the step that a drag keeps to, and the rulers that
// it can have, finest first, as the step between ticks and the number of ticks between numbers.
const UNITS = {
  mm: { length: () => 1, digits: 2, snap: 0.5, rulers: [[0.5, 2], [1, 5], [1, 10], [5, 4], [10, 5]] },
  in: { length: () => 25.4, digits: 3, snap: 1 / 40, rulers: [[1 / 64, 8], [1 / 16, 4], [1 / 16, 8], [1 / 8, 8], [1 / 2, 4]] },
  "%": { length: (side) => side / 100, digits: 1, snap: 0.5, rulers: [[1, 10], [2, 5], [5, 4], [10, 5]] },
};
// How near the pointer must come to a rule, which has no thickness.
const REACH = 0.6;

export function drawn(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return parent.appendChild(element);
}

export function pointIn(svg, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  return { x, y };
}

export function inUnit(millimetres, side, unit) {
  return `${Number((millimetres / UNITS[unit].length(side)).toFixed(UNITS[unit].digits))}${unit}`;
}

export function snapped(point, face, unit) {
  const [x, y] = [point.x, point.y].map((along, axis) => {
    const step = UNITS[unit].snap * UNITS[unit].length(face.size[axis]);
    return Math.round(along / step) * step;
  });
  return { x, y };
}

// A point's or a box's place, as it is written in a layout.
export function written(place, face, unit) {
  const keys = ["x", "y", "width", "height"].filter((key) => key in place);
  const lengths = keys.map((key, at) => `${key}: ${inUnit(place[key], face.size[at % 2], unit)}`);
  return [...lengths, ...(place.rotate ? [`rotate: ${place.rotate}`] : [])].join(", ");
}

// Of the boxes at a point, the smallest: a frame that is drawn last would otherwise hide all the others.
export function boxAt(face, { x, y }) {
  const holds = (box) => {
    const [across, down] = [x - box.x - box.width / 2, y - box.y - box.height / 2];
    const [cosine, sine] = [Math.cos, Math.sin].map((ratio) => ratio((box.slant * Math.PI) / 180));
    const [along, over] = [across * cosine + down * sine, down * cosine - across * sine];
    return Math.abs(along) <= Math.max(box.width / 2, REACH) && Math.abs(over) <= Math.max(box.height / 2, REACH);
  };
  return face.boxes.filter(holds).reverse().sort((one, other) => one.width * one.height - other.width * other.height)[0];
}

// Every line lies on a white one, so that it shows on any card.
function line(parent, kind, tag, attributes) {
  drawn(parent, tag, { ...attributes, class: "under" });
  return drawn(parent, tag, { ...attributes, class: kind });
}

export function outlineBox(parent, box, kind) {
  const transform = `rotate(${box.slant ?? 0} ${box.x + box.width / 2} ${box.y + box.height / 2})`;
  // SVG leaves out a rectangle that has no width or no height.
  const [width, height] = [box.width, box.height].map((side) => Math.max(side, 0.01));
  return line(parent, kind, "rect", { x: box.x, y: box.y, width, height, transform });
}

function rectangle(inset, [wide, tall]) {
  return `M${inset} ${inset}H${wide - inset}V${tall - inset}H${inset}Z`;
}

function cut(face, inset) {
  if (face.shape === "rectangle") return rectangle(inset, face.size);
  if (face.shape === "hexagon") return `M${face.corners[inset ? 1 : 0].join("L")}Z`;
  const [across, down] = face.size.map((side) => side / 2 - inset);
  return `M${inset} ${face.size[1] / 2}${[2, -2].map((way) => `a${across} ${down} 0 0 0 ${way * across} 0`).join("")}Z`;
}

// Without the lines, the piece is shown as it is cut.
export function drawCut(parent, face, withLines) {
  const waste = rectangle(-face.bleed * 1.02, face.size) + cut(face, 0);
  drawn(parent, "path", { d: waste, class: withLines ? "waste veiled" : "waste" });
  if (!withLines) return;
  line(parent, "trim", "path", { d: cut(face, 0) });
  line(parent, "safe", "path", { d: cut(face, face.safe) });
}

// `pixel` is the length of one on the screen. The rulers lie just outside the bleed.
export function drawRulers(parent, face, unit, pixel) {
  const edge = -face.bleed - 4 * pixel;
  face.size.forEach((side, down) => {
    const { length, rulers } = UNITS[unit];
    const roomy = ([step, each]) => step * length(side) >= 3.5 * pixel && step * each * length(side) >= 40 * pixel;
    const [step, each] = rulers.find(roomy) ?? rulers.at(-1);
    const ruler = drawn(parent, "g", { class: down ? "ruler down" : "ruler across", "font-size": 11 * pixel });
    for (let tick = 0; tick * step * length(side) <= side + 0.01; tick++) {
      const at = tick * step * length(side);
      const end = edge - pixel * (tick % each === 0 ? 11 : (2 * tick) % each === 0 ? 8 : 4);
      drawn(ruler, "path", { d: down ? `M${edge} ${at}H${end}` : `M${at} ${edge}V${end}` });
      const place = down ? { x: end - 3 * pixel, y: at } : { x: at, y: end - 4 * pixel };
      if (tick % each === 0) drawn(ruler, "text", place, tick * step);
    }
  });
}

// Marks on both rulers how far a box reaches, or where a point is.
export function markRulers(parent, face, { x, y, width = 0, height = 0 }, pixel, kind) {
  const [edge, thick] = [-face.bleed - 15 * pixel, 11 * pixel];
  drawn(parent, "rect", { class: kind, x, y: edge, width: Math.max(width, pixel), height: thick });
  drawn(parent, "rect", { class: kind, x: edge, y, width: thick, height: Math.max(height, pixel) });
}
