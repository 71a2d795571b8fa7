// A page to print.

import { byId } from "./dom.js";

byId("print").onclick = () => print();

// What would run a little past one page is printed smaller.
const PAGE_MILLIMETRES = 257;
const SMALLEST = 0.75;
const paper = document.querySelector(".paper");
const height = (paper.offsetHeight / paper.offsetWidth) * 210 - 20;
const fit = PAGE_MILLIMETRES / height;
if (fit < 1 && fit >= SMALLEST) paper.style.setProperty("--fit", fit);

// A narrow screen shows the whole width.
const width = paper.offsetWidth;
const shrink = () =>
  paper.style.setProperty("--shrink", (document.documentElement.clientWidth - 16) / width);
addEventListener("resize", shrink);
shrink();
