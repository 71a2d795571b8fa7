// The ground of a map, which is drawn once for each time that the server changes it.

import { latest } from "./api.js";
import { show, svg } from "./dom.js";
import { outline, path, segments } from "./shapes.js";

const RETRY_MILLISECONDS = 1000;
const LEAST_HEX_PIXELS = 7;
const PITCH = Math.sqrt(3) / 2;
const HALF_SIDE = PITCH / 3;
const HEX_LINES =
  `M0 ${2 * HALF_SIDE}l.5 ${-HALF_SIDE}l.5 ${HALF_SIDE}M.5 0v${HALF_SIDE}` +
  `M0 ${2 * HALF_SIDE}v${2 * HALF_SIDE}l.5 ${HALF_SIDE}l.5 ${-HALF_SIDE}v${-2 * HALF_SIDE}` +
  `M.5 ${2 * PITCH}v${-HALF_SIDE}`;

const pattern = (id, width, height, ...content) =>
  svg("pattern", { id, width, height, patternUnits: "userSpaceOnUse" }, content);
const place = (element, attributes) => {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
};

export class Ground {
  /** What the server last sent. */
  shapes = null;
  /** The floor, and what lies on it. */
  floor = svg("g", { class: "ground" });
  /** The walls, which go over all that is drawn on the floor. */
  walls = svg("g", { class: "ground" });

  constructor(table, onChange) {
    this.table = table;
    this.hexLines = path(HEX_LINES, "hex-lines");
    this.hexes = pattern("hexes", 1, 2 * PITCH, this.hexLines);
    this.endless = svg("rect", { class: "floor" });
    this.grid = svg("rect", { class: "hexes", "clip-path": "url(#floor)" });
    this.picture = svg("g");
    this.update = latest(async () => {
      if (table.view.map.ground === this.shapes?.key) return;
      const shapes = await table.get("ground").catch(({ status }) => {
        if (status === 0) setTimeout(this.update, RETRY_MILLISECONDS);
      });
      if (!shapes) return;
      this.draw(shapes);
      onChange();
    });
  }

  /** Put up a new picture, and take the last one down once it has come. */
  hang({ box: [x, y, right, bottom], key }) {
    const href = `/api/${this.table.to("picture", { key })}`;
    const onload = () => {
      while (image.previousSibling) image.previousSibling.remove();
    };
    const size = { x, y, width: right - x, height: bottom - y, preserveAspectRatio: "none" };
    const image = svg("image", { href, ...size, onload });
    this.picture.append(image);
  }

  draw(shapes) {
    const { picture, origin, box } = shapes;
    if (picture && picture.key !== this.shapes?.picture?.key) this.hang(picture);
    this.shapes = shapes;
    const floor = outline(shapes.floor);
    place(this.hexes, { x: origin[0], y: origin[1] });
    if (!box) this.grid.removeAttribute("clip-path");
    for (const layer of [this.floor, this.walls]) layer.classList.toggle("pictured", !!picture);
    show(
      this.floor,
      svg(
        "defs",
        {},
        this.hexes,
        pattern("rubble", 0.5, 0.5, path("M.05 .2l.08-.1l.08 .1M.3 .45l.08-.1l.08 .1", "rubble")),
        svg("clipPath", { id: "floor" }, path(floor)),
      ),
      box ? path(floor, "floor") : this.endless,
      this.picture,
      shapes.raised.map((level) => path(outline(level), "raised")),
      path(outline(shapes.rough), "rough"),
      path(outline(shapes.rough), "rough-marks"),
      path(outline(shapes.brush), "brush"),
      path(outline(shapes.exits), "exit"),
      this.grid,
      path(outline(shapes.dim), "dim"),
    );
    show(this.walls, path(segments(shapes.walls), "wall"), path(segments(shapes.bars), "bars"));
  }

  /** Fit the lines to what is in view. */
  look(box, scale) {
    for (const each of [this.endless, this.grid]) place(each, box);
    place(this.hexLines, { "stroke-width": 1 / scale });
    this.grid.style.display = scale < LEAST_HEX_PIXELS ? "none" : "";
    this.walls.style.setProperty("--thick", Math.min(4, Math.max(1.2, scale / 9)));
  }
}
