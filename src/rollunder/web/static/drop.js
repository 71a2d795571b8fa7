// Files and folders may be dropped on any of the GM's pages.

import { reporting } from "./api.js";

async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [Object.assign(file, { path: entry.fullPath.slice(1) })];
  }
  const [reader, found] = [entry.createReader(), []];
  const some = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await some(); entries.length; entries = await some()) {
    for (const each of entries)
      if (!each.name.startsWith(".")) found.push(...(await filesIn(each)));
  }
  return found;
}

/** Keep files. The page may take some for itself, by cancelling a "kept" event on `target`. */
export async function receive(files, target = document.body) {
  const { takeIn, showKept } = await import("./intake.js");
  const detail = await takeIn(files);
  const event = new CustomEvent("kept", { detail, bubbles: true, cancelable: true });
  if ((target.isConnected ? target : document.body).dispatchEvent(event)) showKept(detail);
}

/** Have a button choose files for `onFiles` by way of a hidden file box. */
export function chooseWith(opener, box, onFiles) {
  opener.onclick = () => box.click();
  box.onchange = () => {
    const files = [...box.files];
    box.value = "";
    if (files.length) onFiles(files);
  };
}

const isOurs = ({ dataTransfer, target }) =>
  dataTransfer.types.includes("Files") && !target.matches?.("input[type=file]");

let last = Promise.resolve();

addEventListener("dragover", (event) => isOurs(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!isOurs(event)) return;
  event.preventDefault();
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  const dropped = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const target = event.target.closest?.("[data-drop]") ?? document.body;
  const take = reporting(async () => {
    const files = await Promise.all(
      dropped.map(([entry, file]) => (entry?.isDirectory ? filesIn(entry) : file)),
    );
    await receive(files.flat(), target);
  });
  last = last.then(take, take);
});
